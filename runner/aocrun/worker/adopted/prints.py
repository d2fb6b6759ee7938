"""Reads answers from what a file or a program printed, and says where the reading is a guess.

The rules, in order. tests/rules/test_patterns.py has a match and a miss for each pattern.
1. Timings, banners, progress and lines about an example are no answers.
2. A part with a label has the last value after that label.
3. Else it has the value that its own function printed, or that stands under its heading.
4. The other parts take, in order, the last of the values that rank highest.
5. Known answers may choose other values, but never one that a better or similar one follows.
6. It is doubtful if values were left over, differ in form, or are too few; unless it is known.
"""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from aocrun.common.names import LABEL, part_of
from aocrun.common.programs import Pick
from aocrun.common.protocol import Done, Timing

COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
DURATION = re.compile(
    r"[(\[]?(?:\b(?:took|in|(?:\w+ )?time|elapsed)\b[:=]? *)?(?<![\w.])"
    r"(?:[0-9.]+(?:e-[0-9]+)? ?(?:ns|[µμu]s|ms|(?:milli|micro|nano)s(?:ec\w*)?)"
    r"|[0-9]+\.[0-9e-]+ ?(?:s|secs?|seconds)|[0-9]+:[0-9]{2}:[0-9]{2,3}(?:\.[0-9]+)?)\b[)\]]?"
    r"|[(\[][0-9]+ ?s[)\]]"
    r"|\b(?:(?:\w+ )?time|took|elapsed|runtime|duration)\b[a-z ]*[:=]? *"
    r"[0-9:]+\.[0-9e-]+(?: ?[a-zµ]+)?",
    re.IGNORECASE,
)
OWN_TIME = re.compile(r"[(\[] *([0-9]+(?:\.[0-9]+)?) ?([nµμum]?)s *[)\]]")
UNITS = {"n": 1e-9, "µ": 1e-6, "μ": 1e-6, "u": 1e-6, "m": 1e-3, "": 1.0}
BANNER = re.compile(r"(?:[\W_]|advent of code|aoc|20[0-9]{2}|(?:day|quest) ?[0-9]+)*", re.I)
ABOUT_AN_EXAMPLE = re.compile(r"(?<![a-z])(?:test|example|sample|expected)(?!s)", re.IGNORECASE)
PROGRESS = re.compile(
    r"\W*(?:load(?:ed|ing)|read|pars|debug|start|done|finish|solving|running|process|progress"
    r"|iter|working|checking|trying|warning)",
    re.IGNORECASE,
)
STATUS = re.compile(
    r"\W*(answer|result|solution)?( is)?\W*((in)?correct|ok|passed|failed|completed?)?\W*", re.I
)
ANNOUNCES = re.compile(r"answer|result|solution|\bans\b", re.IGNORECASE)
UNSOLVED = re.compile(
    r"(?:is )?none|todo|n/a|not (?:yet )?(?:solved|implemented|done).*", re.IGNORECASE
)
NUMBER = re.compile(r"(?<![\w.,-])-?[0-9]+(?:\.0)?(?![\w-]|[.,][0-9])")
GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?:_[0-9]{3})+)")
WORD = re.compile(r"[\w,.=+-]*\w[\w,=+-]*")
ASIDE = re.compile(r"(?<=\w) +\([^()]*\)$|^\([^()]*\)(?=:)|(?<=:) *['\"](?=\w)|(?<=\w)['\"]$")
NUMBER_ASIDE = re.compile(r" \(.*[0-9].*\)$")
LEAD_IN = re.compile(r": *|=>? +|(?<=[a-z_)])=|-> *|\b(?:answer|solution|result) (?:is:? )?")
ONE_ITEM = re.compile(r"^\[(-?[0-9]+)\]$")
PHRASE = re.compile(r"[\w(\[].{0,50}")
LONGEST_LINE = 500
MOST_CANDIDATES = 8
# A value's rank, by how it stands in its line.
ONE_OF_SEVERAL, IN_A_SENTENCE, ALONE, ANNOUNCED = range(4)
PICK = "To say which line holds each answer, add --pick to its `aoc run`."
WAY_OUT = f"{PICK} Or record the answers, with `aoc fetch` or `aoc answer`."
GUESSED = f"It is not certain that this is the answer among what was printed. {WAY_OUT}"
SEPARATED = "Its commas are kept. If it is one number, print it without them."
LONE = f"Only one answer was printed, and it may be another part's. {WAY_OUT}"
ELSEWHERE = f"The known answer was printed, but on a line that aoc did not take for it. {PICK}"
KEPT_LINES, LISTED_LINES, SHOWN_LINES = 10_000, 40, 10
PICTURE_ROWS = 14  # a heading, and one more than a picture may have


