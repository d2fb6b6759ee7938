"""Tells from a path alone how likely a data file is to be a site's real input."""

import posixpath
import re
from typing import Literal

from aocrun.adoption.path_names import read_name
from aocrun.common.names import is_named_as_other_data, says_input

LAST_DAY = 25
CACHE_FOLDER = re.compile(r"cache(?=[^/]*/)", re.IGNORECASE)  # where a helper keeps its downloads
PROSE_FOLDER = re.compile(r"(?:^|/)(?:notes?|docs?|write-?ups?|blog|journal)/", re.IGNORECASE)
TOOLS_FOLDER = re.compile(
    r"(?:^|/)(?:node_modules|site-packages|vendor|target|_?build|dist|obj|\.github)/"
)
PLAIN_NAME = re.compile(r"(?:inputs?|in|data|puzzle|real|my|aoc|day|d|part|p|[\W\d_])*[ab]?", re.I)
OWN_WORK = re.compile(
    r"sol|code|script|run|main|notes|todo|task|problem|stor(?:y|ies)|part|time|bench|log|file$",
    re.IGNORECASE,
)
# These endings are those of settings and results too, so a day's folder is not enough.
TABLE_ENDINGS = (".json", ".csv", ".tsv")

Likeness = Literal["named", "placed"]


def likeness(path: str) -> Likeness | None:
    """Say whether the file is named as an input, is only placed with a day, or is neither."""
    if is_named_as_other_data(CACHE_FOLDER.sub("", path)) or TOOLS_FOLDER.search(path):
        return None
    name = read_name(path)
    has_day = 0 < (name.day or 0) <= LAST_DAY
    stem, ending = posixpath.splitext(posixpath.basename(path))
    if says_input(stem) or (says_input(path) and has_day):
        return "named"
    if ending == ".py":  # day1.py is a solution, even while it holds nothing but its input
        return "named" if has_day and "data" in path.lower() else None
    # Everybody Codes calls its inputs notes.
    if not has_day or (PROSE_FOLDER.search(path) and not name.site):
        return None
    if PLAIN_NAME.fullmatch(stem):
        return "placed" if ending in TABLE_ENDINGS else "named"
    return None if ending in TABLE_ENDINGS or OWN_WORK.search(stem) else "placed"
