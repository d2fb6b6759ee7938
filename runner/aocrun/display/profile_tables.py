"""The tables of a profile: functions, lines and library calls."""

from aocrun.core.model import Profile
from aocrun.core.units import format_seconds
from aocrun.display.fitting import one_line
from aocrun.display.table import Cell, Column, show_table
from aocrun.display.terminal import verbatim

FUNCTION, WHERE = Column("Function", least=0), Column("Where")

CALLS, OWN, TOTAL, TIME = (Column(name, right=True) for name in ("Calls", "Own", "Total", "Time"))


def show_profile(heading: str, profile: Profile) -> None:
    show_titled(
        f"{heading}: hottest functions",
        [FUNCTION, WHERE, CALLS, OWN, TOTAL],
        [
            [each.function, each.place, f"{each.calls:,}", *map(format_seconds, each[3:])]
            for each in profile.functions
        ],
    )
    show_titled(
        "Hottest lines",
        [WHERE, TIME, Column("Line", least=0)],
        [[each.place, format_seconds(each.seconds), one_line(each.code)] for each in profile.lines],
    )
    show_titled(
        "Costliest library calls",
        [FUNCTION, Column("Called by", least=12), CALLS, TIME],
        [
            [each.function, each.caller, f"{each.calls:,}", format_seconds(each.seconds)]
            for each in profile.calls
        ],
    )


def show_titled(title: str, columns: list[Column], rows: list[list[Cell]]) -> None:
    if rows:
        verbatim(f"\n{title}", "bold")
        show_table(columns, rows)
