"""Turns what the owner types about one day into keys of aoc.toml that may serve for any day."""

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.layouts.patterns import escaped
from aocrun.adoption.layouts.places import Place
from aocrun.adoption.layouts.rules import Rule, Rules
from aocrun.adoption.layouts.tables import command_words
from aocrun.adoption.proposing.draft import TableKeys
from aocrun.core.errors import AocError
from aocrun.core.model import Puzzle
from aocrun.files.secrets import is_secret_variable, secrets_in, variable_with_token

# As in `cd day04 && DAY=4 ./run < input.txt`.
SHELL_LINE = (
    r"(?:cd +(.+?) *(?:&&|;) *)?"  # the folder
    r"""((?:\w+=(?:"[^"]*"|'[^']*'|\S*) +)*)"""  # the variables
    r"(.*?)"  # the command
    r"(?: +< *\S+)?$"  # dropped, since standard input has the input anyway
)
# The numbers in `part2`, `python3.9` and `{day:02}` are no day's.
NO_DAY = r"part[0-9](?![0-9])|(?:python|pypy)[0-9.]+|day:02"
YEAR_WORD = r"(?i)((?<![a-z])(?:y|year|aoc)[_ -]?)"
FIRST_YEAR = 2015
NO_PATTERN = "The two lines differ in more than the day, so no one command makes both."
NO_COMMON_START = (
    "The parts' lines must have the same `cd` and variables. "
    "Say what differs in the command itself, as in `env NAME=value python ...`."
)
NEEDS_QUOTES = r"""[\s'"\\]"""


def rules_for_file(path: str, puzzle: Puzzle) -> Rules:
    """Return a layout like the puzzle's file at `path`, or else a table for just that puzzle."""
    pattern = for_any_day(escaped(path), Place(puzzle, [""]))
    if "{day" not in pattern or not path.endswith(".py"):
        return Rules(layouts=[], puzzles={puzzle: Rule(solution=escaped(path))})
    year = None if "{year}" in pattern or "{yy}" in pattern else puzzle.event
    return Rules(layouts=[Rule(solution=pattern, year=year)], puzzles={})


class ShellLine(NamedTuple):
    """Holds a line that runs a day from the root, as it was typed or with fields in it."""

    cwd: str
    env: dict[str, str]
    words: list[str]

    @property
    def texts(self) -> list[str]:
        """Return every piece that may hold a field."""
        return [self.cwd, *self.env.values(), *self.words]

    def with_texts(self, texts: list[str]) -> "ShellLine":
        """Return a line of the same form, with other `texts`."""
        cwd, *rest = texts
        return ShellLine(cwd, dict(zip(self.env, rest, strict=False)), rest[len(self.env) :])

    def as_command(self) -> str | list[str]:
        """Return the words as they are written in aoc.toml."""
        needs_list = re.search(NEEDS_QUOTES, "".join(self.words))
        return self.words if needs_list else " ".join(self.words)

    def has_form_of(self, other: "ShellLine") -> bool:
        """Return whether the two have the same variables, and as many words."""
        return list(self.env) == list(other.env) and len(self.words) == len(other.words)

    def as_typed(self) -> str:
        """Return the line as one would type it in a shell."""
        pieces = [] if self.cwd == "." else ["cd", shlex.quote(self.cwd), "&&"]
        pieces += [f"{name}={shlex.quote(value)}" for name, value in self.env.items()]
        return " ".join([*pieces, shlex.join(self.words)])


def read_line(reply: str) -> ShellLine:
    """Return the pieces of a line that the owner would type in a shell at the root."""
    refuse_token(reply)
    folder, variables, command = re.findall(SHELL_LINE, reply)[0]
    cwd = Path(os.path.relpath(folder.strip("'\"") or ".")).as_posix()
    env = {}
    if variables:
        for assignment in command_words(variables, "That line"):
            name, _, value = assignment.partition("=")
            env[name] = value
    return ShellLine(cwd, env, list(command_words(command, "That line")))


def command_keys(patterns: list[ShellLine]) -> TableKeys:
    """Return `command`, `cwd` and `env` for one pattern, or for one for each part."""
    first = patterns[0]
    keys: TableKeys = {"command": first.as_command()}
    if len(patterns) > 1:
        keys["command"] = {f"part{n}": line.as_command() for n, line in enumerate(patterns, 1)}
    if first.cwd != ".":
        keys["cwd"] = first.cwd
    if first.env:
        keys["env"] = first.env
    return keys


def merged_lines(lines: list[ShellLine]) -> list[ShellLine]:
    """Return one line with {part}, if the parts' lines differ only so. Else return one for each."""
    first = lines[0]
    if all(line.has_form_of(first) for line in lines):
        columns = zip(*(line.texts for line in lines), strict=True)
        texts = [with_part_field(column) for column in columns]
        if None not in texts:
            return [first.with_texts([text or "" for text in texts])]

    # Only the words can be each part's own.
    cwd = with_part_field([line.cwd for line in lines])
    if cwd is None or any(line.env != first.env for line in lines):
        raise AocError(NO_COMMON_START)
    return [line._replace(cwd=cwd) for line in lines]


def with_part_field(texts: Sequence[str]) -> str | None:
    """Return the pattern that makes each part's text, or None if more than its number differs."""
    if len(set(map(len, texts))) > 1:
        return None
    numbers = tuple(str(part) for part in range(1, len(texts) + 1))
    pattern = ""
    for characters in zip(*texts, strict=True):
        if len(set(characters)) == 1:
            pattern += characters[0]
        elif characters == numbers:
            pattern += "{part}"
        else:
            return None
    return pattern


