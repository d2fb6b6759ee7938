"""Tells from a path alone how likely a data file is to be a site's real input."""

import posixpath
import re
from typing import Literal

from aocrun.adoption.path_names import PathName, read_name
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

# A "sure" path is an input's at any length. A "possible" one needs a long text, and a vacant place.
Likeness = Literal["sure", "possible"]


def likeness(path: str) -> Likeness | None:
    if is_named_as_other_data(CACHE_FOLDER.sub("", path)) or TOOLS_FOLDER.search(path):
        return None
    name = read_name(path)
    stem, ending = posixpath.splitext(posixpath.basename(path))
    has_day = 0 < (name.day or 0) <= LAST_DAY
    if has_day and "input" in path.lower():
        return "sure"
    if not says_input(stem) and not (has_day and may_be_a_days_input(name, stem, ending)):
        return None
    is_plain = PLAIN_NAME.fullmatch(stem) and ending not in TABLE_ENDINGS
    return "sure" if is_plain else "possible"


def may_be_a_days_input(name: PathName, stem: str, ending: str) -> bool:
    """Judge a path that gives a day, but does not say "input"."""
    if ending == ".py":  # day1.py is a solution, even while it holds nothing but its input
        return "data" in name.path.lower()
    if ending == ".in":
        return True
    # Everybody Codes calls its inputs notes.
    if PROSE_FOLDER.search(name.path) and not name.site:
        return False
    if PLAIN_NAME.fullmatch(stem):
        return True
    return ending not in TABLE_ENDINGS and not OWN_WORK.search(stem)
