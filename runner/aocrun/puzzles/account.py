"""Keeps a puzzle's records in step with the user's account on its site."""

import contextlib
import os
import time
from functools import cached_property

from aocrun.core.errors import AocError
from aocrun.core.interrupts import interrupts_held
from aocrun.core.listener import Listener
from aocrun.files.storage import write_file
from aocrun.files.text import fingerprint, shown
from aocrun.puzzles.other_days import original_of
from aocrun.puzzles.standing import Standing, earned_answers
from aocrun.puzzles.state import PuzzleState
from aocrun.sites.interface import LostReply, NotJudged, Page, Reply, Site, Token
from aocrun.workspace.caches import cache_page, cached_page
from aocrun.workspace.inputs import (
    as_input,
    is_left_empty,
    keep_inputs_private,
    prepare_for_input,
)
from aocrun.workspace.ledger import Key


class Account:
    """Talks to one site as one user.

    Another user's account gives inputs and earned answers. It leaves no page, guess or lockout.
    """

    def __init__(
        self, site: Site, token: Token, contact: str | None, listener: Listener, user: str | None
    ) -> None:
        self.site = site
        self.token = token
        self.contact = contact
        self.listener = listener
        self.user = user  # None is the workspace's owner
        self.name = account_name(token)
        self.connection = site.connect(token, contact, listener)

    @cached_property
    def owns_cache(self) -> bool:
        """Whether the other client's cache is this account's. In doubt, the site is asked."""
        if self.user:
            return True
        presumed = self.site.cache.presumed_id(self.token)
        return presumed is None or presumed == self.connection.user_id()

    def borrowed(self, state: PuzzleState) -> str | None:
        """Return this account's input from another client's cache, if it is there."""
        text = self.site.cache.input(state.puzzle, self.token, self.user)
        return text if text and self.owns_cache else None

    def input(self, state: PuzzleState, part: int, *, borrow: bool = True) -> str:
        """Return the real input, which is downloaded and saved if there is none yet."""
        # A file without a part's number stops serving all parts once it proves to be part 1's.
        if state.puzzle.inputs == "per_part" and not state.part_paths:
            first = state.input(1)
            if first and state.key(first) == self.downloaded(state, 1):
                state.note_shared_input_is_first_parts()

        with state.workspace.locked(f"{state.puzzle.id}.input"):  # so it is downloaded once
            text = state.input(part, borrow=False)
            if not text and borrow:
                text = self.borrowed(state)
            if not text:
                text = downloaded_text(self.save_input(state, part))
            return text

    def replace_false_input(self, state: PuzzleState, part: int) -> None:
        """Download into a file that is empty, or whose text is still in another day's place."""
        path = state.input_path(part)
        with state.workspace.locked(f"{state.puzzle.id}.input"):
            original = original_of(state, part)
            if original and original.path:
                self.listener.note(f"{shown(path)} is a copy of {shown(original.path)}.")
            elif not is_left_empty(path):
                return
            self.save_input(state, part)
            state.texts.pop(path, None)

    def save_input(self, state: PuzzleState, part: int, data: bytes | None = None) -> bytes:
        """Write the part's input file, with a download unless `data` is given."""
        path = state.input_path(part)
        prepare_for_input(state.workspace, path)
        data = data or self.download(state, part)
        write_file(path, data)
        keep_inputs_private(state.workspace, [path])
        self.listener.note(f"Saved the input as {shown(path)}.")
        return data

    def download(self, state: PuzzleState, part: int) -> bytes:
        """Download the part's input, and record that this account was given it."""
        data = self.connection.input(state.puzzle, part)
        if self.contact is None and not state.ledger.has_downloads():
            self.listener.note("The site asks tools to send a contact: `aoc login` takes one.")
        label = download_label(self.token, state, part)
        with state.ledger.editing(state.puzzle.id) as record:
            record.downloads[label] = fingerprint(downloaded_text(data))
        return data

    def downloaded(self, state: PuzzleState, part: int) -> Key | None:
        """Return the input's key, if it has been downloaded with this token."""
        downloads = state.ledger.record(state.puzzle.id).downloads
        known = downloads.get(download_label(self.token, state, part))
        return Key(state.puzzle.id, known, state.user) if known else None

    def key(self, state: PuzzleState, part: int) -> Key:
        """Find which input the site gave this account, and tie the part's history to that one.

        The input file may hold another by now, so this can take a download.
        """
        key = self.downloaded(state, part)
        if key is None:
            text = self.borrowed(state)
            if text is None and not os.path.lexists(state.input_path(part)):
                text = self.input(state, part)  # kept, so that it is not downloaded twice
            if not text:
                text = downloaded_text(self.download(state, part))
            key = state.key(text)
        state.note_site_key(part, key)
        return key

    def sync(self, state: PuzzleState) -> Standing:
        """Bring the records in step with the page, and return the standing after that."""
        return state.standing(self.sync_page(state), time.time())

    def sync_page(self, state: PuzzleState) -> Page:
        """Download the puzzle's page, and record the stars and the lockout that it shows."""
        cached = None
        with contextlib.suppress(AocError):  # `aoc read` reports a damaged one
            cached = cached_page(state.workspace, state.puzzle)
        page = self.connection.page(state.puzzle, cached.page if cached else None)
        state.puzzle = page.corrects(state.puzzle)

        if self.user is None:
            cache_page(state.workspace, state.puzzle, page, self.name)
            if page.wait:
                state.ledger.lock_out(self.site.name, page.wait)

        state.ledger.refresh()
        earned = earned_answers(state.puzzle, page)
        if self.user is None and state.ledger.record(state.puzzle.id).guesses:
            self.settle_guesses(state, earned, unlocked=len(page.texts))
        else:
            self.record_earned(state, earned)
        if earned:
            state.ledger.note_solution(state.puzzle.id, state.entry.path)
        return page

    def record_earned(self, state: PuzzleState, earned: dict[int, str]) -> None:
        for part, answer in earned.items():
            # If the input at hand has that answer, which input the site gave need not be asked.
            text = state.input(part, borrow=False)
            known = {} if text is None else state.ledger.answers.get(state.key(text), {})
            is_known = text is not None and known.get(part) == answer
            key = state.key(text or "") if is_known else self.key(state, part)
            state.ledger.set_correct(key, part, answer)
            state.ledger.note_accepted(key, part, answer)

    def settle_guesses(self, state: PuzzleState, earned: dict[int, str], unlocked: int) -> None:
        """Record the earned answers, and tell what became of each guess that lacked a verdict."""
        earned_by_input: dict[Key, dict[int, str]] = {}
        for part in state.puzzle.starred_parts:
            if part in earned or part <= unlocked:
                answers = earned_by_input.setdefault(self.key(state, part), {})
                if part in earned:
                    answers[part] = earned[part]

        pending = []
        for key in earned_by_input:
            pending += [guess for guess in state.ledger.guesses(key) if guess.verdict == "pending"]
        for key, answers in earned_by_input.items():
            state.ledger.settle(key, answers)

        for guess in pending:
            was_accepted = earned.get(guess.part) == guess.answer
            fate = "was accepted" if was_accepted else "has earned no star"
            self.listener.note(
                f"The page shows that {guess.answer}, sent for part {guess.part}, {fate}."
            )

    def send(self, state: PuzzleState, part: int, answer: str) -> tuple[Reply, Standing | None]:
        """Send the answer once. Return the reply, and a new standing if ours was out of date."""
        key = self.key(state, part)
        self.listener.check_cancelled()  # the last chance
        # The intent comes first: if it cannot be written nothing is sent, and a kill leaves it.
        state.ledger.record_verdict(key, part, answer, "pending")
        try:
            reply = self.connection.send(state.puzzle, part, answer)
        except LostReply as error:
            reply = Reply("unknown", error.cause)
        except NotJudged:
            state.ledger.record_verdict(key, part, answer, None)
            raise
        except KeyboardInterrupt:
            again = state.command("submit")
            self.listener.note(f"{answer} may have been sent. `{again}` finds out.")
            raise

        # From here on, whatever goes wrong, the user must still hear the verdict.
        verdict = f"{answer} was sent, and the site said: {reply.message}"
        try:
            with interrupts_held():
                self.record(state, key, part, answer, reply)
            if reply.kind == "wrong_level":
                return reply, self.sync(state)
            return reply, None
        except AocError as error:
            raise AocError(f"{verdict}\n{error}") from None
        except KeyboardInterrupt:
            self.listener.note(verdict)
            raise

    def record(self, state: PuzzleState, key: Key, part: int, answer: str, reply: Reply) -> None:
        """Write the reply's verdict and its lockout to the ledger."""
        match reply.kind:
            case "unknown":
                return
            case "too_soon" | "wrong_level":  # not judged, so the intent is taken back
                state.ledger.record_verdict(key, part, answer, None)
            case verdict:
                state.ledger.record_verdict(key, part, answer, verdict, reply.clue)
        if reply.kind == "correct":
            state.ledger.note_accepted(key, part, answer)
            state.ledger.note_solution(state.puzzle.id, state.entry.path)
        if reply.wait or reply.kind == "too_soon":
            state.ledger.lock_out(self.site.name, max(reply.wait, 1))


def downloaded_text(download: bytes) -> str:
    return as_input(download, "The download")


def download_label(token: Token, state: PuzzleState, part: int) -> str:
    """Return what a download with this token is recorded under."""
    name = account_name(token)
    return name if state.puzzle.inputs == "shared" else f"{name}.part{part}"


def account_name(token: Token) -> str:
    """Return a name for the token's account that is safe to store."""
    return fingerprint(f"account {token.secret}")
