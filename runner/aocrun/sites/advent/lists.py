"""Reads the lists in which a page gives examples of one line, as "`X` results in `N`".

A list holds examples if it is introduced so, or if every item opens with an input and has an
answer. An item's input is its first code. Its answer is its likeliest value that is not in an
aside. Where the question asks how many are valid, say, "`X` is valid" has the answer 1.

These lists hold no examples:

1. One that comes before a new example block, since it only explains the notation.
2. One in which each item's answer is the next item's input, since it shows steps.
3. One whose items all have the same code, since that is a name.
"""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from aocrun.core.likeness import alike
from aocrun.sites.advent.passages import Passage, has_word, phrases, without_asides
from aocrun.sites.advent.values import PageValue, closing_question
from aocrun.sites.markup import words_of

LISTS_EXAMPLES = phrases("examples|for example(?=[^.]*:$)|here (?:are|is)")
LEAD_END = 400  # characters; what a long paragraph says earlier is not about its list
ASKS_HOW_MANY_ARE = phrases(r"how many \w+ are (\w+)")


class ListedExample(NamedTuple):
    """An example of one line, as an item of a list: an input first, and its answer further on."""

    text: str
    answer: PageValue


def lists_in(passages: list[Passage]) -> list[list[Passage]]:
    """Return the items of each list, in the page's order."""
    runs = groupby(passages, key=lambda passage: passage.tag.name)
    return [list(items) for name, items in runs if name == "li"]


def listed_examples(passages: list[Passage], ranked: list[PageValue]) -> list[ListedExample]:
    """Return the examples of every list that holds some, in the page's order."""
    examples = []
    for items in lists_in(passages):
        found = [example for item in items if (example := example_in(item, ranked))]
        is_introduced = LISTS_EXAMPLES.search(items[0].lead[-LEAD_END:])
        if not is_introduced and not has_only_examples(items, found):
            continue
        if not only_explains(found, passages[items[-1].place :]):
            examples += found
    return examples


def has_only_examples(items: list[Passage], found: list[ListedExample]) -> bool:
    """Return whether every item of a list opens with an input and has an answer."""
    if len(found) < len(items):
        return False
    return all(example.answer.passage.words.startswith(example.text) for example in found)


def codes_of(items: list[Passage]) -> list[str]:
    """Return the first code of each item that has one."""
    return [item.tag.code.get_text() for item in items if item.tag.code]


def example_in(item: Passage, ranked: list[PageValue]) -> ListedExample | None:
    code = item.tag.code
    if code is None or not words_of(code):
        return None
    claim = without_asides(item.words.partition(words_of(code))[2])
    if only_enumerates(claim):
        return None
    values = [value for value in ranked if value.passage is item]
    answers = [value for value in values if value.highlighted or has_word(claim, value.text)]
    if not answers or answers[0].text == words_of(code):
        return None
    return ListedExample(code.get_text(), answers[0])


def only_enumerates(claim: str) -> bool:
    """Return whether an item only goes on to name more things, as "`3` and `4`" does."""
    return set(re.findall("[a-z]+", claim)) == {"and"}


def only_explains(examples: list[ListedExample], later: list[Passage]) -> bool:
    """Return whether a list is of one of the three kinds above."""
    if any(passage.is_new_example for passage in later):
        return True
    if len(examples) < 2:
        return False
    if all(first.answer.text == second.text for first, second in pairwise(examples)):
        return True
    return all(example.text == examples[0].text for example in examples)


def choose_listed(listed: list[ListedExample], part1_input: str | None) -> ListedExample:
    """Return the item that has part 1's input, or else the last list's first that is like it."""
    for example in listed:
        if example.text == part1_input:
            return example
    # An earlier list tends to walk through the steps of one example.
    last_lead = listed[-1].answer.passage.lead
    last_list = [example for example in listed if example.answer.passage.lead == last_lead]
    text = alike([example.text for example in last_list], part1_input or "")[0]
    return next(example for example in last_list if example.text == text)


def counted_example(passages: list[Passage], part1_input: str | None) -> ListedExample | None:
    """Return an example from a list that says which lines are what the question counts."""
    question = closing_question(passages).passage
    asked = ASKS_HOW_MANY_ARE.search(question.words) if question else None
    if not asked:
        return None
    for items in reversed(lists_in(passages)):
        counted = [item for item in items if is_said_to_be(item, asked[1])]
        if not counted:
            continue
        if "\n".join(codes_of(items)) == part1_input:
            text = part1_input
            number = len(counted)
        else:
            text = codes_of(counted)[0]
            number = 1
        answer = PageValue(str(number), highlighted=False, in_phrase=False, passage=counted[0])
        return ListedExample(text, answer)
    return None


def is_said_to_be(item: Passage, verdict: str) -> bool:
    code = item.tag.code
    return code is not None and has_word(item.words, f"{words_of(code)} is {verdict}")
