"""Gets a puzzle's page, from the cache where that is enough."""

from aocrun.errors import AocError
from aocrun.model import Listener, Solution
from aocrun.sites.advent.page import Page
from aocrun.workflows.knowledge import Knowledge
from aocrun.workflows.pages import cache_page, cached_page
from aocrun.workspace.credentials import find_contact, find_token


def puzzle_page(knowledge: Knowledge, solution: Solution, listener: Listener) -> Page:
    if solution.day is None:
        raise AocError(f"{solution.id} is not an Advent of Code puzzle, so it has no page to read.")
    cached = cached_page(knowledge.workspace, solution.day)
    if cached and not is_outdated(cached, knowledge, solution):
        return cached
    try:
        return fresh_page(knowledge, solution, listener)
    except AocError as error:
        if cached is None:
            raise
        listener.note(f"{error}\nThis is the page as it was last read.")
        return cached


def is_outdated(page: Page, knowledge: Knowledge, solution: Solution) -> bool:
    """Whether the records show that the site has more to tell."""
    if find_token(knowledge.workspace) is None:
        return False
    if page.logged_out or knowledge.ledger.has_pending(solution.id):
        return True
    text = knowledge.real_input(solution) if len(page.articles) < 2 else None
    return text is not None and knowledge.histories(solution, text)[1].correct is not None


def fresh_page(knowledge: Knowledge, solution: Solution, listener: Listener) -> Page:
    from aocrun.sites.advent.client import Client
    from aocrun.workflows.account import Account, day_of

    workspace, day = knowledge.workspace, day_of(solution)
    token = find_token(workspace)
    if token and not workspace.bundled:
        return Account(knowledge, listener).sync(solution)
    page = Client(token, find_contact(workspace)).page(day)
    if not workspace.bundled:
        cache_page(workspace, day, page)
    return page
