"""Keeps puzzle pages in .aoc/."""

import time
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.formats import damaged, read_record, record_text
from aocrun.files.storage import make_state_folder, write_file
from aocrun.sites.advent.calendar import Day
from aocrun.sites.advent.page import Page, read_page
from aocrun.workspace.root import Workspace

RECENT_SECONDS = 60


def page_path(workspace: Workspace, day: Day) -> Path:
    return workspace.state / "pages" / f"{day.id}.json"


def cached_page(workspace: Workspace, day: Day) -> Page | None:
    path = page_path(workspace, day)
    if workspace.bundled or not path.exists():
        return None
    html = read_record(path).get("html")
    if not isinstance(html, str):
        raise damaged(path, "it holds no page")
    return read_page(html)


def read_recently(workspace: Workspace, day: Day) -> bool:
    """Whether asking the site again is unlikely to show more."""
    try:
        read_at = read_record(page_path(workspace, day)).get("read_at")
    except AocError:
        return False
    return isinstance(read_at, float) and abs(time.time() - read_at) < RECENT_SECONDS


def cache_page(workspace: Workspace, day: Day, page: Page) -> None:
    make_state_folder(workspace)
    try:
        read_record(page_path(workspace, day))
    except AocError:
        return  # a damaged or newer file is kept, and `aoc read` reports it
    write_file(page_path(workspace, day), record_text({"read_at": time.time(), "html": page.html}))
