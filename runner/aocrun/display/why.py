"""The clues of `aoc why`."""

from aocrun.core.clues import Clue
from aocrun.core.units import count
from aocrun.display.fitting import clipped, console, one_line
from aocrun.display.terminal import say, show_lines
from aocrun.workflows.why import Inquiry

MOST_CLUES = 3
INDENT = "  "


def show_inquiry(inquiry: Inquiry) -> None:
    """Show the best clues, and what to try next."""
    words = inquiry.solution.puzzle.words
    against = f"With another solution: `aoc stress {words} --against FILE`"
    clues = inquiry.clues[:MOST_CLUES]
    if clues:
        say(f"Only on your input, in part {inquiry.part}:", "bold")
        show_clues(clues, inquiry)
    for caveat in inquiry.caveats:
        say(caveat, "yellow")
    if inquiry.unused_blocks:
        blocks = count(inquiry.unused_blocks, "more block")
        say(f"The page has {blocks} like your input: `aoc examples {words} --pick`")
    if clues:
        say(f"These are clues, and may be harmless.\n{against}", "dim")
    else:
        say(f"No clue in part {inquiry.part}. {against}")


def show_clues(clues: list[Clue], inquiry: Inquiry) -> None:
    """Show a line for each clue, or two where its code and what is said of it do not fit one."""
    place_width = max(len(place_of(clue, inquiry)) for clue in clues)
    for clue in clues:
        if clue.spot is None:
            say(INDENT + clue.remark, indent=len(INDENT))
            continue
        place = f"{INDENT}{place_of(clue, inquiry).ljust(place_width)}  "
        remark = f"  {one_line(clue.remark)}"
        room = console().width - len(place)
        code = clipped(clue.spot.code, room)
        if len(code) + len(remark) <= room:
            show_lines([[(place, "dim"), (code, "cyan"), (remark, "")]])
        else:
            show_lines([[(place, "dim"), (code, "cyan")], [(" " * len(place) + remark, "")]])


def place_of(clue: Clue, inquiry: Inquiry) -> str:
    """Return the clue's line, with the file's name unless that is the solution's only file."""
    if clue.spot is None:
        return ""
    path = inquiry.solution.root / clue.spot.path
    if path == inquiry.solution.path:
        return f"line {clue.spot.line}"
    return f"{one_line(path.name)}:{clue.spot.line}"
