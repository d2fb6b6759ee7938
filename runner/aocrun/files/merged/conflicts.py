"""Parses a file that may hold git's conflict markers into pieces, each of which is valid TOML.

Each line that stands alone is a piece. What is left are the tables that 1.0 and 1.1 wrote, and the
first of these rules that fits reads them:

1. Valid TOML is one piece.
2. If every conflict is whole, each side is read by these same rules.
3. If a marker has cut a table from its header, nobody can tell whose keys follow: an error.
4. Other markers are dropped, and the rest is read by these same rules.
5. With no marker, each table is a piece, since a merge can leave one table in two places.
"""

import contextlib
import re
from typing import NamedTuple

from aocrun.files.formats import parse_toml
from aocrun.files.merged.lines import (
    ANCESTOR,
    END,
    MARKER,
    OURS,
    THEIRS,
    Table,
    marker_of,
    stands_alone,
)

BLANK_OR_COMMENT_LINES = r"(?>(?:[ \t]*(?:#.*)?\n)*)"
MARKER_BEFORE_A_KEY = rf"{MARKER}\n{BLANK_OR_COMMENT_LINES}[ \t]*[\w\"']"
DEEPEST_NESTING = 8


class Pieces(NamedTuple):
    current: list[Table]
    # The lines that git shows as the ancestor's. A later merge may have put a new one among them.
    ancestors: list[Table]


def parse_pieces(text: str) -> Pieces:
    """Parse the text, or raise a ValueError that names the line at fault."""
    if not mixes_tables_and_lines(text):
        with contextlib.suppress(ValueError):
            return Pieces(current=[parse_toml(text)], ancestors=[])

    pieces = Pieces(current=[], ancestors=[])
    other_lines = text.split("\n")
    last_marker = None
    for number, line in enumerate(other_lines):
        last_marker = marker_of(line) or last_marker
        if not stands_alone(line):
            continue
        try:
            piece = parse_toml(line)
        except ValueError:
            continue  # it stays among the other lines, for an error with its number
        if last_marker == ANCESTOR:
            pieces.ancestors.append(piece)
        else:
            pieces.current.append(piece)
        other_lines[number] = ""
    pieces.current.extend(parse_tables("\n".join(other_lines)))
    return pieces


def mixes_tables_and_lines(text: str) -> bool:
    """Say whether both layouts are there. TOML would then read a line as part of a table."""
    has_header = re.search(r"(?m)^[ \t]*\[", text)
    return bool(has_header and re.search(r"\.part\d *=", text))


def parse_tables(text: str) -> list[Table]:
    """Apply the five rules of this module's header."""
    try:
        return [parse_toml(text)]
    except ValueError as error:
        first_error = error

    if has_only_whole_conflicts(text):
        return parse_tables(one_side(text, OURS)) + parse_tables(one_side(text, THEIRS))
    if cut := re.search(MARKER_BEFORE_A_KEY, text):
        line_number = text.count("\n", 0, cut.start()) + 1
        raise ValueError(f"git's markers overlap, in the table at line {line_number}")
    if re.search(MARKER, text):
        return parse_tables(re.sub(MARKER, "", text))
    try:
        return [parse_toml(table) for table in re.split(r"(?m)^(?=\[)", text)]
    except ValueError:
        raise first_error from None


def has_only_whole_conflicts(text: str) -> bool:
    """Say whether there are markers, and they all pair up as brackets do."""
    markers = "".join(marker[0] for marker in re.findall(MARKER, text))
    if not markers:
        return False
    for _ in range(DEEPEST_NESTING):  # a conflict that was committed can lie inside a later one
        markers = re.sub(r"<\|?=>", "", markers)
    return not markers


def one_side(text: str, side: str) -> str:
    """Keep one side of the outermost conflicts. Lines keep their numbers, for error messages."""
    kept = []
    section = END  # the outermost conflict's latest marker
    depth = 0
    for line in text.split("\n"):
        marker = marker_of(line)
        if marker == OURS:
            depth += 1
        if marker and depth == 1:
            section = marker
            kept.append("")
        elif section in (side, END):
            kept.append(line)
        else:
            kept.append("")
        if marker == END:
            depth -= 1
    return "\n".join(kept)
