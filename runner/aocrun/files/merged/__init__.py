"""Reads and edits the TOML files that aoc writes and git merges: answers.toml and timings.toml.

Each record, one part's answer or time, is a line that stands alone. So git's conflict markers are
ignored wherever they fall, and the next write drops them. Older releases wrote the same data as
tables, which a marker can cut in two: those are read side by side.
"""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
from aocrun.files.formats import FORMAT, not_toml, toml_key, toml_value, without_version
from aocrun.files.merged.comments import Comments
from aocrun.files.merged.conflicts import parse_pieces
from aocrun.files.merged.lines import TOP, KeyPath, Table, is_record
from aocrun.files.storage import rewrite_text
from aocrun.files.text import read_text, shown

# Is given the two records that a merge left under one key, and returns the one to keep.
Settle = Callable[[KeyPath, Any, Any], Any]


def read_merged(path: Path, settle: Settle) -> Table:
    """Return the file's contents without its version, or nothing if there is no file."""
    if not path.exists():
        return {}
    return parse_merged(read_text(path), path, settle)


def parse_merged(text: str, path: Path, settle: Settle) -> Table:
    """Return the contents of this text of the file, without its version."""
    try:
        pieces = parse_pieces(text)
    except ValueError as error:
        raise not_toml(path, text, error) from None
    current = [without_version(piece, path) for piece in pieces.current]
    contents: Table = {}
    for piece in current:
        merge_into(contents, piece, settle)
    for piece in pieces.ancestors:
        with contextlib.suppress(AocError):  # a side has changed that answer since
            merge_into(contents, without_version(piece, path), settle)
    return contents


@contextlib.contextmanager
def editing_merged(path: Path, settle: Settle) -> Iterator[Table]:
    """Yield the file's contents, and write them back with its comments. The caller has the lock."""
    contents = read_merged(path, settle)
    yield contents
    if "format" in contents:
        raise AocError(f"{shown(path)} keeps its version as `format`. Rename that solution.")
    before = read_text(path) if path.exists() else ""
    after = as_file_text(contents, Comments.read(before))
    if after != before:
        rewrite_text(path, after)


def merge_into(table: Table, more: Table, settle: Settle, keys: KeyPath = TOP) -> None:
    """Add `more` to the table. A record is taken whole from one side, which `settle` chooses."""
    for key, theirs in more.items():
        ours = table.setdefault(key, theirs)
        if ours == theirs:
            continue
        inner_keys = (*keys, key)
        if isinstance(ours, dict) and isinstance(theirs, dict) and not is_record(inner_keys):
            merge_into(ours, theirs, settle, inner_keys)
        else:
            table[key] = settle(inner_keys, ours, theirs)


def as_file_text(contents: Table, comments: Comments) -> str:
    """Write the version, the records, and then the comments whose key is gone."""
    head = comments.put_around(("format",), f"format = {FORMAT}")
    body = []
    for keys, line in record_lines(TOP, contents):
        body += comments.put_around(keys, line)
    tail = comments.take_rest()
    paragraphs = ["\n".join(lines) for lines in (head, body, tail) if lines]
    return "\n\n".join(paragraphs) + "\n"


def record_lines(keys: KeyPath, value: Any) -> Iterator[tuple[KeyPath, str]]:
    """Yield a line for each record, sorted so that two machines seldom add at the same place."""
    if isinstance(value, dict) and not is_record(keys):
        for key in sorted(value):
            yield from record_lines((*keys, key), value[key])
    else:
        dotted_key = ".".join(map(toml_key, keys))
        yield keys, f"{dotted_key} = {toml_value(value)}"
