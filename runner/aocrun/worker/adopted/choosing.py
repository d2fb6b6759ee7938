"""Shares out values that have no label among the parts.

The rules, in order:
1. A lone value is the first part's, unless the known answers speak for the second.
2. Where part 1 is the only part, it has the first of two values, unless the second ranks higher.
3. Otherwise the parts take, in order, the last of the values that rank highest.
4. Another choice wins if it agrees with more of what the parts returned. It may not take a value
   that a better or similar one follows. That may turn the order round, if each value is then its
   part's. Known answers do neither, or they would hide that two answers have changed places.
5. The choice is doubtful if values are left over or unclear. Unless a known answer bears it out,
   it is also doubtful if they differ in form, or are too few or too many for the file.

`named` is the part in the file's name, if it has one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import combinations

from aocrun.worker.adopted.lines import is_picture, with_numbers_zeroed
from aocrun.worker.adopted.readings import GUESSED, LONE, Reading
from aocrun.worker.adopted.values import Value, as_whole

Choice = dict[int, int]  # by part, the index of its value


def assign(
    values: list[Value],
    parts: list[int],
    known: Mapping[int, str],
    returned: Mapping[int, str],
    named: int | None = None,
) -> dict[int, Reading]:
    """Return the likeliest value for each part, unless what the parts returned shows another."""
    if not values:
        return {}

    def matches(choice: Choice, answers: Mapping[int, str]) -> int:
        return sum(as_whole(values[choice[part]].text) == answers.get(part) for part in choice)

    choices = [likeliest_choice(values, parts, known, named), *possible_choices(values, parts)]
    best = max(choices, key=lambda choice: matches(choice, returned))  # of equals, the first
    if len(values) == len(parts) and matches(best, known) < len(parts):
        backwards = dict(zip(parts, reversed(range(len(values)))))
        if matches(backwards, returned) and matches(backwards, known) == len(parts):
            best = backwards
    doubt = doubt_about(best, values, parts, named, is_borne_out=matches(best, known) > 0)
    return {part: Reading(values[index].text, doubt) for part, index in best.items()}


def likeliest_choice(
    values: list[Value], parts: list[int], known: Mapping[int, str], named: int | None
) -> Choice:
    """Return the choice by rules 1 to 3."""
    if not named and len(values) == 1 and len(parts) > 1:
        return {part_of_lone_value(values[0], parts[0], parts[1], known): 0}
    if not named and len(values) == 2 and parts == [1]:
        # A last day has no second part, so what follows its answer is something else.
        return {1: 0 if values[0].rank >= values[1].rank else 1}

    best = best_ranked(values, len(parts), named)
    if len(best) == 1 and named is not None and named in parts:
        return {named: best[0]}
    return dict(zip(parts, sorted(best)))


def best_ranked(values: list[Value], wanted: int, named: int | None) -> list[int]:
    """Return the indexes of the `wanted` best values, or of one if the rest are unlikely."""
    by_rank = sorted(range(len(values)), key=lambda index: (values[index].rank, index))
    best = by_rank[-wanted:]
    too_few_are_clear = values[best[-1]].is_clear and not values[best[0]].is_clear
    if too_few_are_clear and len(values) > wanted:
        return best[-1:]
    if named == 1 and len(values) > 2:
        return best[-1:]
    return best


def part_of_lone_value(value: Value, first: int, second: int, known: Mapping[int, str]) -> int:
    """Return which of two parts the only printed value belongs to."""
    text = as_whole(value.text)
    if known.get(first) == text:
        return first
    if known.get(second) == text:
        return second
    if first not in known:
        return first
    if second not in known:
        return second
    may_spell_the_second = is_picture(value.text) and known[second].isalpha()
    return second if may_spell_the_second else first


def possible_choices(values: list[Value], parts: list[int]) -> Iterator[Choice]:
    """Yield each choice of final values in the parts' order, those with the most parts first."""
    for size in range(len(parts), 0, -1):
        for some_parts in combinations(parts, size):
            for indexes in combinations(range(len(values)), size):
                if are_final(values, indexes):
                    yield dict(zip(some_parts, indexes))


def are_final(values: list[Value], indexes: tuple[int, ...]) -> bool:
    """Tell whether the values at these indexes are clear, and none was only a step on the way."""
    ends = [*indexes[1:], len(values)]
    for index, end in zip(indexes, ends):
        chosen = values[index]
        if not chosen.is_clear:
            return False
        is_last_chosen = end == len(values)
        for later in values[index + 1 : end]:
            looks_alike = with_numbers_zeroed(later.line) == with_numbers_zeroed(chosen.line)
            if later.rank > chosen.rank or looks_alike:
                return False
            if later.rank == chosen.rank and is_last_chosen:
                return False
    return True


def doubt_about(
    choice: Choice, values: list[Value], parts: list[int], named: int | None, *, is_borne_out: bool
) -> str | None:
    """Return the warning that a choice needs by rule 5, if any."""
    chosen = [values[index] for index in choice.values()]
    if not all(value.is_clear for value in chosen):
        return GUESSED
    if leaves_values_over(choice, values, parts, named):
        return GUESSED
    if is_borne_out:
        return None

    if differ_in_form(chosen):
        return GUESSED
    if named and len(chosen) > 1:
        return GUESSED
    if len(chosen) == 1 and len(parts) > 1 and named in (None, 1):
        return LONE
    return None


def leaves_values_over(
    choice: Choice, values: list[Value], parts: list[int], named: int | None
) -> bool:
    """Tell whether a value was printed that nothing accounts for."""
    # A later part's own file often prints the first part's answer before its own.
    is_later_parts_file = parts == [named] and named != 1
    follows_the_first = is_later_parts_file and len(values) == 2 and choice == {named: 1}
    return len(choice) < len(values) and not follows_the_first


def differ_in_form(values: list[Value]) -> bool:
    """Tell whether some of the values stand in a sentence, and others alone."""
    in_a_sentence = [value.has_words_around for value in values]
    return any(in_a_sentence) and not all(in_a_sentence)