class OutputLine(NamedTuple):
    text: str
    site: Hashable = None  # the statement that printed it, where that is known
    part: int | None = None  # whose function printed it, or whose heading it stands under


class Value(NamedTuple):
    text: str
    line: str
    rank: int

    @property
    def is_clear(self) -> bool:
        return self.rank != ONE_OF_SEVERAL


class Reading(NamedTuple):
    text: str | None
    doubt: str | None = None
    labelled: bool = False
    seconds: float | None = None  # as the line itself says
    instead: Done | None = None  # what to reply, where it has no text
    with_floats: str | None = None  # as it was printed, where 7.0 was read as 7


def answers_in(
    lines: Sequence[OutputLine],
    parts: Sequence[int],
    known: Mapping[int, str],
    named: int | None = None,
) -> dict[int, Reading]:
    """`parts` are those that the output may answer, and `named` the one in the file's name."""
    labelled, loose = by_label(as_shown(lines))
    if named and named not in labelled and len(labelled) == 1 and not values_in(loose, 1):
        [(other, texts)] = labelled.items()  # copied from the other part's file, label and all
        if from_label(texts).text != known.get(other):
            labelled = {named: texts}
    found = {part: from_label(labelled[part]) for part in parts if part in labelled}
    first = next((place for place, line in enumerate(loose) if line.part), len(loose))
    if values_in([line for line in loose[first:] if not line.part and line.text != "None"], 1):
        loose = [line._replace(part=None) for line in loose]  # the answers may come after the parts
    for part in (part for part in parts if part not in found):
        own = [line for line in loose if line.part == part]
        if values := values_in([x._replace(text=ONE_ITEM.sub(r"\1", x.text)) for x in own], 1):
            found |= assign(values, [part], known)
    if rest := [part for part in parts if part not in found]:
        values = values_in([line for line in loose if line.part is None], len(rest))
        if not (values or labelled or found):  # such as `Start of packet: 7`, which is no progress
            ends = (re.search(r"(?:: *|^\[)(-?[0-9]+)\]?$", x.text) for x in loose[-len(rest) :])
            values = [Value(end[1], end.string, ONE_OF_SEVERAL) for end in ends if end]
        guessed = assign(values, rest, known, named) if values else {}
        beside_labels = bool(labelled) and named not in rest
        for part, each in guessed.items():
            found[part] = each._replace(doubt=GUESSED) if beside_labels else each
    return {part: confirmed(each, known.get(part)) for part, each in found.items()}


def as_done(found: Reading, seconds: float, timing: Timing) -> Done:
    if (text := found.text) is None:
        return found.instead or {}
    kind = "whole" if re.fullmatch(r"0|-?[1-9][0-9]{0,999}", text) else "text"
    warnings = [found.doubt] if found.doubt else []
    return {
        "answer": (text, kind, None, found.with_floats),
        "printed": True,
        "seconds": seconds,
        "timing": timing,
        "warnings": warnings,
    }


