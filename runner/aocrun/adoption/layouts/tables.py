"""Reads the `[[layout]]` and `[puzzle.<id>]` tables of aoc.toml, and names any fault in them."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping
from typing import Any

from aocrun.adoption.layouts.patterns import BRACES, DAY_FIELDS, NUMBER_FIELDS, TOKEN, YEAR_FIELDS
from aocrun.adoption.layouts.rules import NO_COMMAND, Rule, Rules
from aocrun.core.errors import AocError
from aocrun.core.model import Puzzle
from aocrun.files.formats import check_keys, check_type
from aocrun.sites import SITES, puzzle_by_id, site_or_default

KeyTypes = dict[str, tuple[type, ...]]
COMMON_KEYS: KeyTypes = {
    "solution": (str,),
    "part2": (str,),
    "part3": (str,),
    "input": (str,),
    "cwd": (str,),
    "argument": (str,),
    "variant": (str,),
    "command": (str, list, dict),
    "build": (str, list),
    "allow_submit": (bool,),
    "env": (dict,),
    "printed": (list,),
}
LAYOUT_TABLE_KEYS: KeyTypes = COMMON_KEYS | {"year": (int,), "site": (str,)}
PUZZLE_TABLE_KEYS: KeyTypes = COMMON_KEYS | {"skip": (bool,)}
PATH_KEYS = ("solution", "part2", "part3", "input", "cwd")
COMMAND_KEYS = ("command", "build")
PART_BY_KEY = {"part1": 1, "part2": 2, "part3": 3}
EXTRA_FIELDS = {
    "input": ["{part}"],
    "build": ["{solution}"],
    "cwd": ["{solution}", "{part}"],
    "command": ["{solution}", "{input}", "{part}"],
    "env": ["{solution}", "{input}", "{part}"],
}
ARGUMENT_KINDS = ("text", "lines", "file", "path", "script")
OUTSIDE_INPUT = ", or one that starts with ../"
SHELL_OPERATORS = ("&&", "||", "|", "<")


def read_rules(tables: Mapping[str, Any]) -> Rules:
    """Return the rules that aoc.toml's tables give, or raise `AocError` at the first fault."""
    layouts = tables.get("layout", [])
    puzzles = tables.get("puzzle", {})
    if not isinstance(layouts, list) or not are_tables(layouts):
        raise AocError("aoc.toml: `layout` must be tables, each headed [[layout]].")
    if not isinstance(puzzles, dict) or not are_tables(puzzles.values()):
        raise AocError("aoc.toml: `puzzle` must be tables, headed like [puzzle.aoc2021_day03].")

    rules = Rules(layouts=[], puzzles={})
    for number, table in enumerate(layouts, 1):
        rules.layouts.append(read_layout(table, f"aoc.toml, layout {number}"))
    for name, table in puzzles.items():
        puzzle = puzzle_by_id(name)
        where = f"aoc.toml, [puzzle.{name}]"
        if not re.fullmatch(r"\w[\w .+-]*", name):
            raise AocError(
                f"{where}: an id is a file's name without its ending, as in aoc2021_day03."
            )
        rules.puzzles[puzzle] = read_rule(table, where, puzzle)
    return rules


def are_tables(values: Iterable[object]) -> bool:
    return all(isinstance(value, dict) for value in values)


def read_layout(table: dict[str, Any], where: str) -> Rule:
    """Return the rule of a layout, which must tell each of its files' year and day."""
    layout = read_rule(table, where, puzzle=None)
    tokens = set(TOKEN.findall(layout.solution or ""))
    if layout.site not in (None, *SITES):
        raise AocError(f"{where}: `site` must be one of {', '.join(SITES)}.")
    if not tokens & DAY_FIELDS:
        raise AocError(
            f"{where}: `solution` must be a path with {{day}} or {{day:02}} in it, "
            'as in solution = "{year}/day{day:02}.py".'
        )
    if layout.year is None and not tokens & YEAR_FIELDS:
        raise AocError(f"{where}: `solution` has no {{year}}, so add `year`, as in year = 2021.")
    if layout.year is not None and not is_year(layout.year, layout.site):
        raise AocError(f"{where}: `year` must be an event's year, such as 2024.")
    if not layout.command and not str(layout.solution).endswith(".py"):
        raise AocError(f"{where}: `solution` must end in .py, unless a `command` runs it.")
    return layout


def is_year(number: int, site: str | None) -> bool:
    """Return whether the site has, or may come to have, an event of that number."""
    return number < 2100 and site_or_default(site).event(number) is not None


def read_rule(table: dict[str, Any], where: str, puzzle: Puzzle | None) -> Rule:
    """Return the rule of that puzzle's own table, or without a puzzle of a layout."""
    types = PUZZLE_TABLE_KEYS if puzzle else LAYOUT_TABLE_KEYS
    check_keys(table, types, where)
    values: dict[str, Any] = {}
    if puzzle and table.get("command") is False:
        values["command"] = NO_COMMAND
    typed = {key: check_type(table, key, types[key], where) for key in table if key not in values}

    for key, value in typed.items():
        if key == "command" and isinstance(value, dict):
            values[key] = commands_by_part(value, where, puzzle)
            continue
        if key in PATH_KEYS:
            value = tidied_path(value, is_folder=key == "cwd")
        elif key in COMMAND_KEYS:
            value = command_words(value, f"{where}: `{key}`")
        problem = value_problem(key, value, allowed_fields(key, puzzle))
        if problem:
            raise AocError(f"{where}: `{key}` {problem}.")
        values[key] = value
    return Rule(**values)


