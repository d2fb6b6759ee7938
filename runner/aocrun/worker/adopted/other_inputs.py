"""Sees a `command` read another day's input, as the copy of that day's code may still do.

Linux does not show whose a read is, and that day may be running too. So the input counts only if
the source has its path, or hands its day to a reader, as in `read(2)` or `loadInput("day02")`.
"""

from __future__ import annotations

import os
import re

from aocrun.common.binaries import contents
from aocrun.common.names import DATA_FILE, EXAMPLE
from aocrun.common.other_days import days_named
from aocrun.common.paths import lies_in
from aocrun.worker.adopted.file_use import IN_ACCESS, watch_openings

GIVEN_TO_A_READER = re.compile(
    r"(?:read|load|input|open|lines|data|file|puzzle|day)\w*!?\(\s*(?:20\d\d,\s*)?"
    r"""["'`]?(?:day_?)?(\d\d?)["'`]?\s*[,)]""",
    re.IGNORECASE,
)
QUOTED_WORD = re.compile(r"""["'`]([\w./-]+)(?=["'`])""")


class OtherInputs:
    """Follows the other days' inputs that the sources name. Make it just before the command."""

    def __init__(self, sources: list[str], own_input: str, root: str, date: list[int]) -> None:
        year, day = date
        code = b"\n".join(map(contents, sources)).decode(errors="replace")
        days = set(map(int, GIVEN_TO_A_READER.findall(code)))
        for word in QUOTED_WORD.findall(code):
            if DATA_FILE.fullmatch(word) and not EXAMPLE.search(word):
                days.update(days_named(word, own_input, year, day))

        start = os.path.join(root, "") if lies_in(own_input, root) else ""
        own_number = re.compile(rf"(?<!\d)0?{day}(?!\d)")
        paths = {
            start + own_number.sub(number, own_input.removeprefix(start))
            for other in days - {day}
            for number in (str(other), f"{other:02}")
        }
        self.paths = set(filter(os.path.isfile, paths - {own_input}))
        folders = set(map(os.path.dirname, self.paths))
        self.reads = watch_openings(folders, IN_ACCESS) if folders else None

    def first_read(self) -> str | None:
        read = self.reads.files() if self.reads else []
        return next((path for path in read if path in self.paths), None)
