"""Finds the value in a printed line, and ranks how much it looks like an answer.

The rules for one line, in order:
1. A picture is its own value.
2. Punctuation at the ends, quotes, a remark in brackets and a value that was wanted are dropped.
3. The value is the single word that ends the line, or that follows its last lead-in (`:`, `=`).
4. Else it is the longest number, unless the line shows a list or the like.
5. A value that the code spells out, as in `print(total, "of 60")`, gives way to a computed one.

The rules for many lines, in order:
1. Progress is no answer. Nor is a trace: a statement that prints more lines than are wanted.
   Nor is fixed text that numbers the bare value below it, as in `print("Result for riddle 1")`.
2. If no value is clear, a last line with a field for each part, such as `7 12`, gives them all.
3. If nothing else is left, the last lines of a trace serve, at the lowest rank.
4. A word that the code spells out, as in `print("here")`, has the lowest rank too.
"""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from aocrun.common.names import LABEL
from aocrun.worker.adopted.lines import OutputLine, is_picture, origin_of

PROGRESS = re.compile(
    r"\W*(?:load(?:ed|ing)|read|pars|debug|start|done|finish|solving|running|process|progress"
    r"|iter|working|checking|trying|warning)",
    re.IGNORECASE,
)
ANNOUNCES = re.compile(r"answer|result|solution|\bans\b", re.IGNORECASE)
NUMBER = re.compile(r"(?<![\w.,-])-?[0-9]+(?:\.0)?(?![\w-]|[.,][0-9])")  # whole, and no word's part
WORD = re.compile(r"[\w,.=+-]*\w[\w,=+-]*")  # also 4,6,3 and 2=-1=0
WANTED = (  # 61, want 60, or 61 != 60 WRONG
    r"(?<=[0-9])[,;]? +(?:but )?(?:want(?:ed)?|should be|correct|vs\.?|[!=]=|#|//)"
    r"[:=]? *-?[0-9]+(?: \D*)?$"
)
ASIDE = re.compile(
    r"(?<=\w) +\([^()]*\)$"  # 7 (25 steps)
    r"|(?<=[0-9]{2}) +\[-?[0-9]+\]$"  # 61 [60]
    rf"|{WANTED}"
    r"|^\([^()]*\)(?=:)"  # (fast): 7
    r"|(?<=:) *['\"](?=\w)"  # the quote before a value
    r"|(?<=\w)['\"]$"  # the quote after it
)
NUMBER_ASIDE = re.compile(r" \(.*[0-9].*\)$")  # attic (number 8)
LEAD_IN = re.compile(r": *|=>? +|(?<=[a-z_)])=|-> *|\b(?:answer|solution|result) (?:is:? )?")

LEADING_PUNCTUATION = re.compile(r"^(?:[\s:=>)\]→*]|-(?![0-9]))+")
COLLECTION = re.compile(r"[\[{].*[, ]|\(.*,|^[\[\]{}]")  # [1, 2], (1, 2), or a row of an array
ROW_OF_NUMBERS = re.compile(r"[(\[]?-?[0-9.]+(?:,?\s+-?[0-9.]+)+[)\]]?")  # 7 12, or (7, 12)
EXACT_FLOAT = re.compile(r"-?[0-9]{1,15}\.0")
NAMED_FIELD = re.compile(r"[A-Za-z_)](?:=|: | = )'?(-?\w+)(?=[',;|]|\s|$)(?! ?[:=])")  # total=7
COORDINATES = re.compile(r"^[(\[]|\b[xy] ?[=:]")  # (7, 12), or x=7

# A value's rank, by how it stands in its line.
ONE_OF_SEVERAL, IN_A_SENTENCE, ALONE, ANNOUNCED = range(4)
MOST_CANDIDATES = 8


class Value(NamedTuple):
    """Holds something printed that may be an answer."""

    text: str
    line: str  # values whose lines have one form are taken for steps of one calculation
    rank: int

    @property
    def is_clear(self) -> bool:
        return self.rank != ONE_OF_SEVERAL

    @property
    def has_words_around(self) -> bool:
        """Tell whether its line is like `7 lines` or `count=7`."""
        return " " in self.line.strip() or f"={self.text}" in self.line

    def demoted(self) -> Value:
        return self._replace(rank=ONE_OF_SEVERAL)


def candidates_in(lines: list[OutputLine], wanted: int) -> list[Value]:
    """Return the values that may be answers, where `wanted` parts still need one."""
    repeats = Counter(map(origin_of, lines))
    lines = without_progress_and_captions(lines)
    untraced = [line for line in lines if not is_trace(line, repeats[origin_of(line)], wanted)]
    values = [value for value in map(candidate_of, untraced) if value is not None]

    if wanted > 1 and untraced and not any(value.is_clear for value in values):
        fields = field_for_each_part(untraced, wanted)
        if fields:
            return fields
    if not values:
        values = [value.demoted() for value in values_of(lines[-wanted:])]
    return values[-MOST_CANDIDATES:]


def is_trace(line: OutputLine, repeats: int, wanted: int) -> bool:
    """Tell whether a line's statement, which printed `repeats` lines, printed too many."""
    if line.site is None:  # two lines of one form may well come from two statements
        return repeats > max(wanted, 2)
    return repeats > wanted


