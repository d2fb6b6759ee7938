"""Gets a puzzle's page, from the cache where that is enough."""

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Solution
from aocrun.puzzles.progress import Knowledge
from aocrun.sites.advent.calendar import Day
from aocrun.sites.advent.page import Page
from aocrun.workspace.caches import cache_page, cached_page, read_recently
from aocrun.workspace.credentials import find_contact, find_token


def puzzle_page(knowledge: Knowledge, solution: Solution, listener: Listener) -> Page:
    if solution.day is None:
        raise AocError(f"{solution.id} is not an Advent of Code puzzle, so it has no page to read.")
    cached = cached_page(knowledge.workspace, solution.day)
    try:
        if cached and not is_outdated(cached, knowledge, solution, solution.day):
            return cached
        return fresh_page(knowledge, solution, listener)
    except AocError as error:
        if cached is None:
            raise
        listener.note(f"{error}\nThis is the page as it was last read.")
        return cached


def is_outdated(page: Page, knowledge: Knowledge, solution: Solution, day: Day) -> bool:
    """Whether the site may have more to tell."""
    if find_token(knowledge.workspace) is None:
        return False
    if page.logged_out or knowledge.ledger.has_pending(solution.id):
        return True
    if len(page.articles) > 1:
        return False
    if not read_recently(knowledge.workspace, day):  # part 1 may have been solved in the browser
        return True
    text = knowledge.real_input(solution)
    return text is not None and knowledge.histories(solution, text)[1].correct is not None


def fresh_page(knowledge: Knowledge, solution: Solution, listener: Listener) -> Page:
    from aocrun.puzzles.account import Account, day_of
    from aocrun.sites.advent.connection import Client

    workspace, day = knowledge.workspace, day_of(solution)
    token = find_token(workspace)
    if token and not workspace.bundled:
        return Account(knowledge, listener).sync(solution)
    page = Client(token, find_contact(workspace), listener).page(day)
    if not workspace.bundled:
        cache_page(workspace, day, page)
    return page
