"""Decides which answers an adopted file gave for the job's input. It reads and runs nothing.

The rules, in order:
1. Calls and prints for an example are dropped. Of the rest, the surest count (`events`).
2. A part's answer is what it returned, unless the file works on that before it prints it, or shows
   another value under the part's label. Where label and function disagree, it is doubtful.
   A value that is never shown gives way, with a doubt, to one that the part prints itself.
3. Otherwise it is read from the prints, by the rules of `prints` and `later_prints`.
4. If nothing was printed either, it is what the part returned last, with a doubt.
5. An answer that is not the known one is doubtful if it may be another file's, or is odd.
6. So is a bare value that no function returned, if it was printed before its part's function ran.
7. So is one of several bare values shown from one function, until that part's answer is known.
"""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping, Sequence

from aocrun.common.names import EXAMPLE, NO_INPUT
from aocrun.common.programs import Outline
from aocrun.common.protocol import Done
from aocrun.worker.adopted.events import (
    AFTER_ANOTHER_FILE,
    AFTER_THE_INPUT,
    FOR_AN_EXAMPLE,
    Events,
    SeenCall,
    SeenPrint,
    literals_at,
    may_be_for_the_input,
    real_calls,
    sureness,
    sureness_levels,
)
from aocrun.worker.adopted.later_prints import READ_TOO, sort_prints, weighed
from aocrun.worker.adopted.lines import OutputLine, split_lines, without_bare_time
from aocrun.worker.adopted.picks import holds_value
from aocrun.worker.adopted.prints import (
    answers_in,
    computed_values,
    labelled_otherwise,
    with_lone_answer_as_first,
)
from aocrun.worker.adopted.readings import (
    GUESSED,
    IF_RIGHT,
    IN_A_ROW,
    NO_READING,
    Reading,
    as_done,
    normalized,
)
from aocrun.worker.solution.answers import as_answer
from aocrun.worker.solution.failure import ContractError

MOST_ROWS_OF_A_SHORT_PRINT = 5
UNLIKELY = (
    f"An answer is seldom 0, or the same as another part's. Is this part finished? {IF_RIGHT}"
)
NOT_PRINTED = (
    "This is what the part returned last; the file does not print it as it is. "
    "Have the file print the answer."
)
NOT_FROM_ITS_FUNCTION = (
    "The file printed this without a label, and before any call of this part's function. "
    "Have it print what that function returns, or put the part's label before the answer. "
    f"{IF_RIGHT}"
)
NEVER_SHOWN = (
    "This part's function printed this, but returned {value}, which the file never shows. If that "
    "is the answer, have the file print it. If this is, record it, with `aoc fetch` or "
    "`aoc answer`."
)
ONE_OF_SEVERAL = (
    "One function returned several values, and this one has no label. Put each part's "
    f"label before its answer, or take out the calls that only try the function. {IF_RIGHT}"
)
DISAGREES = (
    "The file shows this as part {part}, but {fact}. Print each part's own value under its label."
)


def interpret(events: Events, outline: Outline, known: Mapping[int, str]) -> dict[int, Done]:
    """Return the reply of each part that the run has answered."""
    unshown = values_never_shown(events, outline, known)
    events = events._replace(calls=as_not_shown(events.calls, unshown))
    calls = {part: real_calls(events, outline, part) for part in outline["parts"]}
    returned = {part: text for part in calls if (text := text_returned(calls[part]))}
    printed = read_prints(events, outline, known, returned)
    if is_first_part_worked_on(calls, printed, known):
        printed = {1: printed[2]}

    replies = replies_of_parts(events, outline, known, calls, returned, printed)
    texts = texts_by_part(replies)
    for part, text in texts.items():
        if text == known.get(part):
            continue
        reply = replies[part]
        if part in unshown and text != unshown[part]:
            reply["warnings"] = [NEVER_SHOWN.format(value=unshown[part])]
        elif not reply.get("warnings"):
            returned_by = calls[part][-1] if part in returned else None
            reading = printed.get(part, NO_READING)
            reply["warnings"] = doubts_about_answer(
                events, outline, part, texts, returned_by, reading
            ) or doubts_about_several_values(events, reading, calls, texts, known)
    return replies


