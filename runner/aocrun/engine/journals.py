"""Adds what is in a job's journal to its replies. See `common/journal.py`."""

import os

from aocrun.common import journal
from aocrun.common.originals import entry_for
from aocrun.common.paths import MOST_DATA_FILES
from aocrun.common.protocol import Replies
from aocrun.common.stamps import stamp
from aocrun.core.model import Job


def take_in_journal(job: Job, replies: Replies, scratch: str) -> None:
    """Add the files that the job's processes have used so far. It may be called again."""
    uses = journal.entries(journal.folder_of(scratch, replies.get("pid", 0)))
    if not uses:
        return
    replies["sought_files"] = [path for path, use in uses if use == journal.SOUGHT]
    code = [*replies.get("code_files", ()), *childrens_code(uses)]
    replies["code_files"] = list(dict.fromkeys(code))
    uses = [(path, use) for path, use in uses if use not in (journal.SOUGHT, journal.CODE)]
    opened = opened_files(replies, uses)
    found = found_at_first_use(uses)
    replies["found_files"] = list(dict.fromkeys([*replies.get("found_files", ()), *found]))
    replies["data_files"] = list(opened.items())[:MOST_DATA_FILES]
    replies["all_written"] = [path for path in opened if opened[path]]
    replies["new_memos"] = [path for path, use in uses if use == journal.NEW_MEMO]
    if job.is_undone:
        root = os.path.realpath(job.solution.root)
        saved = [path for path in replies["all_written"] if is_saved(path, root)]
        replies["undone_files"] = list({*replies.get("undone_files", ()), *saved})


def childrens_code(uses: list[tuple[str, str]]) -> list[str]:
    """Return the Python files that the job's children have run, but for those that it wrote."""
    written = {path for path, use in uses if use == journal.WRITTEN}
    return [path for path, use in uses if use == journal.CODE and path not in written]


def opened_files(replies: Replies, uses: list[tuple[str, str]]) -> dict[str, bool]:
    """Return the files of the replies and of the journal, and whether each was written."""
    opened = dict(replies.get("data_files", ()))
    for path, use in uses:
        if use == journal.FOUND:
            opened.setdefault(path, False)
        elif use == journal.WRITTEN or (use != journal.NEW_MEMO and use != stamp(path)):
            opened[path] = True
    return opened


def found_at_first_use(uses: list[tuple[str, str]]) -> list[str]:
    """Return the files that the job found before it did anything else with them."""
    first_uses: dict[str, str] = {}
    for path, use in uses:
        first_uses.setdefault(path, use)
    return [path for path, use in first_uses.items() if use == journal.FOUND]


def is_saved(path: str, root: str) -> bool:
    try:
        return os.path.isdir(entry_for(os.path.realpath(path), root))
    except ValueError:  # it is on another drive
        return False


def remove_journal(replies: Replies, scratch: str) -> None:
    """Remove an ended job's folder, with its stand-ins for hidden files."""
    folder = journal.folder_of(scratch, replies.get("pid", 0))
    if os.path.isdir(folder):
        import shutil

        shutil.rmtree(folder, ignore_errors=True)