def pointed_out(done: Done, known: str | None, lines: Sequence[str]) -> Done:
    """Says so, if the known answer is on another line than the one that was read."""
    answer = done.get("answer")
    if not known or "error" in done or (answer and (answer[0] == known or "printed" not in done)):
        return done
    if not answer and known.isupper():  # block letters, which only the runner can read
        rows = [OutputLine(row) for text in lines for row in text.split("\n")]
        if any("\n" in item.text for item in as_shown(rows)):
            return not_found(f"It printed a picture, which aoc did not take for this part. {PICK}")
    if not any(known in words_in(LABEL.sub(" ", visible(x))) for x in lines if known in x):
        return done
    return {**done, "warnings": [ELSEWHERE]} if answer else not_found(ELSEWHERE)


def not_found(message: str) -> Done:
    """Return the reply for a part whose answer `aoc run --pick` could point out."""
    return {"error": message, "cause": "answer_not_found"}


def words_in(text: str) -> list[str]:
    words = (word.strip("()[]{}'\",;:!*|").rstrip(".") for word in LEAD_IN.sub(" ", text).split())
    return [word for word in words if re.search(r"\w", word)]


def visible(line: str) -> str:
    return COLOUR.sub("", line).rstrip("\r").rpartition("\r")[2]


def own_time(line: str) -> float | None:
    return float(time[1]) * UNITS[time[2]] if (time := OWN_TIME.search(line)) else None


def confirmed(found: Reading, known: str | None) -> Reading:
    if found.text is None or UNSOLVED.fullmatch(found.text):
        return found._replace(text=None)
    text, doubt = found.text if found.text == known else whole(found.text), found.doubt
    if text != found.text:
        found = found._replace(with_floats=found.text)
    if text != known and GROUPED.fullmatch(text):  # a number, or else a list such as 235,146
        digits = re.sub("[,_]", "", text)
        text, doubt = (digits, doubt) if digits == known or "_" in text else (text, SEPARATED)
    return found._replace(text=text, doubt=None if text == known else doubt)


def whole(text: str) -> str:
    """7.0 is 7, as far as a float is exact."""
    return text[:-2] if re.fullmatch(r"-?[0-9]{1,15}\.0", text) else text


def as_shown(lines: Sequence[OutputLine]) -> list[OutputLine]:
    """The lines as a terminal shows them, with the rows of a picture as one."""
    items: list[OutputLine] = []
    rows: list[OutputLine] = []
    for line in [*lines, OutputLine("")]:
        text = visible(line.text)
        cells = set(text) - {" "}
        digits = len(text) < 20 and " " not in text and text.isalnum()
        if len(text) > 3 and 0 < len(cells) < 3 and not digits:
            rows.append(line._replace(text=text))
            continue
        if 5 <= len(rows) <= 12:
            items.append(OutputLine("\n".join(row.text for row in rows), len(items), rows[0].part))
        items += rows if len(rows) < 5 else []
        items.append(line._replace(text=text))
        rows = []
    limits = (LONGEST_LINE * (20 if "\n" in x.text or x.text.isalnum() else 1) for x in items)
    return [x for x, limit in zip(items, limits) if x.text.strip() and len(x.text) <= limit]


def by_label(items: list[OutputLine]) -> tuple[dict[int, list[OutputLine]], list[OutputLine]]:
    """What follows each part's label, and the lines that have none. Timings are left out."""
    labelled: dict[int, list[OutputLine]] = {}
    loose: list[OutputLine] = []
    heading, in_example = None, False
    repeats = Counter(map(origin, items))
    for item in items:
        picture = "\n" in item.text
        text = item.text if picture else DURATION.sub("", item.text).strip()
        timed = not picture and text != item.text.strip()
        labels = [] if picture else list(LABEL.finditer(item.text))
        if labels and labels[0]["bare"] and repeats[origin(item)] > 3:
            labels = []  # a numbered list
        if not picture and ABOUT_AN_EXAMPLE.search(re.split(r"(?<=[0-9]) +\(exp", text)[0]):
            in_example = not NUMBER.search(LABEL.sub("", text))  # a heading
            continue
        if labels:
            ends = [*(label.start() for label in labels[1:]), None]
            for label, end in zip(labels, ends):
                part, rest = part_of(label), item.text[label.end() : end]
                if len(labels) == 1 and re.search(r"[0-9] [(\[]$", item.text[: label.start()]):
                    rest = item.text[: label.start() - 2]  # 7 (part 1)
                said = says_something(DURATION.sub("", rest).strip())
                heading = None if said or timed else part
                if said:
                    labelled.setdefault(part, []).append(item._replace(text=rest))
        elif in_example or (timed and not NUMBER.search(text)):
            pass
        elif picture or NUMBER.fullmatch(text) or not BANNER.fullmatch(text):
            loose.append(OutputLine(text, item.site, heading or item.part))
        in_example = False
    return labelled, loose


