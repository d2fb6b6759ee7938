"""Infers a part's example from how puzzle pages are written, knowing no particular puzzle.

The answer is the likeliest value (see `values.py`) that is not in a list of examples. In part 2,
one that does not stand out must follow a block or the mention of an example. The input is, in this
order:

1. The example that the answer's paragraph names, such as "the larger example".
2. The last block before the answer that is introduced as a new example, or repeats one of part 1's.
   Part 2 starts with part 1's input, and goes back to it where the text recalls it.
3. The code in a sentence such as "Suppose the label is ..." (see `supposed.py`).
4. The first block.
5. A list of sentences or of numbers that is supposed so.

A list of one-line examples (see `lists.py`) gives both the input and the answer instead, unless
the answer outranks it (see `outranks_lists`). An item with part 1's input is never outranked. If
the answer is that of the whole list, and there is no other input, the items are the input's lines.

A wrong example fails a right solution, so there is none where the likeliest value only ends an
emphasised rule, comes before every input, or is a label where a count is asked for.
"""

from collections.abc import Sequence
from typing import NamedTuple

import bs4

from aocrun.core.answers import as_expected
from aocrun.core.model import PAGE_SOURCE, Example
from aocrun.sites.advent.lists import (
    ListedExample,
    choose_listed,
    codes_of,
    counted_example,
    listed_examples,
    lists_in,
)
from aocrun.sites.advent.passages import Passage, first_stage, last_sentence, passages_of, phrases
from aocrun.sites.advent.supposed import supposed_inputs, supposed_lists, supposed_numbers
from aocrun.sites.advent.values import (
    PageValue,
    all_values,
    only_labels,
    product_of_factors,
    ranked_values,
)

RECALLS = phrases(
    r"same (?:\w+ ){0,3}(?:as|from) (?:above|before|earlier)|same example"
    r"|(?:original|earlier) example|example from (?:before|earlier|part)"
)
ANNOUNCES_EXAMPLES = phrases("here are (?:some|a few) examples?")
REFERS_TO_EXAMPLE = phrases("(?<!for )examples?")
TOTALS_LIST = phrases("above, the (?:total|sum)")
NAMES_EXAMPLE = phrases("(first|original|larger|smaller) example")


class Guess(NamedTuple):
    example: Example
    is_paired: bool  # one item of a list has both, so the answer fits no other input


def guess(articles: Sequence[bs4.Tag], part: int) -> Guess | None:
    """Return the likeliest example for an unlocked part, if the page seems to have one."""
    passages = passages_of(articles[part - 1])
    values = ranked_values(passages)
    part1_input = input_of_part_one(articles) if part == 2 else None
    listed = listed_examples(passages, values)

    listed_places = {example.answer.passage.place for example in listed}
    unlisted = [value for value in values if value.passage.place not in listed_places]
    answer = choose_answer(unlisted, passages, part1_has_input=bool(part1_input))
    text = input_for(answer, passages, articles[:part], part1_input) if answer else None

    lines = totalled_lines(answer, passages, listed) if answer and listed else None
    if answer and lines and text in (None, lines):
        return guess_of(lines, answer, part, is_paired=True)
    has_rival = answer is not None and outranks_lists(answer, listed, has_input=bool(text))
    from_list = listed_instead(passages, listed, part1_input, has_rival)
    if from_list in listed and goes_through_lines(listed, part1_input):
        return None
    if from_list:
        return guess_of(from_list.text, from_list.answer, part, is_paired=True)
    return guess_from_prose(answer, text, passages, part) if answer else None


def input_for(
    answer: PageValue, passages: list[Passage], articles: Sequence[bs4.Tag], part1_input: str | None
) -> str | None:
    """Return the input by rules 1 and 2. The last of the articles is the answer's."""
    part1_blocks = new_example_texts(passages_of(articles[0])) if len(articles) == 2 else []
    named = named_input(answer, articles)
    return named or current_input(answer, passages, part1_input, part1_blocks)


def guess_from_prose(
    answer: PageValue, text: str | None, passages: list[Passage], part: int
) -> Guess | None:
    """Return the example of an answer that is in no list, with its input if that is known."""
    if states_a_rule(answer) or only_labels(answer, passages):
        return None
    next_place = answer.passage.place + 1  # the answer's sentence may announce a block
    text = text or fallback_input(passages[: next_place + 1], later=passages[next_place:])
    if not text:
        return None
    answer = product_of_factors(answer, passages) or answer
    return guess_of(text, answer, part, is_paired=is_caption(answer.passage))


def outranks_lists(answer: PageValue, listed: list[ListedExample], *, has_input: bool) -> bool:
    """Return whether the answer is likelier than any in a list.

    A list that the answer follows tends to show the steps that lead to it.
    """
    if has_input and answer.highlighted:
        return True
    if not listed or answer.passage.place < listed[-1].answer.passage.place:
        return False
    return has_input or bool(REFERS_TO_EXAMPLE.search(answer.passage.words))


def goes_through_lines(listed: list[ListedExample], text: str | None) -> bool:
    """Return whether the items are the lines of one input, so that each is only a step."""
    return len(listed) > 1 and "\n".join(example.text for example in listed) == text