def commands_by_part(
    commands: dict[str, Any], where: str, puzzle: Puzzle | None
) -> dict[int, tuple[str, ...]]:
    """Return each part's words, from a `command` that is a table."""
    if not commands or not commands.keys() <= PART_BY_KEY.keys():
        raise AocError(
            f'{where}: as a table, `command` names parts, as in {{ part1 = "a", part2 = "b" }}.'
        )
    words_by_part = {}
    for key in sorted(commands):
        command = check_type(commands, key, (str, list), f"{where}, `command`")
        words = command_words(command, f"{where}: `command`")
        problem = value_problem("command", words, allowed_fields("command", puzzle))
        if problem:
            raise AocError(f"{where}: `command` {problem}.")
        words_by_part[PART_BY_KEY[key]] = words
    return words_by_part


def tidied_path(path: str, *, is_folder: bool) -> str:
    """Return the path without ./ before it and, for a folder, without / after it."""
    if is_folder and path.strip("/"):
        path = path.rstrip("/")
    return path.removeprefix("./")


def allowed_fields(key: str, puzzle: Puzzle | None) -> list[str]:
    """Return what the key's value may hold, in that puzzle's table or else in a layout."""
    fields: list[str] = []
    if puzzle is None or puzzle.site:  # a puzzle of no site has no year and no day
        fields += NUMBER_FIELDS
    if key != "solution":
        fields += ["{folder}", "{stem}", *EXTRA_FIELDS.get(key, [])]
    elif puzzle is None:
        fields.append("*")
    return fields


def value_problem(key: str, value: Any, fields: list[str]) -> str | None:
    """Return what is wrong with the value, in words that follow the key's name, or None."""
    if key == "input":  # which alone may lie outside, since it is only read
        return path_problem(re.sub(r"^(\.\./)+", "", value), fields, way_out=OUTSIDE_INPUT)
    if key in PATH_KEYS:
        return path_problem(value, fields)
    if key in COMMAND_KEYS:
        return field_problem(" ".join(value).replace("*", ""), fields)  # here a * is plain text
    if key == "env":
        return env_problem(value, fields)
    if key == "printed":
        return printed_problem(value)
    if key == "argument" and value not in ARGUMENT_KINDS:
        return f"must be one of {', '.join(ARGUMENT_KINDS)}"
    if key == "variant" and not re.fullmatch(r"\w[\w .+#-]{0,39}", value):
        return 'must be a short name, as in variant = "rust"'
    return None


def path_problem(pattern: str, fields: list[str], way_out: str = "") -> str | None:
    if not pattern or not pattern.isprintable() or "\\" in pattern:
        return "must be a path, with / between its folders"
    steps = pattern.split("/")
    if re.match("[A-Za-z]:", pattern) or "" in steps or ".." in steps:
        return f"must be a path inside the workspace, from its root{way_out}"
    problem = field_problem(pattern, fields)
    if problem is None and "**" in pattern:
        return "cannot hold **. Write one * for each folder"
    return problem


def field_problem(text: str, fields: list[str]) -> str | None:
    for token in TOKEN.findall(text):
        if token not in fields and token not in BRACES:
            allowed = ", ".join([*fields, "and {{ or }} for a brace"])
            return f"cannot hold {token}. It may hold {allowed}"
    return None


def env_problem(env: dict[str, Any], fields: list[str]) -> str | None:
    for name, value in env.items():
        is_plain_string = type(value) is str and "\0" not in value
        if not is_plain_string or not re.fullmatch(r"[\w.-]+", name):
            return 'must give each a plain name and a string, as in env = { DAY = "{day}" }'
    for value in env.values():
        problem = field_problem(value.replace("*", ""), fields)
        if problem:
            return problem
    return None


def printed_problem(picks: list[Any]) -> str | None:
    lines = [pick for pick in picks if pick is not True]
    if not 1 <= len(picks) <= 3 or not all(map(is_pick, lines)):
        return 'must hold for each part a line\'s beginning or number, as in ["Total", -1]'
    return None


def is_pick(value: object) -> bool:
    """Return whether the value can be an item of `printed`: a line's beginning, or its number."""
    if isinstance(value, str):
        return bool(value.strip())
    return type(value) is int


def command_words(command: str | list[Any], where: str) -> tuple[str, ...]:
    """Return the command's words. A string is split as a shell would split it."""
    if isinstance(command, list):
        words = command
    else:
        if os.name == "nt":  # there a backslash is part of a path
            command = command.replace("\\", "\\\\")
        try:
            words = shlex.split(command)
        except ValueError:
            message = f"{where} has a quote that is not closed, or ends in a backslash."
            raise AocError(message) from None

    are_strings = all(isinstance(word, str) and "\0" not in word for word in words)
    if not words or not words[0] or not are_strings:
        raise AocError(f'{where} must be a program and its arguments, as in "make {{stem}}".')
    for word in words:
        if word in SHELL_OPERATORS:
            raise AocError(
                f"{where} has {word}, but no shell sees it. "
                """Use `cwd`, a script, or ["sh", "-c", "..."]."""
            )
    return tuple(words)
