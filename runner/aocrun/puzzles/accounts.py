"""Opens the accounts that a command needs, and asks a site only where the files do not suffice."""

import contextlib

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.puzzles.account import Account, account_name
from aocrun.puzzles.state import PuzzleState
from aocrun.sites import site_of
from aocrun.sites.interface import Page
from aocrun.workspace.caches import CachedPage, cache_page, cached_page, read_recently
from aocrun.workspace.users import find_contact, require_token


class Accounts:
    """Keeps a command's one account for each site and user, so that all its requests are spaced."""

    def __init__(self, listener: Listener) -> None:
        self.listener = listener
        self.opened: dict[object, Account] = {}

    def of(self, state: PuzzleState) -> Account:
        """Return the account of the state's user on its site. It needs a workspace and a token."""
        site = site_of(state.puzzle)
        workspace = state.workspace.require()
        token = require_token(workspace, site, state.user)
        contact = find_contact(workspace)
        key = (site.name, state.user, token.secret, contact)  # .env may be edited during a watch
        if key not in self.opened:
            self.opened[key] = Account(site, token, contact, self.listener, state.user)
        return self.opened[key]

    def input(self, state: PuzzleState, part: int, *, borrow: bool = True) -> str | None:
        """Return the real input, for a command that may use the site but need not.

        It downloads an input that is absent, and asks about a guess that has no verdict yet.
        """
        text = state.input(part, borrow=borrow)
        if state.site is None or state.workspace.bundled:
            return text
        if text is None:
            if not state.token():
                return None
            return self.of(state).input(state, part, borrow=borrow)
        if state.user is None and state.ledger.has_pending(state.puzzle.id) and state.token():
            with contextlib.suppress(AocError):  # a run needs no network; the guess stays pending
                self.of(state).sync_page(state)
        return text

    def page(self, state: PuzzleState) -> Page:
        """Return the page, from the cache where that is enough or the site cannot be reached."""
        site_of(state.puzzle)  # which refuses a puzzle that has no site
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
        """Download the page. Without a token or a workspace, it tells the records nothing."""
        workspace = state.workspace
        token = state.token()
        if token and not workspace.bundled:
            return self.of(state).sync_page(state)
        connection = site_of(state.puzzle).connect(token, find_contact(workspace), self.listener)
        page = connection.page(state.puzzle)
        if not workspace.bundled:
            cache_page(workspace, state.puzzle, page, None)
        return page


def is_outdated(cached: CachedPage, state: PuzzleState) -> bool:
    """Say whether the site may have more to tell than the cached page."""
    page = cached.page
    token = state.token()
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
