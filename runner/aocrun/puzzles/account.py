"""Keeps a puzzle's records in step with the user's account on its site."""

import contextlib
import os
import time
from collections import defaultdict
from functools import cached_property

from aocrun.core.errors import AocError
from aocrun.core.interrupts import interrupts_held
from aocrun.core.listener import Listener
from aocrun.files.storage import write_file
from aocrun.files.text import fingerprint, shown
from aocrun.puzzles.state import PuzzleState, Standing, earned_answers
from aocrun.sites import site_of
from aocrun.sites.interface import LostReply, NotJudged, Page, Reply, Site, Token
from aocrun.workspace.caches import CachedPage, cache_page, cached_page, read_recently
from aocrun.workspace.inputs import as_input, prepare_for_input
from aocrun.workspace.ledger import Key
from aocrun.workspace.users import find_contact, require_token


class Account:
    """Another user's gives inputs and earned answers. It leaves no page, guess or lockout."""

    def __init__(
        self, site: Site, token: Token, contact: str | None, listener: Listener, user: str | None
    ) -> None:
        self.site, self.token, self.contact = site, token, contact
        self.listener, self.user, self.name = listener, user, account_name(token)
        self.connection = site.connect(token, contact, listener)

    @cached_property
    def owns_cache(self) -> bool:
        presumed = None if self.user else self.site.cache.presumed_id(self.token)
        return presumed is None or presumed == self.connection.user_id()

    def borrowed(self, state: PuzzleState) -> str | None:
        """This account's input, from another client's cache."""
        text = self.site.cache.input(state.puzzle, self.token, self.user)
        return text if text and self.owns_cache else None

    def input(self, state: PuzzleState, part: int, *, borrow: bool = True) -> str:
        """The real input, downloaded if there is none yet."""
        # A file without a part's number stops serving all parts once it proves to be part 1's.
        if state.puzzle.inputs == "per_part" and not state.part_paths:
            first = state.input(1)
            if first and state.key(first) == self.downloaded(state, 1):
                state.note_shared_input_is_first_parts()
        with state.workspace.locked(f"{state.puzzle.id}.input"):  # so it is downloaded once
            text = state.input(part, borrow=False) or (borrow and self.borrowed(state))
            return text or text_of(self.save_input(state, part))

    def save_input(self, state: PuzzleState, part: int, data: bytes | None = None) -> bytes:
        """By default, a download."""
        path = state.input_path(part)
        prepare_for_input(state.workspace, path)
        data = data or self.download(state, part)
        write_file(path, data)
        self.listener.note(f"Saved the input as {shown(path)}.")
        return data

    def download(self, state: PuzzleState, part: int) -> bytes:
        data = self.connection.input(state.puzzle, part)
        if self.contact is None and not state.ledger.has_downloads():
            self.listener.note("The site asks tools to send a contact: put AOC_CONTACT in .env.")
        with state.ledger.editing(state.puzzle.id) as record:
            record.downloads[self.label(state, part)] = fingerprint(text_of(data))
        return data

    def label(self, state: PuzzleState, part: int) -> str:
        """What this account's download is recorded under."""
        return self.name if state.puzzle.inputs == "shared" else f"{self.name}.part{part}"

    def downloaded(self, state: PuzzleState, part: int) -> Key | None:
        """The input's key, if it has been downloaded with this token."""
        known = state.ledger.record(state.puzzle.id).downloads.get(self.label(state, part))
        return Key(state.puzzle.id, known, state.user) if known else None

    def key(self, state: PuzzleState, part: int) -> Key:
        """Of the input that the site gave this account, whatever the input file now holds."""
        key = self.downloaded(state, part)
        if key is None:
            text = self.borrowed(state)
            if text is None and not os.path.lexists(state.input_path(part)):
                text = self.input(state, part)  # kept, so that it is not downloaded twice
            key = state.key(text or text_of(self.download(state, part)))
        state.note_site_key(part, key)
        return key

    def sync(self, state: PuzzleState) -> Standing:
        return state.standing(self.read_page(state), time.time())

    def read_page(self, state: PuzzleState) -> Page:
        """And record what it shows."""
        puzzle, cached = state.puzzle, None
        with contextlib.suppress(AocError):  # `aoc read` reports a damaged one
            cached = cached_page(state.workspace, puzzle)
        page = self.connection.page(puzzle, cached.page if cached else None)
        puzzle = state.puzzle = page.corrects(puzzle)
        if self.user is None:
            cache_page(state.workspace, puzzle, page, self.name)
            if page.wait:
                state.ledger.lock_out(self.site.name, page.wait)
        state.ledger.refresh()
        earned = earned_answers(puzzle, page)
        if self.user is None and state.ledger.record(puzzle.id).guesses:
            self.settle_guesses(state, earned, len(page.texts))
            return page
        for part, answer in earned.items():
            # If the input at hand has that answer, which input the site gave need not be asked.
            text = state.input(part, borrow=False)
            if text is None or state.ledger.answers.get(state.key(text), {}).get(part) != answer:
                state.ledger.set_correct(self.key(state, part), part, answer)
        return page

    def settle_guesses(self, state: PuzzleState, earned: dict[int, str], unlocked: int) -> None:
        by_key: dict[Key, dict[int, str]] = defaultdict(dict)
        for part in state.puzzle.starred_parts:
            if part in earned:
                by_key[self.key(state, part)][part] = earned[part]
            elif part <= unlocked:
                by_key.setdefault(self.key(state, part), {})
        sent = [guess for key in by_key for guess in state.ledger.guesses(key)]
        for key, answers in by_key.items():
            state.ledger.settle(key, answers)
        for part, answer, verdict, *_ in sent:
            if verdict == "pending":
                fate = "was accepted" if earned.get(part) == answer else "has earned no star"
                self.listener.note(f"The page shows that {answer}, sent for part {part}, {fate}.")

    def send(self, state: PuzzleState, part: int, answer: str) -> tuple[Reply, Standing | None]:
        """With a new standing, if the reply shows that ours was out of date."""
        key = self.key(state, part)
        self.listener.check_cancelled()  # the last chance
        # The intent comes first: if it cannot be written nothing is sent, and a kill leaves it.
        state.ledger.add(key, part, answer, "pending")
        try:
            reply = self.connection.send(state.puzzle, part, answer)
        except LostReply as error:
            reply = Reply("unknown", error.cause)
        except NotJudged:
            state.ledger.add(key, part, answer, None)
            raise
        except KeyboardInterrupt:
            again = state.command("submit")
            self.listener.note(f"{answer} may have been sent. `{again}` finds out.")
            raise
        verdict = f"{answer} was sent, and the site said: {reply.message}"
        try:
            with interrupts_held():
                self.record(state, key, part, answer, reply)
            return reply, self.sync(state) if reply.kind == "wrong_level" else None
        except AocError as error:
            raise AocError(f"{verdict}\n{error}") from None
        except KeyboardInterrupt:
            self.listener.note(verdict)
            raise

    def record(self, state: PuzzleState, key: Key, part: int, answer: str, reply: Reply) -> None:
        match reply.kind:
            case "unknown":
                return
            case "too_soon" | "wrong_level":
                state.ledger.add(key, part, answer, None)
            case verdict:
                state.ledger.add(key, part, answer, verdict, reply.clue)
        if reply.wait or reply.kind == "too_soon":
            state.ledger.lock_out(self.site.name, max(reply.wait, 1))


