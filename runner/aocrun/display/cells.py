"""The columns and cells that the tables of results share, and answers too large for a cell."""

from collections.abc import Iterable

from rich.cells import cell_len

from aocrun.core.model import Result, Status
from aocrun.core.units import format_seconds
from aocrun.display.details import heading
from aocrun.display.fitting import in_blocks, one_line
from aocrun.display.table import Cell, Column
from aocrun.display.terminal import verbatim

PUZZLE = Column("Puzzle", least=0)
PART = Column("Part", least=4)

VERDICTS: dict[Status, tuple[str, str]] = {
    "correct": ("✓", "green"),
    "wrong": ("✗ wrong", "red"),
    "unverified": ("?", "yellow"),
    "unsolved": ("unsolved", "dim"),
    "error": ("✗ error", "red"),
    "timeout": ("✗ timeout", "red"),
}
VERDICTS_IN_DOUBT = {"wrong": "? differs", "error": "? error", "timeout": "? timeout"}
WIDEST_VERDICT = VERDICTS["timeout"]

BELOW = "(below)"  # stands for an answer that is shown after the table
BESIDE_AN_ANSWER = 38  # what the other columns need at their narrowest, but for an input's name


def part_label(result: Result) -> Cell:
    part = str(result.part) if result.part else ""
    if result.variant:
        return f"{part} {result.variant}".strip(), "dim"
    return part


def verdict_cell(result: Result) -> tuple[str, str]:
    if result.in_doubt:
        return VERDICTS_IN_DOUBT[result.status], "yellow"
    return VERDICTS[result.status]


def time_cell(result: Result, *, with_parse: bool) -> Cell:
    """Return the part's time. An unsolved part gets none, since a stub's time says nothing."""
    seconds = result.outcome.times.solve
    if seconds is None or result.status == "unsolved":
        return ""
    if with_parse:
        seconds += result.outcome.times.parse or 0
    return format_seconds(seconds), "dim"


def answer_cell(result: Result, width: int, elsewhere: str) -> tuple[str, str]:
    """Return the answer in its verdict's colour, or `elsewhere` if it does not fit the width."""
    answer = result.outcome.answer
    if answer is None:
        return "", ""
    if not fits(answer.text, width):
        if passes_a_file(result):  # then it is shown nowhere
            return "", ""
        return elsewhere, "dim"
    _, colour = verdict_cell(result)
    if result.status == "unverified":
        colour = ""
    style = colour if result.variant else f"bold {colour}"
    return answer.text or '""', style


def fits(answer: str, width: int) -> bool:
    # The cheap tests come first, since an answer may be huge.
    if len(answer) > width or "\n" in answer:
        return False
    return cell_len(one_line(answer)) <= width


def widest_answer(answers: Iterable[str], room: int) -> str:
    """Return the widest text that the column of answers will have to hold."""
    fitting = [one_line(answer) for answer in answers if fits(answer, room)]
    return max([BELOW, *fitting], key=cell_len)


def answer_texts(results: Iterable[Result]) -> list[str]:
    return [result.outcome.answer.text for result in results if result.outcome.answer]


def needs_own_lines(result: Result, width: int) -> bool:
    """Return whether the answer has to be shown outside its table, by `show_answer`."""
    answer = result.outcome.answer
    if answer is None:
        return False
    if answer.picture and result.status != "correct":  # its letters may have been misread
        return True
    if fits(answer.text, width) or passes_a_file(result):
        return False
    is_shown_with_its_failure = result.failed and result.expected is not None
    return not is_shown_with_its_failure


def show_answer(result: Result) -> None:
    """Show an answer in full, below its name."""
    answer = result.outcome.answer
    assert answer
    verbatim(f"\n{heading(result)}:", "bold")
    if answer.picture:
        verbatim(in_blocks(answer.picture))
    elif is_drawing(answer.text):
        verbatim(in_blocks(answer.text))
    else:
        verbatim(answer.text)


def is_drawing(text: str) -> bool:
    return "\n" in text and set(text) <= set("#. \n")


def file_group_of(result: Result) -> tuple[str, int] | None:
    """Return a key that the examples of one `files` pattern share, or None for any other input."""
    example = result.input.example
    if result.part and example and example.answer_file:
        return result.solution.id, example.number
    return None


def passes_a_file(result: Result) -> bool:
    """Return whether this is a correct answer to an example from a `files` pattern."""
    return result.status == "correct" and file_group_of(result) is not None