def without_progress_and_captions(lines: list[OutputLine]) -> list[OutputLine]:
    """Return the lines, less those that only tell how far it is, or what comes next."""
    captions = {line for line, below in zip(lines, lines[1:]) if is_caption(line, below)}
    return [line for line in lines if not PROGRESS.match(line.text) and line not in captions]


def candidate_of(line: OutputLine) -> Value | None:
    """Return a line's value, at the lowest rank if it is a fixed word or has a number aside."""
    value = computed_value_of(line)
    if value is None:
        return None
    is_fixed_word = value.text.isalpha() and not without_literals([value.text], line)
    is_unclear = is_fixed_word or NUMBER_ASIDE.search(value.line)
    return value.demoted() if is_unclear else value


def field_for_each_part(lines: list[OutputLine], wanted: int) -> list[Value]:
    """Return the last line's fields, as of `7 12`, if it has a computed one for each part."""
    last = lines[-1]
    fields = fields_of(last.text)
    if len(fields) != wanted or without_literals(fields, last) != fields:
        return []
    is_plain = len(lines) == 1 and not COORDINATES.search(last.text)
    rank = IN_A_SENTENCE if is_plain else ONE_OF_SEVERAL
    return [Value(field, line="0", rank=rank) for field in fields]


def is_caption(line: OutputLine, below: OutputLine) -> bool:
    """Tell whether a line is fixed text with a part's number, and stands over a bare value."""
    if not line.literals or not (WORD.fullmatch(below.text.strip()) or is_picture(below.text)):
        return False
    if NUMBER.findall(line.text) not in (["1"], ["2"], ["3"]):
        return False
    words = words_in(line.text)
    return len(words) > 1 and not without_literals(words, line)


def values_of(lines: list[OutputLine]) -> list[Value]:
    """Return the value of each line that has one."""
    return [value for value in map(computed_value_of, lines) if value is not None]


def computed_value_of(line: OutputLine) -> Value | None:
    """Return a line's value by rule 5. Only a number takes the place of a number."""
    value = value_of(line.text)
    if value is None or without_literals([value.text], line):
        return value
    is_a_number = NUMBER.fullmatch(value.text)
    words = NUMBER.findall(line.text) if is_a_number else words_in(line.text)
    computed = without_literals(words, line)
    if not computed or value.text in computed:
        return value
    longest = max(reversed(computed), key=len)
    value = value._replace(text=longest)
    return value if len(computed) == 1 else value.demoted()


def without_literals(words: list[str], line: OutputLine) -> list[str]:
    """Return these words of a line, less each as often as its statements spell it out."""
    literals = Counter(words_in(LABEL.sub(" ", line.literals)))
    return list((Counter(words) - literals).elements())


def value_of(line: str) -> Value | None:
    """Return the value in a line such as `7`, `The sum is 7.`, `3 + 4 = 7` or `Code: ABC`."""
    if is_picture(line):
        return Value(line, line="picture", rank=ALONE)
    text = LEADING_PUNCTUATION.sub("", line).rstrip(" \t,;|.!*")
    text = ASIDE.sub("", text)
    ending = LEAD_IN.split(text)[-1].strip()
    numbers = NUMBER.findall(text)

    if ANNOUNCES.search(text):
        rank = ANNOUNCED
    elif ending == text and " " not in text:
        rank = ALONE
    else:
        rank = IN_A_SENTENCE

    if is_the_value(ending, text, numbers):
        return Value(ending, line, rank)
    if not numbers or COLLECTION.search(text):
        return None
    if has_other_numbers(text, numbers[0]):
        rank = ONE_OF_SEVERAL
    longest = max(reversed(numbers), key=len)  # of equally long ones, the last
    return Value(longest, line, rank)


def is_the_value(ending: str, text: str, numbers: list[str]) -> bool:
    """Tell whether the ending of a text is one word that the rest only leads up to."""
    if not WORD.fullmatch(ending) or len(fields_of(text)) > 1:
        return False
    if " " not in text:
        return True
    if not numbers or numbers == [ending]:
        return True
    return text.count(":") == 1 or text.count(" = ") == 1


def has_other_numbers(text: str, number: str) -> bool:
    """Tell whether a text has digits outside this number, also within words and fractions."""
    in_number = re.findall("[0-9]+", as_whole(number))
    in_text = re.findall(r"[0-9.]*[0-9]", text)
    return len(in_number) != len(in_text)


def fields_of(text: str) -> list[str]:
    """Return the values of `7 12`, `(7, 12)` or `total=7, product=12`."""
    if ROW_OF_NUMBERS.fullmatch(text):
        return re.findall(r"-?[0-9.]+", text)
    return NAMED_FIELD.findall(text)


def words_in(text: str) -> list[str]:
    """Return the words of a text, without lead-ins and the punctuation around them."""
    pieces = LEAD_IN.sub(" ", text).split()
    words = [piece.strip("()[]{}'\",;:!*|").rstrip(".") for piece in pieces]
    return [word for word in words if re.search(r"\w", word)]


def as_whole(text: str) -> str:
    """Return 7.0 as 7, as far as a float is exact. Any other text stays as it is."""
    if EXACT_FLOAT.fullmatch(text):
        return text.removesuffix(".0")
    return text