def doubts_about_several_values(
    events: Events,
    printed: Reading,
    calls: dict[int, list[SeenCall]],
    texts: dict[int, str],
    known: Mapping[int, str],
) -> list[str]:
    """Return the doubt of rule 7. One call may be a trial on a slice, or else the next part's."""
    if printed.labelled:
        return []
    output = "".join(seen.text for seen in events.prints)
    for part, own_calls in calls.items():
        returned = (text_returned([call]) for call in own_calls)
        values = {value for value in returned if value and value in output}  # a silent test is none
        is_borne_out = part in texts and texts[part] == known.get(part)
        if len(values) > 1 and printed.text in values and not is_borne_out:
            return [ONE_OF_SEVERAL]
    return []


def as_not_shown(calls: Sequence[SeenCall], parts: Collection[int]) -> list[SeenCall]:
    """Return the calls, with those of `parts` marked so that a print outweighs their value."""
    return [call._replace(shown_as_is=False) if call.part in parts else call for call in calls]


def replies_of_parts(
    events: Events,
    outline: Outline,
    known: Mapping[int, str],
    calls: dict[int, list[SeenCall]],
    returned: dict[int, str],
    printed: dict[int, Reading],
) -> dict[int, Done]:
    """Return the replies by rules 2 to 4. Where label and function disagree, the label counts."""
    facts = disagreements(events, outline, calls, returned, printed)
    replies = {}
    for part, own_calls in calls.items():
        reading = printed.get(part, NO_READING)
        if part in facts:
            own_calls = as_not_shown(own_calls, [part])
            doubt = DISAGREES.format(part=part, fact=facts[part])
            reading = normalized(reading._replace(doubt=doubt), known.get(part))
        reply = reply_of(own_calls, returned.get(part), reading, events.seconds)
        if reply:
            replies[part] = reply
    return replies


def doubts_about_answer(
    events: Events,
    outline: Outline,
    part: int,
    texts: dict[int, str],
    returned_by: SeenCall | None,
    printed: Reading,
) -> list[str]:
    """Return the first doubt of rules 5 and 6 about a part's answer. `texts` has every part's."""
    text = texts[part]
    was_given_the_input = returned_by is not None and returned_by.moment.given
    if not was_given_the_input:
        is_labelled = returned_by is not None or printed.labelled
        if doubts := doubts_about_other_files(events, outline, is_labelled=is_labelled):
            return doubts
    if is_odd(text, list(texts.values()), events):
        return [UNLIKELY]
    is_bare = text == printed.text and not printed.labelled
    if is_bare and precedes_its_function(text, part, events, outline):
        return [NOT_FROM_ITS_FUNCTION]
    return []


def values_never_shown(
    events: Events, outline: Outline, known: Mapping[int, str]
) -> dict[int, str]:
    """Return by part what was returned and never printed, where the part printed another value."""
    unshown = {}
    for part in outline["parts"]:
        calls = real_calls(events, outline, part)
        if not calls or not all(call.shown_as_is and call.is_only_kept for call in calls):
            continue
        text = text_returned(calls)
        if not text or text == known.get(part):
            continue
        if any(holds_value(seen.text, text) for seen in events.prints):
            continue
        own_prints = [seen for seen in events.prints if seen.number in calls[-1].prints]
        if computed_values([row for seen in own_prints for row in rows_of(seen, outline, part)]):
            unshown[part] = text
    return unshown


def precedes_its_function(text: str, part: int, events: Events, outline: Outline) -> bool:
    """Tell whether no function returned a value, and its part's had not run when it was printed."""
    if any(text_returned([call]) == text for call in events.calls):
        return False
    calls = real_calls(events, outline, part)
    if not calls:
        return part in outline["calling"]["passed_over"]
    numbers = [seen.number for seen in events.prints if holds_value(seen.text, text)]
    return bool(numbers) and max(numbers) < calls[0].prints.start


def disagreements(
    events: Events,
    outline: Outline,
    calls: dict[int, list[SeenCall]],
    returned: dict[int, str],
    printed: dict[int, Reading],
) -> dict[int, str]:
    """Return by part what speaks against the value under its label, where the functions do."""
    as_is = {part: text for part, text in returned.items() if calls[part][-1].shown_as_is}
    differing = {
        part: text
        for part, text in as_is.items()
        if printed.get(part, NO_READING).text not in (None, text)
    }
    facts = {}
    if differing:
        lines = lines_for_input(events, outline, sort_prints(events, outline).sure)
        for part in labelled_otherwise(lines, outline["parts"], differing, returned.values()):
            facts[part] = f"that part's function returned {returned[part]}"

    # The run may not have come to the part's own function.
    for part, reading in printed.items():
        sources = [other for other, text in as_is.items() if text == reading.text]
        is_anothers = sources and reading.labelled and not calls.get(part)
        if is_anothers and part in outline["calling"]["functions"].values():
            facts[part] = f"part {sources[0]}'s function returned it"
    return facts


