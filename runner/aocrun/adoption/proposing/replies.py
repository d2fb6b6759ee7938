"""Turns what the owner types about one day into keys of aoc.toml that may serve for any day."""

import os
import re
from pathlib import Path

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
NEEDS_QUOTES = r"""[\s'"\\]"""


def rules_for_file(path: str, puzzle: Puzzle) -> Rules:
    """Return a layout like the puzzle's file at `path`, or else a table for just that puzzle."""
    pattern = for_any_day(escaped(path), Place(puzzle, [""]))
    if "{day" not in pattern or not path.endswith(".py"):
        return Rules(layouts=[], puzzles={puzzle: Rule(solution=escaped(path))})
    year = None if "{year}" in pattern else puzzle.event
    return Rules(layouts=[Rule(solution=pattern, year=year)], puzzles={})


def command_keys(reply: str, place: Place) -> TableKeys:
    """Return `command`, `cwd` and `env`, for a line that runs this day in a shell at the root."""
    refuse_token(reply)
    folder, variables, command = re.findall(SHELL_LINE, reply)[0]
    cwd = Path(os.path.relpath(folder.strip("'\"") or ".")).as_posix()
    field_by_file = {Path(place.path): "{solution}", Path(place.input("1")): "{input}"}

    def generalised(word: str) -> str:
        as_path = Path(os.path.normpath(f"{cwd}/{word}"))
        return field_by_file.get(as_path) or for_any_day(word, place)

    keys: TableKeys = {}
    words = [generalised(word) for word in command_words(command, "That line")]
    keys["command"] = words if re.search(NEEDS_QUOTES, "".join(words)) else " ".join(words)
    if cwd != ".":
        keys["cwd"] = for_any_day(cwd, place)
    if variables:
        keys["env"] = {}
        for assignment in command_words(variables, "That line"):
            name, _, value = assignment.partition("=")
            keys["env"][name] = generalised(value)
    return keys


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
    text = text.replace(str(place.puzzle.event), "{year}")

    day = place.puzzle.number
    # 12 does not show whether 4 is written 04. Within a name, it follows the solution's.
    is_padded = day > 9 and not text.isdecimal() and "{day:02}" in str(place.layout.solution)

    def field_for(number: re.Match[str]) -> str:
        return "{day:02}" if number["zero"] or is_padded else "{day}"

    # The numbers in `part2`, `python3` and `{day:02}` are no day's.
    the_day = rf"(?<![0-9])(?<!part)(?<!python)(?<!day:)(?P<zero>0?){day}(?![0-9])"
    return re.sub(the_day, field_for, text)