def line_for_any_day(line: ShellLine, place: Place) -> ShellLine:
    """Return the day's line, with fields for all that looks particular to the day."""
    field_by_file = {Path(place.path): "{solution}"}
    for part in ("{part}", *place.puzzle.parts):
        field_by_file[Path(place.input(str(part)))] = "{input}"
    texts = [for_any_day(line.cwd, place)]
    for text in line.texts[1:]:
        as_path = Path(os.path.normpath(f"{line.cwd}/{text}"))
        texts.append(field_by_file.get(as_path) or for_any_day(text, place))

    pattern = line.with_texts(texts)
    if place.puzzle.number in place.puzzle.parts:
        pattern = pattern._replace(words=with_one_day(pattern.words, place.puzzle.number))
    program, *arguments = pattern.words
    if program == "{solution}":  # a bare name would be looked for on PATH
        return pattern._replace(words=["./{solution}", *arguments])
    return pattern


def with_one_day(words: list[str], day: int) -> list[str]:
    """Return the words with the day as one argument only, since a second is the part's number."""
    has_day = "{day:02}" in words
    kept = []
    for word in words:
        if word == "{day}" and has_day:
            kept.append(str(day))
        else:
            kept.append(word)
        if word == "{day}":
            has_day = True
    return kept


def line_for_day(pattern: ShellLine, place: Place, part: int = 1) -> ShellLine:
    """Return the line that a pattern makes for that part of the day."""
    cwd = place.fill(pattern.cwd, part=str(part))
    fields = {
        "solution": Path(os.path.relpath(place.path, cwd)).as_posix(),
        "input": Path(os.path.relpath(place.input(str(part)), cwd)).as_posix(),
        "part": str(part),
    }
    return pattern.with_texts([place.fill(text, **fields) for text in pattern.texts])


def lines_for_both(typed: list[tuple[list[ShellLine], Place]]) -> list[ShellLine]:
    """Return the patterns that make each day's lines, which are one or one for each part."""
    (first, first_place), (second, second_place) = typed
    first = merged_lines(first)
    second = merged_lines(second)
    if len(first) != len(second):
        raise AocError(NO_PATTERN)
    return [
        line_for_both([(first_line, first_place), (second_line, second_place)])
        for first_line, second_line in zip(first, second, strict=True)
    ]


def line_for_both(typed: list[tuple[ShellLine, Place]]) -> ShellLine:
    """Return the pattern that makes each day's line. What is alike in them stays as it is."""
    (first, _), (second, _) = typed
    if not first.has_form_of(second):
        raise AocError(NO_PATTERN)

    options = [line_for_any_day(line, place) for line, place in typed]
    texts = []
    for index, text in enumerate(first.texts):
        if text == second.texts[index] and options[0].texts[index] != options[1].texts[index]:
            texts.append(text)
            continue
        fitting = [option for option in options if makes_all(option, index, typed)]
        if not fitting:
            raise AocError(NO_PATTERN)
        texts.append(fitting[0].texts[index])
    return first.with_texts(texts)


def makes_all(pattern: ShellLine, index: int, typed: list[tuple[ShellLine, Place]]) -> bool:
    """Return whether the pattern's piece at that index gives each day's own."""
    for line, place in typed:
        made = line_for_day(pattern, place).texts[index]
        wanted = line.texts[index].replace("{part}", "1")
        if os.path.normpath(made) != os.path.normpath(wanted):
            return False
    return True


def refuse_token(reply: str) -> None:
    """Raise if the reply has a token: it would be shown, and saved in a file that is committed."""
    secret_names = [name for name in re.findall(r"(\w+)=", reply) if is_secret_variable(name)]
    name = variable_with_token(reply)
    if not name and secret_names:
        name = secret_names[0]
    if name or secrets_in(reply):
        raise AocError(
            f"Leave out {name or 'the token'}: aoc.toml gets committed, and must hold no token.\n"
            "Give it to `aoc login`; aoc downloads the input for the solution."
        )


def for_any_day(text: str, place: Place) -> str:
    """Return the text with fields for the day's folder, file name, year and number."""
    for field in ("{folder}", "{stem}"):
        name = place.fill(field)
        if re.search("[0-9]", name) and not name.isdecimal():
            as_a_whole_word = rf"(?<![^\W_]){re.escape(name)}(?![^\W_])"
            text = re.sub(as_a_whole_word, field, text)
    text = with_year_fields(text, place.puzzle)

    day = place.puzzle.number
    # 12 does not show whether 4 is written 04. Within a name, it follows the solution's.
    is_padded = day > 9 and not text.isdecimal() and "{day:02}" in str(place.layout.solution)

    def field_for(number: re.Match[str]) -> str:
        return "{day:02}" if number["zero"] or is_padded else "{day}"

    def replacement(match: re.Match[str]) -> str:
        return match["other"] or field_for(match)

    the_day = rf"(?P<other>{NO_DAY})|(?<![0-9])(?P<zero>0?){day}(?![0-9])"
    return re.sub(the_day, replacement, text)


def with_year_fields(text: str, puzzle: Puzzle) -> str:
    """Return the text with fields for the puzzle's year, in four digits or in two."""
    text = text.replace(str(puzzle.event), "{year}")
    if puzzle.event < FIRST_YEAR:  # a story's number stands in place of a year
        return text
    short_year = puzzle.event % 100
    before_the_day = rf"(?<![0-9]){short_year}(?={puzzle.number:02}(?![0-9]))"  # as in 2208
    text = re.sub(before_the_day, "{yy}", text)
    if short_year == puzzle.number:  # then only a word tells the year from the day
        return re.sub(rf"{YEAR_WORD}{short_year}(?![0-9])", r"\1{yy}", text)
    return re.sub(rf"(?<![0-9]){short_year}(?![0-9])", "{yy}", text)