def is_first_part_worked_on(
    calls: dict[int, list[SeenCall]], printed: dict[int, Reading], known: Mapping[int, str]
) -> bool:
    """Tell whether the only printed value was made of part 1's, as by `print(part1(n) + 1)`.

    It was read as part 2's, only because it is not what part 1 returned.
    """
    if list(printed) != [2] or printed[2].labelled or printed[2].text == known.get(2):
        return False
    if not calls.get(1) or calls.get(2):
        return False
    last = calls[1][-1]
    return last.value is not None and not last.shown_as_is


def only_for_examples(events: Events, outline: Outline) -> bool:
    """Tell whether the file gave answers, but none for the input."""
    if sureness_levels(events, outline) - {FOR_AN_EXAMPLE}:
        return False
    if events.calls:
        return True
    lines = split_lines(seen.text for seen in events.prints)
    return bool(answers_in(lines, outline["parts"], known={}))


def stray_values(
    events: Events, outline: Outline, known: Mapping[int, str], part: int
) -> list[str]:
    """Return the values that were printed for the input, and that no other part accounts for."""
    accounted_for = {text for other, text in known.items() if other != part}
    replies = interpret(events, outline, known)
    for other, text in texts_by_part(replies).items():
        is_open = other in outline["calling"]["unused"] and replies[other].get("warnings")
        if other != part and not is_open:
            accounted_for.add(text)
    values = computed_values(lines_for_input(events, outline, sort_prints(events, outline).sure))
    return [value for value in values if value not in accounted_for]


def text_returned(calls: list[SeenCall]) -> str | None:
    """Return the one number or string that all these calls returned, if they did."""
    try:
        answers = {as_answer(call.value) for call in calls}
    except ContractError:
        return None
    if len(answers) != 1:
        return None
    answer = answers.pop()
    if answer is None:
        return None
    text, kind, *_ = answer
    return None if kind == "list" else text


def read_prints(
    events: Events, outline: Outline, known: Mapping[int, str], returned: Mapping[int, str]
) -> dict[int, Reading]:
    """Return the answers in the surest prints that hold any."""
    known = {**known, **returned}
    parts = outline["parts"]
    named = outline["named_part"]
    if events.own_part and takes_inputs_in_turn(events, outline):
        parts = [events.own_part]
        named = events.own_part

    def read(numbers: Collection[int]) -> dict[int, Reading]:
        return answers_in(lines_for_input(events, outline, numbers), parts, known, named, returned)

    prints = sort_prints(events, outline)
    readings = read(prints.sure)
    if not any(reading.text for reading in readings.values()):
        readings = read(
            {seen.number for seen in events.prints if may_be_for_the_input(seen.moment, outline)}
        )
    elif prints.in_question:
        wider = read(prints.sure | {seen.number for seen in prints.in_question})
        for part, reading in weighed(readings, wider, prints).items():
            is_known = reading.text == known.get(part) and reading.doubt != IN_A_ROW
            readings[part] = reading._replace(doubt=None) if is_known else reading

    for part, reading in readings.items():
        if reading.text != known.get(part) and may_be_a_size(reading, events):
            # The values after it may then be other parts' than they seem.
            doubted = {n: readings[n]._replace(doubt=GUESSED) for n in readings if n >= part}
            return {**readings, **doubted}
    return with_lone_answer_as_first(readings) if outline["parts_have_own_files"] else readings


def takes_inputs_in_turn(events: Events, outline: Outline) -> bool:
    """Tell whether the file printed both for the job's input and apart, with another part's."""
    if not events.opened.sibling:
        return False
    levels = {sureness(seen.moment, outline) for seen in events.prints}
    return AFTER_THE_INPUT in levels and len(levels) > 1


def may_be_a_size(reading: Reading, events: Events) -> bool:
    """Tell whether a bare value is one of the input's sizes, as from `print(len(rows))`."""
    return not reading.labelled and reading.text in set(map(str, events.input_sizes))


