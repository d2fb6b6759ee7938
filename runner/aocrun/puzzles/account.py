"""Keeps a puzzle's progress in step with the user's account on its site."""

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
from aocrun.puzzles.progress import Progress, earned_answers
from aocrun.sites import site_of
from aocrun.sites.interface import NotJudged, Page, Reply, Site, Token
from aocrun.workspace.caches import CachedPage, cache_page, cached_page, read_recently
from aocrun.workspace.credentials import find_contact, require_token
from aocrun.workspace.inputs import as_input
from aocrun.workspace.ledger import Key, Ledger
from aocrun.workspace.privacy import prepare_for_input

PAGE_FRESH_SECONDS = 10


class Account:
    """Another user's gives inputs and earned answers. It leaves no page, guess or lockout."""

    def __init__(
        self, ledger: Ledger, site: Site, listener: Listener, user: str | None = None
    ) -> None:
        self.ledger, self.site, self.listener, self.user = ledger, site, listener, user
        self.workspace = ledger.workspace.require()
        self.token = require_token(self.workspace, site, user)
        self.name = account_name(self.token)
        self.contact = find_contact(self.workspace)
        self.connection = site.connect(self.token, self.contact, listener)
        self.read_at: dict[str, float] = {}

    @classmethod
    def of(cls, progress: Progress, listener: Listener) -> "Account":
        return cls(progress.ledger, site_of(progress.puzzle), listener, progress.user)

    @cached_property
    def owns_cache(self) -> bool:
        presumed = None if self.user else self.site.cache.presumed_id(self.token)
        return presumed is None or presumed == self.connection.user_id()

    def borrowed(self, progress: Progress) -> str | None:
        """This account's input, from another client's cache."""
        text = self.site.cache.input(progress.puzzle, self.token, self.user)
        return text if text and self.owns_cache else None

    def input(self, progress: Progress, part: int, *, borrow: bool = True) -> str:
        """The real input, downloaded if there is none yet."""
        self.keep_first_input_to_itself(progress)
        with self.workspace.locked(f"{progress.puzzle.id}.input"):  # so it is downloaded once
            text = progress.input(part, borrow=False) or (borrow and self.borrowed(progress))
            if text:
                return text
            return text_of(self.save_input(progress, part))

    def keep_first_input_to_itself(self, progress: Progress) -> None:
        """A file without a part's number stops serving all parts once it proves to be part 1's."""
        if progress.puzzle.inputs == "per_part" and not progress.part_paths:
            text = progress.input(1)
            if text and progress.key(text) == self.downloaded(progress, 1):
                progress.note_shared_input_is_first_parts()

    def save_input(self, progress: Progress, part: int, data: bytes | None = None) -> bytes:
        """By default, a download."""
        path = progress.input_path(part)
        prepare_for_input(self.workspace, path, self.site.input_names)
        data = data or self.download(progress, part)
        write_file(path, data)
        self.listener.note(f"Saved the input as {shown(path)}.")
        return data

    def download(self, progress: Progress, part: int) -> bytes:
        data = self.connection.input(progress.puzzle, part)
        if self.contact is None and not self.ledger.has_downloads():
            self.listener.note("The site asks tools to send a contact: put AOC_CONTACT in .env.")
        with self.ledger.editing(progress.puzzle.id) as record:
            record.downloads[self.label(progress, part)] = fingerprint(text_of(data))
        return data

    def label(self, progress: Progress, part: int) -> str:
        """What this account's download is recorded under."""
        return self.name if progress.puzzle.inputs == "shared" else f"{self.name}.part{part}"

    def downloaded(self, progress: Progress, part: int) -> Key | None:
        """The input's key, if it has been downloaded with this token."""
        known = self.ledger.record(progress.puzzle.id).downloads.get(self.label(progress, part))
        return Key(progress.puzzle.id, known) if known else None

    def key(self, progress: Progress, part: int) -> Key:
        """Of the input that the site gave this account, whatever the input file now holds."""
        key = self.downloaded(progress, part)
        if key is None:
            text = self.borrowed(progress)
            if text is None and not os.path.lexists(progress.input_path(part)):
                text = self.input(progress, part)  # kept, so that it is not downloaded twice
            key = progress.key(text or text_of(self.download(progress, part)))
        progress.note_site_key(part, key)
        return key

    def sync(self, progress: Progress, *, again: bool = False) -> Page:
        """Read the puzzle's page, and record what it shows."""
        puzzle = progress.puzzle
        age = time.monotonic() - self.read_at.get(puzzle.id, float("-inf"))
        if progress.page and not again and age < PAGE_FRESH_SECONDS:
            return progress.page
        page = self.connection.page(puzzle, progress.page or last_page(progress))
        if self.user is None:
            cache_page(self.workspace, puzzle, page, self.name)
            if page.wait:
                self.ledger.lock_out(self.site.name, page.wait)
        self.ledger.refresh()
        earned = earned_answers(puzzle, page)
        if self.user is None and self.ledger.record(puzzle.id).guesses:
            self.settle_guesses(progress, earned, len(page.texts))
        else:
            self.record_earned(progress, earned)
        self.read_at[puzzle.id] = time.monotonic()
        progress.note_page(page)
        return page

    def record_earned(self, progress: Progress, earned: dict[int, str]) -> None:
        for part, answer in earned.items():
            if not is_recorded(progress, part, answer):
                self.ledger.set_correct(self.key(progress, part), part, answer)

    def settle_guesses(self, progress: Progress, earned: dict[int, str], unlocked: int) -> None:
        by_key: dict[Key, dict[int, str]] = defaultdict(dict)
        for part in progress.puzzle.starred_parts:
            if part in earned:
                by_key[self.key(progress, part)][part] = earned[part]
            elif part <= unlocked:
                by_key.setdefault(self.key(progress, part), {})
        sent = [guess for key in by_key for guess in self.ledger.guesses(key)]
        for key, answers in by_key.items():
            self.ledger.settle(key, answers)
        for part, answer, verdict, *_ in sent:
            if verdict == "pending":
                fate = "was accepted" if earned.get(part) == answer else "has earned no star"
                self.listener.note(f"The page shows that {answer}, sent for part {part}, {fate}.")

    def send(self, progress: Progress, part: int, answer: str) -> Reply:
        key = self.key(progress, part)
        self.listener.progress(f"sending {answer}")  # the last chance to cancel
        # The intent comes first: if it cannot be written nothing is sent, and a kill leaves it.
        self.ledger.add(key, part, answer, "pending")
        try:
            reply = self.connection.send(progress.puzzle, part, answer)
        except NotJudged:
            self.ledger.add(key, part, answer, None)
            raise
        except KeyboardInterrupt:
            again = progress.command("submit")
            self.listener.note(f"{answer} may have been sent. `{again}` finds out.")
            raise
        verdict = f"{answer} was sent, and the site said: {reply.message}"
        try:
            with interrupts_held():
                self.record(key, part, answer, reply)
            if reply.kind == "wrong_level":
                self.sync(progress, again=True)
        except AocError as error:
            raise AocError(f"{verdict}\n{error}") from None
        except KeyboardInterrupt:
            self.listener.note(verdict)
            raise
        return reply

    def record(self, key: Key, part: int, answer: str, reply: Reply) -> None:
        match reply.kind:
            case "unknown":
                return
            case "too_soon" | "wrong_level":
                self.ledger.add(key, part, answer, None)
            case verdict:
                self.ledger.add(key, part, answer, verdict, reply.clue)
        if reply.wait or reply.kind == "too_soon":
            self.ledger.lock_out(self.site.name, max(reply.wait, 1))