def text_of(download: bytes) -> str:
    return as_input(download, "The download")


def account_name(token: Token) -> str:
    return fingerprint(f"account {token.secret}")


class Accounts:
    """A command's accounts, one for each site and user, so that each spaces all its requests."""

    def __init__(self, listener: Listener) -> None:
        self.listener = listener
        self.opened: dict[object, Account] = {}

    def of(self, state: PuzzleState) -> Account:
        site, workspace, user = site_of(state.puzzle), state.workspace.require(), state.user
        token, contact = require_token(workspace, site, user), find_contact(workspace)
        key = site.name, user, token.secret, contact  # .env may be edited during a watch
        if key not in self.opened:
            self.opened[key] = Account(site, token, contact, self.listener, user)
        return self.opened[key]

    def input(self, state: PuzzleState, part: int, *, borrow: bool = True) -> str | None:
        """The real input, for a command that may use the site but need not."""
        text = state.input(part, borrow=borrow)
        if state.site is None or state.workspace.bundled:
            return text
        if text is None and state.token():
            return self.of(state).input(state, part, borrow=borrow)
        is_own = text is not None and state.user is None
        if is_own and state.ledger.has_pending(state.puzzle.id) and state.token():
            with contextlib.suppress(AocError):  # a run needs no network; the guess stays pending
                self.of(state).read_page(state)
        return text

    def page(self, state: PuzzleState) -> Page:
        """From the cache, where that is enough."""
        site_of(state.puzzle)
        cached = cached_page(state.workspace, state.puzzle)
        try:
            if cached and not is_outdated(cached, state):
                return cached.page
            return self.fresh_page(state)
        except AocError as error:
            if cached is None:
                raise
            self.listener.note(f"{error}\nThis is the page as it was last read.")
            return cached.page

    def fresh_page(self, state: PuzzleState) -> Page:
        workspace, puzzle, token = state.workspace, state.puzzle, state.token()
        if token and not workspace.bundled:
            return self.of(state).read_page(state)
        page = site_of(puzzle).connect(token, find_contact(workspace), self.listener).page(puzzle)
        if not workspace.bundled:
            cache_page(workspace, puzzle, page, None)
        return page


def is_outdated(cached: CachedPage, state: PuzzleState) -> bool:
    """Whether the site may have more to tell."""
    page, token = cached.page, state.token()
    if token is None:
        return False
    if page.logged_out or cached.account not in (None, account_name(token)):
        return True
    if state.ledger.has_pending(state.puzzle.id):
        return True
    if len(page.texts) >= len(state.puzzle.starred_parts):
        return False
    # Unless it was read just now, a part may have been solved in the browser.
    recent = read_recently(state.workspace, state.puzzle)
    return not recent or state.is_solved(len(page.texts))
