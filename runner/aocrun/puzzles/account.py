"""Keeps a puzzle's progress in step with the user's account on its site."""

import contextlib
import os
import re
import time

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.files.storage import write_file
from aocrun.files.text import fingerprint, shown
from aocrun.puzzles.progress import Progress, earned_answers
from aocrun.sites import site_of
from aocrun.sites.interface import NotJudged, Page, Reply, Site
from aocrun.workspace.caches import cache_page, cached_page, read_recently
from aocrun.workspace.credentials import find_contact, require_token
from aocrun.workspace.inputs import as_input
from aocrun.workspace.ledger import Key, Ledger

PAGE_FRESH_SECONDS = 10


class Account:
    def __init__(self, ledger: Ledger, site: Site, listener: Listener) -> None:
        self.ledger, self.site, self.listener = ledger, site, listener
        self.workspace = ledger.workspace.require()
        self.token = require_token(self.workspace, site)
        self.name = fingerprint(f"account {self.token.secret}")
        self.connection = site.connect(self.token, find_contact(self.workspace), listener)
        self.read_at: dict[str, float] = {}

    @classmethod
    def of(cls, progress: Progress, listener: Listener) -> "Account":
        return cls(progress.ledger, site_of(progress.puzzle), listener)

    def input(self, progress: Progress, part: int, *, borrow: bool = True) -> str:
        """The real input, downloaded if there is none yet."""
        with self.workspace.locked(f"{progress.puzzle.id}.input"):  # so it is downloaded once
            text = progress.input(part, borrow=borrow)
            if text is not None:
                return text
            data = self.download(progress, part)
            self.save_input(progress, part, data)
        return as_input(data, "The download")

    def save_input(self, progress: Progress, part: int, data: bytes) -> None:
        path = progress.input_path(part)
        relative = path.relative_to(self.workspace.root).as_posix()
        usual = f"inputs/{self.site.name}"
        rule = (
            f"{usual}*" if relative.startswith(usual) else re.sub(r"[\\*?\[]", r"\\\g<0>", relative)
        )
        self.workspace.ignore_in_git([".env", f"/{rule}"])
        write_file(path, data)
        self.listener.note(f"Saved the input as {shown(path)}.")

    def download(self, progress: Progress, part: int) -> bytes:
        data = self.connection.input(progress.puzzle, part)
        with self.ledger.editing(progress.puzzle.id) as record:
            record.downloads[self.name] = fingerprint(as_input(data, "The download"))
        return data

    def downloaded(self, progress: Progress, part: int) -> Key | None:
        """The input's key, if it has been downloaded with this token."""
        known = self.ledger.record(progress.puzzle.id).downloads.get(self.name)
        return Key(progress.puzzle.id, known) if known else None

    def key(self, progress: Progress, part: int) -> Key:
        """The input that the site gave this account, whatever the input file now holds."""
        if known := self.downloaded(progress, part):
            return known
        text = self.site.cache.input(progress.puzzle, self.token)
        if text is None and not os.path.lexists(progress.input_path(part)):
            text = self.input(progress, part)  # kept, so that it is not downloaded twice
        return progress.key(text or as_input(self.download(progress, part), "The download"))

    def sync(self, progress: Progress, *, again: bool = False) -> Page:
        """Read the puzzle's page, and record the answers that it shows."""
        puzzle = progress.puzzle
        age = time.monotonic() - self.read_at.get(puzzle.id, float("-inf"))
        if progress.page and not again and age < PAGE_FRESH_SECONDS:
            return progress.page
        page = self.connection.page(puzzle)
        cache_page(self.workspace, puzzle, page)
        earned = earned_answers(puzzle, page)
        self.ledger.refresh()
        if earned or self.ledger.record(puzzle.id).guesses:
            self.settle(self.key(progress, 1), earned)
        self.read_at[puzzle.id], progress.page = time.monotonic(), page
        return page

    def settle(self, key: Key, earned: dict[int, str]) -> None:
        pending = [guess for guess in self.ledger.guesses(key) if guess.verdict == "pending"]
        self.ledger.settle(key, earned)
        for part, answer, *_ in pending:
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
            self.listener.note(f"{answer} may have been sent. `aoc submit` finds out.")
            raise
        try:
            self.record(key, part, answer, reply)
            if reply.kind == "wrong_level":
                self.sync(progress, again=True)
        except AocError as error:
            raise AocError(
                f"{answer} was sent, and the site said: {reply.message}\n{error}"
            ) from None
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


def input_online(
    progress: Progress, part: int, listener: Listener, *, borrow: bool = True
) -> str | None:
    """The real input, for a command that may use the site but need not."""
    text = progress.input(part, borrow=borrow)
    if progress.site is None or progress.workspace.bundled:
        return text
    if text is None and progress.token():
        return Account.of(progress, listener).input(progress, part, borrow=borrow)
    if text is not None and progress.ledger.has_pending(progress.puzzle.id) and progress.token():
        with contextlib.suppress(AocError):  # a run needs no network; the guess stays pending
            Account.of(progress, listener).sync(progress)
    return text


def puzzle_page(progress: Progress, listener: Listener) -> Page:
    """From the cache, where that is enough."""
    site_of(progress.puzzle)
    cached = cached_page(progress.workspace, progress.puzzle)
    try:
        if cached and not is_outdated(cached, progress):
            return cached
        return fresh_page(progress, listener)
    except AocError as error:
        if cached is None:
            raise
        listener.note(f"{error}\nThis is the page as it was last read.")
        return cached


def is_outdated(page: Page, progress: Progress) -> bool:
    """Whether the site may have more to tell."""
    if progress.token() is None:
        return False
    if page.logged_out or progress.ledger.has_pending(progress.puzzle.id):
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
        cache_page(workspace, puzzle, page)
    return page
