"""The tables of a profile: functions, lines and library calls."""

from collections.abc import Sequence

from aocrun.core.profiles import Profile
from aocrun.core.units import format_seconds
from aocrun.display.table import Column, Row, show_table
from aocrun.display.terminal import verbatim

FUNCTION = Column("Function", least=0)
CALLER = Column("Called by", least=12)
WHERE = Column("Where")
CODE = Column("Line", least=0)
CALLS = Column("Calls", right=True)
OWN = Column("Own", right=True)
TOTAL = Column("Total", right=True)
TIME = Column("Time", right=True)


def show_profile(title: str, profile: Profile) -> None:
    functions = [
        [
            hotspot.function,
            hotspot.place,
            f"{hotspot.calls:,}",
            format_seconds(hotspot.own_seconds),
            format_seconds(hotspot.total_seconds),
        ]
        for hotspot in profile.functions
    ]
    show_titled(f"{title}: hottest functions", [FUNCTION, WHERE, CALLS, OWN, TOTAL], functions)

    lines = [[line.place, format_seconds(line.seconds), line.code] for line in profile.lines]
    show_titled("Hottest lines", [WHERE, TIME, CODE], lines)

    calls = [
        [call.function, call.caller, f"{call.calls:,}", format_seconds(call.seconds)]
        for call in profile.calls
    ]
    show_titled("Costliest library calls", [FUNCTION, CALLER, CALLS, TIME], calls)


def show_titled(title: str, columns: list[Column], rows: Sequence[Row]) -> None:
    """Show a table below its title. With no rows, show nothing."""
    if rows:
        verbatim(f"\n{title}", "bold")
        show_table(columns, rows)
