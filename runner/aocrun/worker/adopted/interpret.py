"""Decides which answers an adopted file gave for the job's input. It reads and runs nothing.

The rules, in order:
1. Each call and print has a sureness: by its argument, else by whether it is in a self-test, else
   by the file that was read last. Those for an example are dropped; of the rest, the surest count.
2. A part's answer is what it returned, unless the file works on that before it prints it.
3. Otherwise it is read from the prints, by the rules of `prints`.
4. An answer that is not the known one is doubtful if it may be another file's, or is odd.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from aocrun.common.names import EXAMPLE
from aocrun.common.programs import Outline
from aocrun.common.protocol import Done
from aocrun.worker.adopted.prints import GUESSED, OutputLine, Reading, answers_in, as_done
from aocrun.worker.solution.answers import as_answer
from aocrun.worker.solution.failure import ContractError

FOR_AN_EXAMPLE, AFTER_ANOTHER_FILE, AFTER_THE_INPUT, GIVEN_THE_INPUT = range(4)
FEW_LINES = 20  # above it, a printed number of lines is more likely a check than an answer
UNLIKELY = "An answer is seldom 0, or the same as another part's. Is this part finished?"
NOT_PRINTED = "This is what the part returned last; the file does not print it as it is."
NOTHING = Reading(None)


class Opened(NamedTuple):
    """The data files that it has read so far, by their paths from the root."""

    times: int = 0  # that it took the job's input
    since: str | None = None  # another file, after the last of those times
    others: tuple[str, ...] = ()  # all other files, but for the other parts' inputs
    sibling: bool = False  # another part's input


class Moment(NamedTuple):
    lines: Sequence[int]  # of the file itself, that lead here
    opened: Opened
    given: bool | None = None  # whether a call's argument is the input, or else an example


class SeenCall(NamedTuple):
    part: int
    value: object
    moment: Moment
    shown_as_is: bool  # by the file
    prints: range  # the numbers of those that it made
    parse_seconds: float
    seconds: float


class SeenPrint(NamedTuple):
    number: int
    text: str
    site: Hashable  # the statement, and the calls that led to it
    moment: Moment


class Events(NamedTuple):
    calls: Sequence[SeenCall]
    prints: Sequence[SeenPrint]
    opened: Opened
    seconds: float = 0.0
    input_lines: int = 0
    is_real: bool = True  # the job's input is the puzzle's own, and no example
    own_part: int | None = None  # the job's, where each part has an input of its own


def interpret(events: Events, outline: Outline, known: Mapping[int, str]) -> dict[int, Done]:
    calls = {part: real_calls(events, outline, part) for part in outline["parts"]}
    returned = {part: text for part, own in calls.items() if (text := text_returned(own))}
    printed = read_prints(events, outline, {**known, **returned})
    answers: dict[int, Done] = {}
    for part, own in calls.items():
        if done := answer_of(own, returned.get(part), printed.get(part, NOTHING), events.seconds):
            answers[part] = done
    texts = {n: str(found[0]) for n, each in answers.items() if (found := each.get("answer"))}
    for part in (part for part in texts if texts[part] != known.get(part)):
        sure = part in returned and calls[part][-1].moment.given
        labelled = part in returned or printed.get(part, NOTHING).labelled
        doubts = answers[part].get("warnings") or ([] if sure else rival(events, outline, labelled))
        repeated = [*texts.values()].count(texts[part]) > 1 and not events.own_part
        odd = (repeated or texts[part] == "0") and events.is_real
        answers[part]["warnings"] = doubts or ([UNLIKELY] if odd else [])
    return answers


def sureness(moment: Moment, outline: Outline) -> int:
    if moment.given is not None:
        return GIVEN_THE_INPUT if moment.given else FOR_AN_EXAMPLE
    if any(line in outline["lines"]["examples"] for line in moment.lines):
        return FOR_AN_EXAMPLE
    if not moment.opened.times:
        written_in = outline["input"]["reads_nothing"] and not moment.opened.others
        return AFTER_THE_INPUT if written_in else FOR_AN_EXAMPLE
    return AFTER_ANOTHER_FILE if moment.opened.since else AFTER_THE_INPUT


def levels(events: Events, outline: Outline) -> set[int]:
    moments = [each.moment for each in events.calls] + [each.moment for each in events.prints]
    return {sureness(moment, outline) for moment in moments}


def real_calls(events: Events, outline: Outline, part: int) -> list[SeenCall]:
    calls = [(sureness(call.moment, outline), call) for call in events.calls if call.part == part]
    surest = max([AFTER_ANOTHER_FILE, *(level for level, _ in calls)])
    return [call for level, call in calls if level == surest]


def read_prints(events: Events, outline: Outline, known: Mapping[int, str]) -> dict[int, Reading]:
    parts, named = outline["parts"], outline["named_part"]
    seen = levels(events._replace(calls=()), outline)
    if events.own_part and events.opened.sibling and {AFTER_THE_INPUT} < seen:
        parts, named = [events.own_part], events.own_part  # it takes the parts' inputs in turn
    found = answers_in(lines_of(events, outline, AFTER_THE_INPUT), parts, known, named)
    if not any(each.text for each in found.values()):
        found = answers_in(lines_of(events, outline, AFTER_ANOTHER_FILE), parts, known, named)
    first, size = found.get(1, NOTHING), events.input_lines
    if size > FEW_LINES and first.text == str(size) != known.get(1) and not first.labelled:
        found = {part: each._replace(doubt=GUESSED) for part, each in found.items()}
    return found


def lines_of(events: Events, outline: Outline, least: int) -> list[OutputLine]:
    """What was printed for the input, but for the chatter of a part that returns its answer."""
    real = {id(call) for part in outline["parts"] for call in real_calls(events, outline, part)}
    lines = []
    for each in events.prints:
        within = next((call for call in events.calls if each.number in call.prints), None)
        if within and (id(within) not in real or (within.shown_as_is and within.value is not None)):
            continue
        if sureness(each.moment, outline) >= (AFTER_ANOTHER_FILE if within else least):
            part = within.part if within and within.value is None else None
            rows = each.text.split("\n")
            for place, row in enumerate(rows):  # each row of a short print counts as a statement
                lines.append(OutputLine(row, (each.site, len(rows) < 6 and place), part))
    return lines


def rival(events: Events, outline: Outline, labelled: bool) -> list[str]:
    """Another file was read, and nothing shows which calls and prints were for that one."""
    seen = levels(events, outline) or {FOR_AN_EXAMPLE}
    told_apart = min(seen) < min(max(seen), AFTER_THE_INPUT) or outline["lines"]["examples"]
    other = next((x for x in events.opened.others if EXAMPLE.search(x) or not labelled), None)
    doubt = f"It read {other} too, so this answer may be for that."
    return [doubt] if other and not told_apart else []


def only_for_examples(events: Events, outline: Outline) -> bool:
    """Whether it gave answers, but none for the input."""
    lines = [OutputLine(row) for each in events.prints for row in each.text.split("\n")]
    all_aside = not any(levels(events, outline))
    return all_aside and bool(events.calls or answers_in(lines, outline["parts"], {}))


def answer_of(calls: list[SeenCall], returned: str | None, printed: Reading, time: float) -> Done:
    """What a part returned, unless the file works on that before it prints it. It may be empty."""
    last = calls[-1] if calls else None
    gave_a_value = last is not None and last.value is not None
    other_kind = gave_a_value and len(calls) == 1 and not printed.labelled  # such as a list
    printed_as_is = returned is not None and printed.text == returned
    if last and (printed_as_is or (last.shown_as_is and (returned or other_kind))):
        return as_returned(last)
    if printed.text is not None:
        answer = as_done(printed, time, "script")
        if last and len(calls) == 1:  # then the part has a time of its own
            del answer["timing"]
            answer["parse_seconds"], answer["seconds"] = last.parse_seconds, last.seconds
        return answer
    if last and gave_a_value and (returned or len(calls) > 1):
        return {**as_returned(last), "warnings": [NOT_PRINTED]}
    return {}


def text_returned(calls: list[SeenCall]) -> str | None:
    """The one number or string that all these calls returned, if they did."""
    try:
        answers = {as_answer(call.value) for call in calls}
    except ContractError:
        return None
    answer = answers.pop() if len(answers) == 1 else None
    return answer[0] if answer and answer[1] != "list" else None


def as_returned(call: SeenCall) -> Done:
    times: Done = {"parse_seconds": call.parse_seconds, "seconds": call.seconds}
    try:
        return {"answer": as_answer(call.value), "quiet": not call.prints, **times}
    except ContractError as error:
        return {"error": str(error), **times}
