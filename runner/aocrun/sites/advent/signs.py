"""Reads the sentence around a value for signs that the value is an example's answer.

The early years highlight nothing, so there only the words tell an answer from the other values.
"""

import re

from aocrun.sites.advent.passages import Sentence, phrases

NAMES_RESULT = re.compile(
    r"(?i)\b(?:(?:total|minimum|maximum) of|there (?:are|is)"
    r"|answer(?: \w+){0,3}|produces|you get|would be|in all,|in total,) $"
)
NAMES_SETTING = re.compile(r"(?i)\b(?:after(?: a total of)?|the first) $")
SPEAKS_OF_EXAMPLE = phrases("(?:this|the|above) example")
SETS_ASIDE = phrases("however|instead|actual|actually|while")
COUNTED = phrases(r"how (?:many|much) (\w+(?: \w+)?)")
LAST_WORD = re.compile(r"\b\w+ $")
NUMBERED = re.compile(r"\b(?![Aa]fter)(\w+) [0-9]")
LONGER_WORD = re.compile(r"[a-z]{4,}")


def weight_of_signs(sentence: Sentence, question: str) -> int:
    """Return how many signs speak for the value, less any that speaks against it."""
    signs = [
        names_result(sentence),
        speaks_of_example(sentence),
        counts_what_is_asked(sentence, question),
    ]
    return sum(signs) - is_set_aside(sentence) - names_setting(sentence)


def names_result(sentence: Sentence) -> bool:
    return bool(NAMES_RESULT.search(sentence.before))


def speaks_of_example(sentence: Sentence) -> bool:
    return bool(SPEAKS_OF_EXAMPLE.search(sentence.words))


def counts_what_is_asked(sentence: Sentence, question: str) -> bool:
    """Return whether "`5` crates" stands where the question is "How many crates"."""
    counted = COUNTED.search(question)
    unit = " ".join(sentence.after.split()[:2])
    return counted is not None and bool(nouns_in(unit) & nouns_in(counted[1]))


def is_label(sentence: Sentence, question: str) -> bool:
    """Return whether the value names a thing, as in "crate `3`", where a count is asked for."""
    counted = COUNTED.search(question)
    noun = LAST_WORD.search(sentence.before)
    if counted is None or noun is None:
        return False
    things = " ".join([counted[1].split()[0], *NUMBERED.findall(question)])
    return bool(nouns_in(noun[0]) & nouns_in(things))


def names_setting(sentence: Sentence) -> bool:
    return bool(NAMES_SETTING.search(sentence.before))


def is_set_aside(sentence: Sentence) -> bool:
    return bool(SETS_ASIDE.search(sentence.before))


def nouns_in(words: str) -> set[str]:
    """Return the longer words, in the singular."""
    return {word.removesuffix("s") for word in LONGER_WORD.findall(words.lower())}