def listed_instead(
    passages: list[Passage], listed: list[ListedExample], part1_input: str | None, has_rival: bool
) -> ListedExample | None:
    """Return the example that a list gives. A rival yields only to part 1's input."""
    if has_rival:
        return next((example for example in listed if example.text == part1_input), None)
    if counted := counted_example(passages, part1_input):
        return counted
    return choose_listed(listed, part1_input) if listed else None


def guess_of(text: str, answer: PageValue, part: int, *, is_paired: bool) -> Guess:
    example = Example(text, {part: as_expected(answer.text)}, source=PAGE_SOURCE, guessed=True)
    return Guess(example, is_paired)


def is_caption(passage: Passage) -> bool:
    """Return whether the passage shares an item of a list with a block."""
    item = passage.tag.find_parent("li")
    return item is not None and item.pre is not None


def states_a_rule(value: PageValue) -> bool:
    return value.ends_phrase and "example" not in value.passage.words


def totalled_lines(
    answer: PageValue, passages: list[Passage], listed: list[ListedExample]
) -> str | None:
    """Return the items of the last list as lines, if the answer is that of them all.

    Then it is said to be their total, or it repeats where the last item ends.
    """
    before = passages[: answer.passage.place]
    lists = lists_in(before)
    if not lists or block_texts(before):
        return None
    last = listed[-1].answer
    repeats_last = last.passage is before[-1] and last.text == answer.text and len(listed) > 1
    if not repeats_last and not TOTALS_LIST.search(answer.passage.words):
        return None
    return "\n".join(codes_of(lists[-1]))


def candidate_inputs(article: bs4.Tag) -> list[str]:
    """Return whatever could be an input, the likelier first."""
    passages = passages_of(article)
    blocks = block_texts(passages)
    stages = [first_stage(block) for block in blocks]
    return [
        *new_example_texts(passages),
        *(example.text for example in listed_examples(passages, ranked_values(passages))),
        *supposed_numbers(passages),
        *supposed_inputs(passages),
        *blocks,
        *supposed_lists(passages),
        *(stage for stage in stages if stage),
    ]


def candidate_answers(article: bs4.Tag) -> list[str]:
    """Return whatever could be an answer, the likelier first."""
    passages = passages_of(article)
    last_to_first = list(all_values(passages))[::-1]
    return [value.text for value in ranked_values(passages) + last_to_first]


def input_of_part_one(articles: Sequence[bs4.Tag]) -> str | None:
    if first := guess(articles, 1):
        return first.example.text
    candidates = candidate_inputs(articles[0])
    return candidates[0] if candidates else None


def choose_answer(
    values: list[PageValue], passages: list[Passage], *, part1_has_input: bool
) -> PageValue | None:
    """Return the likeliest of the ranked values, if it can be an example's answer."""
    if not values:
        return None
    likeliest = values[0]
    if not part1_has_input or likeliest.stands_out or "example" in likeliest.passage.words:
        return likeliest
    # Many second parts have no example, only numbers in their rules.
    return likeliest if follows_example(likeliest, passages) else None


def follows_example(value: PageValue, passages: list[Passage]) -> bool:
    so_far = passages[: value.passage.place + 1]
    return any(passage.is_block or REFERS_TO_EXAMPLE.search(passage.words) for passage in so_far)


def named_input(answer: PageValue, articles: Sequence[bs4.Tag]) -> str | None:
    """Return the input that the answer's paragraph calls by a name."""
    names = NAMES_EXAMPLE.findall(answer.passage.words)
    if not names:
        return None
    examples: list[str] = []
    for article in articles:
        examples += new_example_texts(passages_of(article))
    if not examples:
        return None
    name = names[-1].lower()
    if name == "larger":
        return max(examples, key=len)
    if name == "smaller":
        return min(examples, key=len)
    return examples[0]


def current_input(
    answer: PageValue, passages: list[Passage], part1_input: str | None, part1_blocks: list[str]
) -> str | None:
    """Return the input that is under discussion where the answer is given."""
    last_place = answer.passage.place
    if answer.text in last_sentence(answer.passage.words):
        last_place += 1  # that sentence may announce the next block
    current = part1_input
    for passage in passages[: last_place + 1]:
        if passage.is_new_example:
            if not current or not only_illustrates(passage, current):
                current = passage.text
        elif passage.is_block and passage.text in part1_blocks:
            current = passage.text
        elif part1_input and RECALLS.search(passage.words):
            current = part1_input
    return current


def only_illustrates(block: Passage, example: str) -> bool:
    """Return whether a block only quotes or marks up an example, though introduced like one."""
    if block.text in example:
        return True
    if "example" in block.lead or block.tag.find_parent("li"):
        return False
    return block.tag.em is not None


def fallback_input(passages: list[Passage], later: list[Passage]) -> str | None:
    """Return an input that is not introduced as an example, unless the examples are yet to come."""
    if any(ANNOUNCES_EXAMPLES.search(passage.words) for passage in later):
        return None
    texts = [
        *supposed_inputs(passages),
        *block_texts(passages),
        *supposed_lists(passages),
        *supposed_numbers(passages),
    ]
    return texts[0] if texts else None


def new_example_texts(passages: list[Passage]) -> list[str]:
    return [passage.text for passage in passages if passage.is_new_example]


def block_texts(passages: list[Passage]) -> list[str]:
    return [passage.text for passage in passages if passage.is_block and passage.words]
