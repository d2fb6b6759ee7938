"""Verdicts, and the history of guesses."""

import time

from aocrun.core.history import History
from aocrun.core.model import Puzzle
from aocrun.core.units import format_wait
from aocrun.display.table import Column, Row, show_table
from aocrun.display.terminal import say, verbatim
from aocrun.sites.interface import Reply
from aocrun.workflows.submit.submission import Receipt

SITE_VERDICTS = {
    "correct": ("✓ correct", "green"),
    "wrong": ("✗ wrong", "red"),
    "too_high": ("✗ too high", "red"),
    "too_low": ("✗ too low", "red"),
    "pending": ("? unknown", "yellow"),
    "unknown": ("? unknown", "yellow"),
}
NOT_JUDGED = ("? not judged", "yellow")
LONGEST_QUOTE = 500  # of a reply that was not understood


def show_receipt(receipt: Receipt, *, watching: bool = False) -> None:
    """Show what became of an answer. In `aoc watch`, the advice names keys and not commands."""
    subject = f"{receipt.puzzle.label}, part {receipt.part}"
    if receipt.state == "dry_run":
        verbatim(f"Would send {receipt.answer} for {subject}. Nothing was sent.")
        return
    reply = receipt.reply
    if reply is None:
        say(f"Nothing to send: {subject} is solved, with {receipt.answer}.", "green")
        return
    verdict, colour = SITE_VERDICTS.get(reply.kind, NOT_JUDGED)
    verbatim(f"{verdict}: {receipt.answer} for {subject}", f"bold {colour}")
    lines = advice_after(receipt, reply, watching=watching)
    if receipt.settled:
        lines.append(receipt.settled)
    say("\n".join(lines))


def advice_after(receipt: Receipt, reply: Reply, *, watching: bool) -> list[str]:
    """Return the lines that say what the site's reply means, and what to do next."""
    submit = f"aoc submit {receipt.puzzle.words}"
    match reply.kind:
        case "correct":
            stars = "★" * receipt.part
            return [f"{stars} {what_comes_next(receipt, watching=watching)}"]
        case "too_soon":
            retry = "s" if watching else f"`{submit} --wait`"
            wait = format_wait(reply.wait)
            return [f"The site's lockout has {wait} to go; {retry} sends it then."]
        case "wrong_level" if receipt.part not in receipt.puzzle.parts:
            return ["The last star needs all the others of the event. No guess was used."]
        case "wrong_level":
            return ["The site says that this part is not open. No guess was used."]
        case "unknown":
            lines = [reply.message[:LONGEST_QUOTE]] if reply.message else []
            lines.append(
                f"It may have arrived, so only `{submit} --force` sends it again. "
                f"The next `{submit}` reads the puzzle's page to find out."
            )
            return lines
        case _:
            return advice_after_wrong_answer(receipt, reply, watching=watching)


def what_comes_next(receipt: Receipt, *, watching: bool) -> str:
    """Return the sentence that follows a correct answer."""
    puzzle = receipt.puzzle
    if receipt.opened_part and watching:
        return f"Part {receipt.opened_part} is next."
    if receipt.opened_part:
        return f"Part {receipt.opened_part} is next: `aoc read {puzzle.words}` shows it."
    if receipt.part not in puzzle.parts:
        return f"You have finished {puzzle.event}."
    if puzzle.closing_answer:
        submit = "s" if watching else f"`aoc submit {puzzle.words}`"
        return f"With every other star in hand, {submit} again claims the last."
    return "Both stars." if receipt.part == 2 else "All its stars."


def advice_after_wrong_answer(receipt: Receipt, reply: Reply, *, watching: bool) -> list[str]:
    lines = []
    bounds = receipt.history.bounds()
    if bounds:
        lines.append(f"So {bounds}.")
    if reply.someone_elses:
        lines.append("It is right for someone else's input: check the account.")
    if reply.wait:
        retry = "Pressing s" if watching else f"`aoc submit {receipt.puzzle.words} --wait`"
        wait = format_wait(reply.wait)
        lines.append(f"The site takes no answer for {wait}. {retry} waits, and then sends yours.")
    return lines


def show_histories(puzzle: Puzzle, histories: dict[int, History]) -> None:
    """Show every guess, and the bounds that they put on each unsolved part."""
    rows: list[Row] = []
    for history in histories.values():
        for guess in dict.fromkeys(history.guesses):
            verdict = SITE_VERDICTS[guess.verdict]
            rows.append([str(guess.part), verdict, local_time(guess.time), guess.answer])
    if not rows:
        say(f"Nothing is recorded for {puzzle.id} with this input.")
        return
    show_table([Column("Part"), Column("Verdict"), Column("When"), Column("Answer")], rows)
    for part, history in histories.items():
        bounds = history.bounds()
        if bounds and history.correct is None:
            say(f"Part {part}: {bounds}.")


def local_time(moment: float | None) -> str:
    if not moment:
        return ""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))