def says_something(rest: str) -> bool:
    """Whether what follows a label is an answer, and no mere heading or status."""
    if NUMBER.fullmatch(rest.strip(":=;,|-> ")):
        return True
    status = PROGRESS.match(rest) or STATUS.fullmatch(rest)
    is_status = status and not NUMBER.search(rest)
    return not (BANNER.fullmatch(rest) or rest.endswith(":") or is_status)


def from_label(lines: list[OutputLine]) -> Reading:
    """Of several, the last."""
    texts = [DURATION.sub("", line.text).strip() for line in lines]
    values = [value for value in map(value_of, texts) if value]
    clear = [value.text for value in values if value.is_clear]
    clear = [text for text in clear if not re.fullmatch(r"0\.[0-9e-]+", text)] or clear  # a time
    words = texts[-1].strip(":= ")
    if not values and re.fullmatch(r"\(-?[0-9]+(, '[a-z]*')+\)", words):  # with its status
        clear = NUMBER.findall(words)
    unclear = values[-1].text if values else words if PHRASE.fullmatch(words) else None
    doubt = None if len(set(clear)) == 1 else GUESSED
    return Reading(clear[-1] if clear else unclear, doubt, True, own_time(lines[-1].text))


def value_of(line: str) -> Value | None:
    """The answer in `7`, `: 7`, `The sum is 7.`, `3 + 4 = 7` or `Code: ABC`."""
    if "\n" in line:
        return Value(line, "picture", ALONE)
    text = re.sub(r"^(?:[\s:=>)\]→*]|-(?![0-9]))+", "", line).rstrip(" \t,;|.!*")
    text = ASIDE.sub("", text)
    last = LEAD_IN.split(text)[-1].strip()
    numbers = NUMBER.findall(text)
    rank = ALONE if last == text and " " not in text else IN_A_SENTENCE
    rank = ANNOUNCED if ANNOUNCES.search(text) else rank
    ends_it = numbers in ([], [last]) or text.count(":") == 1 or text.count(" = ") == 1
    if WORD.fullmatch(last) and (" " not in text or ends_it) and len(fields_of(text)) < 2:
        return Value(last, line, rank)
    if not numbers or re.search(r"[\[{].*[, ]|\(.*,|^[\[\]{}]", text):
        return None
    only = len(re.findall("[0-9]+", whole(numbers[0]))) == len(re.findall(r"[0-9.]*[0-9]", text))
    return Value(max(numbers[::-1], key=len), line, rank if only else ONE_OF_SEVERAL)


def fields_of(text: str) -> list[str]:
    """The values of `7 12`, `(7, 12)` or `total=7, product=12`."""
    if re.fullmatch(r"[(\[]?-?[0-9.]+(?:,?\s+-?[0-9.]+)+[)\]]?", text):
        return re.findall(r"-?[0-9.]+", text)
    return re.findall(r"[A-Za-z_)](?:=|: | = )'?(-?\w+)(?=[',;|]|\s|$)(?! ?[:=])", text)


def origin(line: OutputLine) -> Hashable:
    return form_of(line.text) if line.site is None else line.site


def form_of(text: str) -> str:
    return re.sub(r"-?[0-9]+", "0", text)