def text_of(download: bytes) -> str:
    return as_input(download, "The download")


def account_name(token: Token) -> str:
    return fingerprint(f"account {token.secret}")


def is_recorded(progress: Progress, part: int, answer: str) -> bool:
    """For the input at hand. If so, which input the site gave need not be asked."""
    text = progress.input(part, borrow=False)
    return (
        text is not None and progress.ledger.answers.get(progress.key(text), {}).get(part) == answer
    )


def last_page(progress: Progress) -> Page | None:
    with contextlib.suppress(AocError):  # `aoc read` reports a damaged one
        if cached := cached_page(progress.workspace, progress.puzzle):
            return cached.page
    return None


def input_online(
    progress: Progress, part: int, listener: Listener, *, borrow: bool = True
) -> str | None:
    """The real input, for a command that may use the site but need not."""
    text = progress.input(part, borrow=borrow)
    if progress.site is None or progress.workspace.bundled:
        return text
    if text is None and progress.token():
        return Account.of(progress, listener).input(progress, part, borrow=borrow)
    is_own = text is not None and progress.user is None
    if is_own and progress.ledger.has_pending(progress.puzzle.id) and progress.token():
        with contextlib.suppress(AocError):  # a run needs no network; the guess stays pending
            Account.of(progress, listener).sync(progress)
    return text


def puzzle_page(progress: Progress, listener: Listener) -> Page:
    """From the cache, where that is enough."""
    site_of(progress.puzzle)
    cached = cached_page(progress.workspace, progress.puzzle)
    try:
        if cached and not is_outdated(cached, progress):
            return cached.page
        return fresh_page(progress, listener)
    except AocError as error:
        if cached is None:
            raise
        listener.note(f"{error}\nThis is the page as it was last read.")
        return cached.page


def is_outdated(cached: CachedPage, progress: Progress) -> bool:
    """Whether the site may have more to tell."""
    page, token = cached.page, progress.token()
    if token is None:
        return False
    if page.logged_out or cached.account not in (None, account_name(token)):
        return True
    if progress.ledger.has_pending(progress.puzzle.id):
        return True
    if len(page.texts) >= len(progress.puzzle.starred_parts):
        return False
    # Unless it was read just now, a part may have been solved in the browser.
    recent = read_recently(progress.workspace, progress.puzzle)
    return not recent or progress.is_solved(len(page.texts))


def fresh_page(progress: Progress, listener: Listener) -> Page:
    workspace, puzzle, token = progress.workspace, progress.puzzle, progress.token()
    if token and not workspace.bundled:
        return Account.of(progress, listener).sync(progress)
    page = site_of(puzzle).connect(token, find_contact(workspace), listener).page(puzzle)
    if not workspace.bundled:
        cache_page(workspace, puzzle, page, None)
    return page