def lines_for_input(events: Events, outline: Outline, numbers: Collection[int]) -> list[OutputLine]:
    """Return what was printed for the input, but for the chat of a part that returns its answer.

    Of the prints outside the parts, only those with these `numbers` count.
    """
    # By identity, since a call's value may be one that cannot be compared.
    real_ids = {id(call) for part in outline["parts"] for call in real_calls(events, outline, part)}
    lines = []
    for seen in events.prints:
        level = sureness(seen.moment, outline)
        call = next((call for call in events.calls if seen.number in call.prints), None)
        if call is None:
            if seen.number in numbers:
                lines += rows_of(seen, outline, part=None)
        elif id(call) in real_ids and level > FOR_AN_EXAMPLE:
            if call.value is None:
                lines += rows_of(seen, outline, part=call.part)
            elif not call.shown_as_is:
                lines += rows_of(seen, outline, part=None)
    return lines


def rows_of(seen: SeenPrint, outline: Outline, part: int | None) -> list[OutputLine]:
    """Return the lines of a print, without the times that the code took from the clock.

    Each row of a short print counts as a statement of its own.
    """
    rows = seen.text.split("\n")
    own_line = next(iter(seen.moment.lines), None)
    if own_line in outline["lines"]["time_prints"]:
        return []
    if own_line in outline["lines"]["timed_prints"]:
        rows = without_bare_time(seen.text).split("\n")
    literals = literals_at(seen.moment, outline)
    if len(rows) > MOST_ROWS_OF_A_SHORT_PRINT:
        return [OutputLine(row, (seen.site, 0), part, literals) for row in rows]
    return [OutputLine(row, (seen.site, index), part, literals) for index, row in enumerate(rows)]


def reply_of(
    calls: list[SeenCall], returned: str | None, printed: Reading, script_seconds: float
) -> Done:
    """Return one part's reply by rules 2 to 4. It is empty if the part gave no answer."""
    if not calls:
        return {} if printed.text is None else as_done(printed, script_seconds, "script")

    last = calls[-1]
    if returned and (last.shown_as_is or printed.text == returned):
        # A later call may only look up what the first has left in a cache.
        return as_returned(last._replace(seconds=calls[0].seconds))
    if last.shown_as_is and last.value is not None and len(calls) == 1 and not printed.labelled:
        return as_returned(last)  # a value of another kind, such as a list

    if printed.text is not None:
        reply = as_done(printed, script_seconds, "script")
        if len(calls) == 1:  # then the part has a time of its own
            del reply["timing"]
            reply["parse_seconds"] = last.parse_seconds
            reply["seconds"] = last.seconds
        return reply
    if last.value is not None and (returned or len(calls) > 1):
        return {**as_returned(last), "warnings": [NOT_PRINTED]}
    return {}


def as_returned(call: SeenCall) -> Done:
    times: Done = {"parse_seconds": call.parse_seconds, "seconds": call.seconds}
    try:
        return {"answer": as_answer(call.value), "quiet": not call.prints, **times}
    except ContractError as error:
        return {"error": str(error), **times}


def texts_by_part(replies: dict[int, Done]) -> dict[int, str]:
    texts = {}
    for part, reply in replies.items():
        answer = reply.get("answer")
        if answer:
            texts[part] = str(answer[0])
    return texts


def doubts_about_other_files(events: Events, outline: Outline, *, is_labelled: bool) -> list[str]:
    """Return a doubt if another file was read, and nothing shows which events were for that."""
    if outline["lines"]["examples"]:
        return []
    levels = sureness_levels(events, outline)
    if len(levels) > 1 and min(levels) < AFTER_THE_INPUT:
        return []
    for other in events.opened.others:
        if EXAMPLE.search(other) or not is_labelled:
            return [READ_TOO.format(file=other)]
    rival = events.opened.rival
    is_all_after_it = levels == {AFTER_ANOTHER_FILE} and not events.opened.is_elsewhere
    if rival and is_all_after_it and not NO_INPUT.search(os.path.basename(rival)):
        return [READ_TOO.format(file=rival)]
    return []


def is_odd(text: str, all_texts: list[str], events: Events) -> bool:
    """Tell whether an answer to the real input is 0, or is another part's on the same input."""
    if not events.is_real:
        return False
    if text == "0":
        return True
    return all_texts.count(text) > 1 and not events.own_part