def values_in(lines: list[OutputLine], wanted: int) -> list[Value]:
    """What may be answers. A statement that prints more lines than there are parts is a trace."""
    repeats = Counter(map(origin, lines))
    lines = [line for line in lines if not PROGRESS.match(line.text)]
    once = [x for x in lines if repeats[origin(x)] <= max(wanted, 2 if x.site is None else 0)]
    values = [
        value._replace(rank=ONE_OF_SEVERAL) if NUMBER_ASIDE.search(value.line) else value
        for value in filter(None, (value_of(line.text) for line in once))
    ]
    fields = fields_of(once[-1].text) if once else []
    if len(fields) == wanted > 1 and not any(value.is_clear for value in values):
        plain = len(once) == 1 and not re.search(r"^[(\[]|\b[xy] ?[=:]", once[-1].text)
        return [Value(field, "0", IN_A_SENTENCE if plain else ONE_OF_SEVERAL) for field in fields]
    if not values:
        traced = (value_of(line.text) for line in lines[-wanted:])
        values = [value._replace(rank=ONE_OF_SEVERAL) for value in traced if value]
    return values[-MOST_CANDIDATES:]


def assign(
    values: list[Value], parts: list[int], known: Mapping[int, str], named: int | None = None
) -> dict[int, Reading]:
    """The likeliest choice of a value for each part; or one that more known answers bear out."""

    def borne_out(choice: Mapping[int, int]) -> int:
        return sum(whole(values[n].text) == known.get(part) for part, n in choice.items())

    choices = [
        dict(zip(some, places))
        for size in range(len(parts), 0, -1)
        for some in combinations(parts, size)
        for places in combinations(range(len(values)), size)
        if is_final(values, places)
    ]
    backwards = dict(zip(parts, range(len(values))[::-1]))
    choices += [backwards] if borne_out(backwards) == len(values) == len(parts) else []
    choice = max([likeliest(values, parts, known, named), *choices], key=borne_out)
    chosen = [values[n] for n in choice.values()]
    # A second part's own file often prints the first part's answer before its own.
    after_the_first = parts == [named] != [1] and len(values) == 2 and choice == {named: 1}
    clear = (after_the_first or len(chosen) == len(values)) and all(v.is_clear for v in chosen)
    mixed = len({" " in value.line.strip() for value in chosen}) > 1
    if clear and borne_out(choice):
        doubt = None
    elif not clear or mixed or (named and len(chosen) > 1):
        doubt = GUESSED
    else:
        doubt = LONE if len(chosen) == 1 < len(parts) and named in (None, 1) else None
    return {part: Reading(values[n].text, doubt) for part, n in choice.items()}


def likeliest(
    values: list[Value], parts: list[int], known: Mapping[int, str], named: int | None
) -> dict[int, int]:
    """By part, the place of its value: those of the highest rank, in their order."""
    first = known.get(parts[0])
    if len(values) == 1 and not named and parts[1:] and first not in (None, whole(values[0].text)):
        may_spell_it = "\n" in values[0].text and known.get(parts[1], "").isalpha()
        return {parts[0] if parts[1] in known and not may_spell_it else parts[1]: 0}
    if parts == [1] and not named and len(values) == 2 and values[0].rank >= values[1].rank:
        return {1: 0}  # a last day has no second part, so what follows is something else
    best = sorted(range(len(values)), key=lambda n: (values[n].rank, n))[-len(parts) :]
    too_few_are_clear = values[best[-1]].is_clear and not values[best[0]].is_clear
    if (len(values) > len(parts) and too_few_are_clear) or (named == 1 and len(values) > 2):
        best = best[-1:]
    return dict(zip([named] if named in parts and len(best) == 1 else parts, sorted(best)))


def is_final(values: list[Value], places: tuple[int, ...]) -> bool:
    """A value that a better one follows, or one of the same form, was only a step on the way."""
    for place, end in zip(places, [*places[1:], len(values)]):
        own = values[place]
        for later in values[place + 1 : end]:
            same = form_of(later.line) == form_of(own.line)
            if same or later.rank > own.rank or (later.rank == own.rank and end == len(values)):
                return False
    return all(values[place].is_clear for place in places)


