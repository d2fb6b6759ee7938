"""Tells from a path alone how likely a data file is to be a site's real input."""

import posixpath
import re
from typing import Literal

from aocrun.adoption.path_names import PathName, read_name
from aocrun.common.names import EXAMPLE, NO_INPUT, is_named_as_other_data, says_input

LAST_DAY = 25
CACHE_FOLDER = re.compile(r"cache(?=[^/]*/)", re.IGNORECASE)  # where a helper keeps its downloads
PROSE_FOLDER = re.compile(r"(?:^|/)(?:notes?|docs?|write-?ups?|blog|journal)/", re.IGNORECASE)
TOOLS_FOLDER = re.compile(
    r"(?:^|/)(?:node_modules|site-packages|vendor|target|_?build|dist|obj|\.github)/"
)
# Only such a folder makes an example of a long file, since tests often run the real input.
EXAMPLES_FOLDER = re.compile(
    r"(?:^|/)(?:inputs?|data)?[_ .-]?(?:example|sample)s?[_ .-]?(?:inputs?|in|data)?/", re.I
)
DATA_FOLDER = re.compile(r"(?:input|data(?![a-z]))[^/]*/|(?:^|/)in/", re.IGNORECASE)
BARE_NAMES = ("puzzle", "data", "in")
# Whole words, unlike in OWN_WORK, since a title such as "packet_decoder" may hold any letters.
PROJECTS_OWN = re.compile(
    r"(?<![a-z])(?:notes|todo|solutions?|changelog|copying|notice|authors|topcoder"
    r"|package|[a-z]*config|settings|lock|benchmarks?|timings?)(?![a-z])|[a-z]file$",
    re.IGNORECASE,
)
PLAIN_NAME = re.compile(r"(?:inputs?|in|data|puzzle|real|my|aoc|day|d|part|p|[\W\d_])*[ab]?", re.I)
OWN_WORK = re.compile(
    r"sol|code|script|run|main|notes|todo|task|problem|stor(?:y|ies)|part|time|bench|log|file$",
    re.IGNORECASE,
)
# These endings are those of settings and results too, so a day's folder is not enough.
TABLE_ENDINGS = (".json", ".csv", ".tsv")

# Each needs more than the one before it.
Likeness = Literal[
    "sure",  # an input's at any length
    "if long",  # needs a long text
    "possible",  # and a day with no input in its place
    "if used",  # and a source file that seems to use it
]


def likeness(path: str) -> Likeness | None:
    if is_named_as_other_data(posixpath.basename(path)) or EXAMPLES_FOLDER.search(path):
        return None
    if NO_INPUT.search(CACHE_FOLDER.sub("", path)) or TOOLS_FOLDER.search(path):
        return None
    sign = likeness_by_day_or_input(path) or likeness_by_title(path)
    return "if long" if sign == "sure" and EXAMPLE.search(path) else sign


def likeness_by_title(path: str) -> Likeness | None:
    stem, ending = posixpath.splitext(posixpath.basename(path))
    if ending == ".py" or PROSE_FOLDER.search(path) or PROJECTS_OWN.search(stem):
        return None
    return "possible" if stem.lower() in BARE_NAMES or DATA_FOLDER.search(path) else "if used"


def likeness_by_day_or_input(path: str) -> Likeness | None:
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
