"""Turns raw output into the lines that a terminal would show, and finds the timings in them."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from aocrun.common.failure_words import COLOUR

NUMPY_NUMBER = r"\bnp\.(?:u?int|float)[0-9]+\((-?[0-9.]+)\)"  # as it is shown in a tuple
DURATION = re.compile(
    # An amount with a unit, perhaps in brackets or after a word that introduces it:
    r"[(\[]?(?:\b(?:took|in|(?:\w+ )?time|elapsed)\b[:=]? *)?(?<![\w.])"
    r"(?:[0-9.]+(?:e-[0-9]+)? ?(?:ns|[µμu]s|ms|(?:milli|micro|nano)s(?:ec\w*)?)"  # 3 ms
    r"|[0-9]+\.[0-9e-]+ ?(?:s|secs?|seconds)"  # 0.3 s
    r"|[0-9]+:[0-9]{2}:[0-9]{2,3}(?:\.[0-9]+)?)"  # 0:00:03.5
    r"\b[)\]]?"
    # Whole seconds count only in brackets, as in (3 s):
    r"|[(\[][0-9]+ ?s[)\]]"
    # After a word for time, a fraction needs no unit, as in `Time taken: 0.3`:
    r"|\b(?:(?:\w+ )?time|took|elapsed|runtime|duration)\b[a-z ]*[:=]? *"
    r"[0-9:]+\.[0-9e-]+(?: ?[a-zµ]+)?",
    re.IGNORECASE,
)
OWN_TIME = re.compile(r"[(\[] *([0-9]+(?:\.[0-9]+)?) ?([nµμum]?)s *[)\]]")  # (183µs)
FINAL_FRACTION = re.compile(r",? +[0-9]+(?:\.[0-9]+(?:e-[0-9]+)?|e-[0-9]+)\s*\Z")
SECONDS_BY_PREFIX = {"n": 1e-9, "µ": 1e-6, "μ": 1e-6, "u": 1e-6, "m": 1e-3, "": 1.0}

LONGEST_SENTENCE = 500
LONGEST_WORD_OR_PICTURE = 10_000
FEWEST_PICTURE_ROWS = 5
MOST_PICTURE_ROWS = 12


class OutputLine(NamedTuple):
    """Holds one printed line, or all the rows of a picture."""

    text: str
    site: Hashable = None  # the statement that printed it, where that is known
    part: int | None = None  # whose function printed it, or whose heading it stands under
    literals: str = ""  # the fixed text of the statements that led to it, where that is known


def as_shown(lines: Iterable[OutputLine]) -> list[OutputLine]:
    """Return the lines that may hold an answer, with the rows of each picture joined into one."""
    shown: list[OutputLine] = []
    rows: list[OutputLine] = []
    # The blank line that is added ends a picture at the very end of the output.
    for raw_line in [*lines, OutputLine("")]:
        line = raw_line._replace(text=with_plain_numbers(visible(raw_line.text)))
        if is_picture_row(line.text):
            rows.append(line)
            continue
        # More rows than a picture of letters has are a map or the like, and are dropped.
        if len(rows) < FEWEST_PICTURE_ROWS:
            shown += rows
        elif len(rows) <= MOST_PICTURE_ROWS:
            picture = "\n".join(row.text for row in rows)
            shown.append(OutputLine(picture, site=len(shown), part=rows[0].part))
        rows = []
        shown.append(line)
    return [line for line in shown if may_hold_an_answer(line.text)]


def split_lines(texts: Iterable[str]) -> list[OutputLine]:
    """Return each line of some prints, with nothing known of where it came from."""
    return [OutputLine(row) for text in texts for row in text.split("\n")]


def visible(text: str) -> str:
    """Return a line without its colours, and without what a carriage return wrote over."""
    plain = COLOUR.sub("", text).rstrip("\r")
    return plain.rpartition("\r")[2]


def with_plain_numbers(text: str) -> str:
    """Return the text with each `np.int64(7)` as 7."""
    return re.sub(NUMPY_NUMBER, r"\1", text) if "np." in text else text


def is_picture_row(text: str) -> bool:
    """Tell whether a line is drawn with one or two characters, and is no answer such as 1001."""
    if len(text) <= 3:
        return False
    if len(text) < 20 and text.isalnum():
        return False
    return len(set(text) - {" "}) in (1, 2)


def is_picture(text: str) -> bool:
    """Tell whether a text from `as_shown` is a picture. No other has several rows."""
    return "\n" in text


def may_hold_an_answer(text: str) -> bool:
    if not text.strip():
        return False
    if is_picture(text) or text.isalnum():
        return len(text) <= LONGEST_WORD_OR_PICTURE
    return len(text) <= LONGEST_SENTENCE


def without_timings(text: str) -> str:
    return DURATION.sub("", text).strip()


def without_bare_time(text: str) -> str:
    """Return a text that is known to end in a time without it, if no word or unit marks it."""
    return text if DURATION.search(text) else FINAL_FRACTION.sub("", text)


def own_time(text: str) -> float | None:
    """Return the seconds that a line such as `7 (183µs)` reports for itself."""
    match = OWN_TIME.search(text)
    if match is None:
        return None
    amount, prefix = match.groups()
    return float(amount) * SECONDS_BY_PREFIX[prefix]


def origin_of(line: OutputLine) -> Hashable:
    """Return what the lines of one statement share: its site if known, and else their form."""
    return with_numbers_zeroed(line.text) if line.site is None else line.site


def with_numbers_zeroed(text: str) -> str:
    """Return the text with every number as 0, so that `step 1` and `step 2` are equal."""
    return re.sub(r"-?[0-9]+", "0", text)