class Picks:
    """Reads the lines that `printed` names, and guesses nothing. It also keeps the last lines."""

    def __init__(self, picks: Sequence[Pick]) -> None:
        self.picks, self.count = dict(enumerate(picks, 1)), 0
        self.end: deque[str] = deque(maxlen=KEPT_LINES)
        self.named: dict[int, list[str]] = {}

    def add(self, text: str) -> None:
        for line in map(visible, text.split("\n")):
            self.count += bool(line.strip())
            for part, pick in self.picks.items() if line.strip() else ():
                if pick == self.count or (isinstance(pick, str) and begins(line, pick)):
                    self.named[part] = []
            for rows in (self.end, *(x for x in self.named.values() if len(x) < PICTURE_ROWS)):
                rows.append(line)

    def readings(self, parts: Sequence[int], known: Mapping[int, str]) -> dict[int, Reading]:
        end = list(self.end)
        starts = [place for place, line in enumerate(end) if line.strip()]
        if not any(self.picks.values()):  # as `run --pick` has it
            return dict.fromkeys(parts, Reading(None, instead={"lines": self.listing(end, starts)}))
        found = dict.fromkeys(parts, Reading(None))
        for part, pick in ((part, self.picks[part]) for part in parts if self.picks.get(part)):
            from_end = isinstance(pick, int) and -len(starts) <= pick < 0
            rows = end[starts[int(pick)] :] if from_end else self.named.get(part, [""])
            if value := value_at(rows[:PICTURE_ROWS], pick if isinstance(pick, str) else ""):
                own = Reading(value, seconds=own_time(rows[0]))
                found[part] = confirmed(own, known.get(part))._replace(doubt=None)
            else:
                shown = "".join(f"\n  {end[n][:200]}" for n in starts[-SHOWN_LINES:]) or " nothing."
                error = f"No answer came on the line that `printed` names, {pick!r}. It printed:"
                found[part] = Reading(None, instead=not_found(f"{error}{shown}\n{PICK}"))
        return found

    def listing(self, end: list[str], starts: list[int]) -> dict[str, Pick]:
        """A line is named by how it begins, if that tells it apart; else from the nearer end."""
        listed: dict[str, Pick] = {}
        for back, place in list(enumerate(starts, -len(starts)))[-LISTED_LINES:]:
            line, value = end[place].strip(), value_at(end[place : place + PICTURE_ROWS], "")
            steady = re.split("[0-9]", LABEL.sub(lambda label: "x" * len(label[0]), line))[0]
            head = line[: max(min(len(steady), line.rfind(value)), 0)].strip()
            is_last = head and not any(begins(later, head) for later in end[place + 1 :])
            number = self.count + back + 1
            note = "a picture" if "\n" in value else value[:16] or "no value"
            row = f"{number:>4}  {note:<16}  {end[place][:200]}"
            listed[row] = head if is_last else number if number < -back else back
        return listed


def begins(line: str, start: str) -> bool:
    return line.lstrip().startswith(start.lstrip())


def value_at(rows: list[str], start: str) -> str:
    """The picture that starts here, else the first row's last value, else a picture below it."""
    items = [each.text for each in as_shown(list(map(OutputLine, rows)))] + ["", ""]
    if "\n" in items[0] or items[0] != rows[0]:  # or the row is too long for an answer
        return items[0] if items[0].startswith(f"{rows[0]}\n") else ""
    text = LABEL.sub(" ", DURATION.sub("", rows[0]))
    if rows[0].strip(" :=") == start.strip(" :="):
        text = ""
    # One word after a lead-in is the value; elsewhere a number goes before any word.
    tail = words_in(LEAD_IN.split(text.replace(" is ", ": "))[-1])
    numbers = [word for word in words_in(text) if re.search("[0-9]", word)]
    values = tail if len(tail) < 2 else numbers or tail
    return values[-1] if values else items[1] if "\n" in items[1] else ""
