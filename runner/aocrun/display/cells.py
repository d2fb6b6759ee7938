"""The cells that the tables of results share."""

from collections.abc import Iterable

from rich.cells import cell_len

from aocrun.core.model import Result, Status
from aocrun.core.units import format_seconds
from aocrun.display.details import heading
from aocrun.display.fitting import in_blocks, one_line
from aocrun.display.table import Cell, Column
from aocrun.display.terminal import verbatim

VERDICTS: dict[Status, tuple[str, str]] = {
    "correct": ("✓", "green"),
    "wrong": ("✗ wrong", "red"),
    "unverified": ("?", "yellow"),
    "unsolved": ("unsolved", "dim"),
    "error": ("✗ error", "red"),
    "timeout": ("✗ timeout", "red"),
}

DOUBTS = {"wrong": "? differs", "error": "? error", "timeout": "? timeout"}

WIDEST_VERDICT, WIDEST_TIME = VERDICTS["timeout"], "10.0 ms"

PUZZLE, PART = Column("Puzzle", least=0), Column("Part", least=4)

BELOW = "(below)"

BESIDE_AN_ANSWER = 38  # what the other columns need at their narrowest, but for an input's name


def pattern_of(result: Result) -> tuple[str, int] | None:
    """What the examples of one `files` have in common."""
    example = result.input.example if result.part else None
    return (result.solution.id, example.number) if example and example.answer_file else None


def passes_a_file(result: Result) -> bool:
    return result.status == "correct" and pattern_of(result) is not None


def fits(answer: str, width: int) -> bool:
    return len(answer) <= width and "\n" not in answer and cell_len(one_line(answer)) <= width


def widest_answer(answers: Iterable[str], room: int) -> str:
    return max([BELOW, *(one_line(each) for each in answers if fits(each, room))], key=cell_len)


def answer_cell(result: Result, width: int, elsewhere: str) -> tuple[str, str]:
    answer = result.outcome.answer
    if answer is None:
        return "", ""
    if not fits(answer.text, width):
        return "" if passes_a_file(result) else elsewhere, "dim"
    colour = "" if result.status == "unverified" else verdict_cell(result)[1]
    return answer.text or '""', colour if result.variant else f"bold {colour}"


def verdict_cell(result: Result) -> tuple[str, str]:
    return (DOUBTS[result.status], "yellow") if result.in_doubt else VERDICTS[result.status]


def time_cell(result: Result, *, with_parse: bool) -> Cell:
    """The time of a stub says nothing."""
    seconds = None if result.status == "unsolved" else result.outcome.seconds
    if seconds is not None and with_parse:
        seconds += result.outcome.parse_seconds or 0
    return format_seconds(seconds), "dim"


def needs_own_lines(result: Result, width: int) -> bool:
    answer = result.outcome.answer
    if answer is None or (answer.picture and result.status != "correct"):
        return answer is not None
    told_as_a_failure = result.failed and result.expected is not None
    return not (fits(answer.text, width) or told_as_a_failure or passes_a_file(result))


def show_answer(result: Result) -> None:
    answer = result.outcome.answer
    assert answer
    text = answer.picture or answer.text
    is_drawing = answer.picture or ("\n" in text and set(text) <= set("#. \n"))
    verbatim(f"\n{heading(result)}:", "bold")
    verbatim(in_blocks(text) if is_drawing else text)


def part_label(result: Result) -> Cell:
    label = f"{result.part or ''} {result.variant or ''}".strip()
    return (label, "dim") if result.variant else label
