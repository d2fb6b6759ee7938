"""Keeps a table between two markers in the user's README, and the chart beside it."""

import re
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.storage import write_file
from aocrun.files.targets import checked_target
from aocrun.files.text import read_bytes, shown
from aocrun.workspace.root import Workspace

CHART_NAME = "timings.svg"
CHART_MARK = re.compile(rb"<title>The time for each")
START = "<!-- aoc:start -->"
END = "<!-- aoc:end -->"
MARKER = re.compile(rb"(?<!`)<!-- *aoc:(start|end) *-->")


def update_readme(workspace: Workspace, table: str, chart: str | None) -> Path:
    """Write the table, and the chart if there is one. Return the README's path."""
    existing = (path for path in workspace.root.iterdir() if path.name.lower() == "readme.md")
    path = min(existing, default=workspace.require().root / "README.md")
    with_table(path, table)  # a README that cannot take it is refused before anything is made
    checked_target(path)
    if chart is not None:
        refuse_other_picture(workspace.root / CHART_NAME)
    with workspace.locked():
        if chart is not None:  # first, so that the README never shows a picture that is absent
            write_file(workspace.root / CHART_NAME, chart)
        write_file(path, with_table(path, table))
    return path


def refuse_other_picture(path: Path) -> None:
    if path.is_file() and not CHART_MARK.search(read_bytes(path)):
        raise AocError(
            f"{shown(path)} is not a chart that aoc drew, and was left as it is.\n"
            "Rename it, and run the command again."
        )


def with_table(path: Path, table: str) -> bytes:
    """Return the README's bytes with the table between its markers, or else at its end."""
    before = read_bytes(path) if path.exists() else b""
    if b"\0" in before:
        raise AocError(f"{shown(path)} is not UTF-8 text. Save it as UTF-8; it was left as it is.")
    newline = b"\r\n" if b"\r\n" in before else b"\n"
    block = f"{START}\n\n{table}\n\n{END}".encode().replace(b"\n", newline)
    markers = list(MARKER.finditer(before))
    if not markers:
        return before + gap_after(before, newline) + block + newline
    if [marker[1] for marker in markers] != [b"start", b"end"]:
        numbers = [before.count(b"\n", 0, marker.start()) + 1 for marker in markers]
        lines = ", ".join(map(str, numbers))
        raise AocError(
            f"{shown(path)} has broken markers (line {lines}), and was left as it is.\n"
            f"It needs one {START} and, after it, one {END}."
        )
    start, end = markers
    return before[: start.start()] + block + before[end.end() :]


def gap_after(text: bytes, newline: bytes) -> bytes:
    """Return what leaves one blank line after the text."""
    if not text:
        return b""
    return newline if text.endswith(b"\n") else newline * 2
