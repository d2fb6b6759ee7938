"""Verdicts, and the history of guesses."""

import time

from aocrun.core.history import History
from aocrun.core.model import Puzzle
from aocrun.core.units import format_wait
from aocrun.display.table import Column, show_table
from aocrun.display.terminal import say, verbatim
from aocrun.workflows.submit.submission import Receipt

VERDICTS = {
    "correct": ("✓ correct", "green"),
    "wrong": ("✗ wrong", "red"),
    "too_high": ("✗ too high", "red"),
    "too_low": ("✗ too low", "red"),
    "pending": ("? unknown", "yellow"),
    "unknown": ("? unknown", "yellow"),
}


def show_receipt(receipt: Receipt, *, watching: bool = False) -> None:
    subject = f"{receipt.puzzle.label}, part {receipt.part}"
    reply = receipt.reply
    if receipt.state == "dry_run":
        verbatim(f"Would send {receipt.answer} for {subject}. Nothing was sent.")
    elif reply is None:
        say(f"Nothing to send: {subject} is solved, with {receipt.answer}.", "green")
    else:
        label, style = VERDICTS.get(reply.kind, ("? not judged", "yellow"))
        verbatim(f"{label}: {receipt.answer} for {subject}", f"bold {style}")
        say("\n".join(filter(None, [*advice(receipt, watching), receipt.settled])))


def advice(receipt: Receipt, watching: bool) -> list[str | None]:
    reply, puzzle = receipt.reply, receipt.puzzle
    assert reply
    wait, stars = format_wait(reply.wait), "★" * receipt.part
    submit = f"aoc submit {puzzle.words}"
    again, waiting = ("s", "s") if watching else (f"`{submit}`", f"`{submit} --wait`")
    later = "Pressing s" if watching else waiting
    match reply.kind:
        case "correct" if receipt.opened_part:
            read = "." if watching else f": `aoc read {puzzle.words}` shows it."
            return [f"{stars} Part {receipt.opened_part} is next{read}"]
        case "correct" if receipt.part not in puzzle.parts:
            return [f"{stars} You have finished {puzzle.event}."]
        case "correct" if puzzle.closing_answer:
            return [f"{stars} With every other star in hand, {again} again claims the last."]
        case "correct":
            return [f"{stars} {'Both' if receipt.part == 2 else 'All its'} stars."]
        case "too_soon":
            return [f"The site's lockout has {wait} to go; {waiting} sends it then."]
        case "wrong_level" if receipt.part not in puzzle.parts:
            return ["The last star needs all the others of the event. No guess was used."]
        case "wrong_level":
            return ["The site says that this part is not open. No guess was used."]
        case "unknown":
            return [
                reply.message[:500],
                "It may have arrived, so it will not be sent again without --force. "
                f"The next `{submit}` reads the puzzle's page to find out.",
            ]
    bounds = receipt.history.bounds()
    return [
        f"So {bounds}." if bounds else None,
        "It is right for someone else's input: check the account." if reply.someone_elses else None,
        f"The site takes no answer for {wait}. {later} waits, and then sends yours."
        if reply.wait
        else None,
    ]


def show_histories(puzzle: Puzzle, histories: dict[int, History]) -> None:
    guesses = [guess for history in histories.values() for guess in dict.fromkeys(history.guesses)]
    if not guesses:
        say(f"Nothing is recorded for {puzzle.id} with this input.")
        return
    rows = [(str(g.part), VERDICTS[g.verdict], when(g.time), g.answer) for g in guesses]
    show_table([Column("Part"), Column("Verdict"), Column("When"), Column("Answer")], rows)
    for part, history in histories.items():
        if history.correct is None and (bounds := history.bounds()):
            say(f"Part {part}: {bounds}.")


def when(moment: float | None) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment)) if moment else ""
