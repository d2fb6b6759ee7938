"""Finds the number that an example has in place of the real puzzle's, as 6 steps for 64 steps.

A number is similar to the real one if it has some of the same words around it. The first of
these rules that applies decides:

1. A similar number in the sentence that gives the example's answer is the example's.
2. So is any other similar number, unless the page goes on from it to the real number before it
   gives the answer. Then the example uses the real number too.
3. If the page has the real number before the answer, it does not say.
4. Otherwise only the question has the real number, and the example stopped "after" a smaller one.
"""

import re
from typing import NamedTuple

SPELLED = (
    "zero one two three four five six seven eight nine ten eleven twelve "
    "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
)
IN_DIGITS = {word: str(number) for number, word in enumerate(SPELLED.split())}
IN_DIGITS["one million"] = "1000000"
WORD = re.compile(
    r"one million"
    r"|-?[0-9]+(?:,[0-9]{3})*"  # a number, perhaps as 1,000
    r"|\w+"
    r"|[=.?]"
)
NEAR = (-2, 0), (-1, 0), (1, 2), (1, 3)  # slices: one word or two, before a number or after it
SAYS_LITTLE = {"the", "a", "an", "of", "and", "is", "to", "in", "or", ".", "?"}
SENTENCE_ENDS = (".", "?")
FROM_ZERO = (["0", "to"], ["0", "through"])

Context = set[tuple[object, ...]]  # telling phrases, each after its offset from the number


class Mention(NamedTuple):
    """A number in a page's prose."""

    value: int
    place: int  # among the words
    sentence: int
    before: list[str]  # the three words before it
    context: Context


def analogue(default: int, prose: str, answer: str) -> int | None:
    """Return the value that the example with this answer has in place of the real puzzle's.

    It is the default itself if the example uses that too, and None if the page does not say.
    """
    words = prose_words(prose)
    answer_place = last_place(prose_words(answer), words)
    if answer_place is None:
        return None
    answer_sentence = sum(word in SENTENCE_ENDS for word in words[:answer_place])

    numbers = mentions_in(words)
    if any(number.value == default for number in numbers):
        return counterpart(default, numbers, answer_place, answer_sentence)

    # "0 to 70" is how a page gives a size of 71.
    range_ends = [number for number in numbers if number.before[-2:] in FROM_ZERO]
    if not any(number.value == default - 1 for number in range_ends):
        return None
    highest = counterpart(default - 1, range_ends, answer_place, answer_sentence)
    return None if highest is None else highest + 1


def counterpart(
    real_value: int, numbers: list[Mention], answer_place: int, answer_sentence: int
) -> int | None:
    """Return the example's number for the real one, by the rules at the top of this file."""
    real_mentions = [number for number in numbers if number.value == real_value]
    similar = similar_numbers(real_mentions, numbers, answer_place)

    # Rule 1.
    beside_answer = [number for number in similar if number.sentence == answer_sentence]
    if beside_answer:
        return beside_answer[0].value

    # Rule 2.
    others = [number for number in similar if number.value != real_value]
    if others:
        best = others[0]
        if any(best.place < mention.place < answer_place for mention in real_mentions):
            return real_value
        return best.value

    # Rule 3.
    if any(mention.place < answer_place for mention in real_mentions):
        return None

    # Rule 4.
    return smaller_stop(real_value, numbers, answer_place)


def similar_numbers(
    real_mentions: list[Mention], numbers: list[Mention], answer_place: int
) -> list[Mention]:
    """Return those with some of the real number's words around them, the likeliest first."""
    real_context: Context = set()
    for mention in real_mentions:
        real_context |= mention.context
    similar = [
        number
        for number in numbers
        if number.context & real_context and number.place != answer_place
    ]

    def likelihood(number: Mention) -> tuple[int, bool, int]:
        shared_phrases = len(number.context & real_context)
        is_before_answer = number.place < answer_place
        distance = abs(number.place - answer_place)
        return shared_phrases, is_before_answer, -distance

    return sorted(similar, key=likelihood, reverse=True)


def smaller_stop(real_value: int, numbers: list[Mention], answer_place: int) -> int | None:
    """Return the last number that the example stopped "after", if it is below the real one."""
    earlier = [number for number in numbers if number.place < answer_place]
    stops = [number for number in earlier if "after" in number.before]
    if stops and stops[-1].value < real_value:
        return stops[-1].value
    return None


def prose_words(prose: str) -> list[str]:
    """Return the words in lower case, with every number in plain digits."""
    return [IN_DIGITS.get(word, word.replace(",", "")) for word in WORD.findall(prose.lower())]


def mentions_in(words: list[str]) -> list[Mention]:
    mentions = []
    sentence = 0
    for place, word in enumerate(words):
        if word in SENTENCE_ENDS:
            sentence += 1
        elif re.fullmatch(r"-?[0-9]{1,18}", word):
            before = words[max(place - 3, 0) : place]
            mentions.append(Mention(int(word), place, sentence, before, context_at(place, words)))
    return mentions


def context_at(place: int, words: list[str]) -> Context:
    context: Context = set()
    for start, end in NEAR:
        phrase = words[place + start : place + end]
        if set(phrase) - SAYS_LITTLE:
            context.add((start, *phrase))
    return context


def last_place(phrase: list[str], words: list[str]) -> int | None:
    for place in reversed(range(len(words))):
        if words[place : place + len(phrase)] == phrase:
            return place
    return None
