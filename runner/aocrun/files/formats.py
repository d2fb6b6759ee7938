"""Reads and writes TOML and JSON files, each of which carries a format version."""

import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
from aocrun.files.storage import write_file
from aocrun.files.text import read_text, shown

FORMAT = 1
TOML_HEADER = f"format = {FORMAT}\n"
KEPT = "The file was left as it is: mend it, or move it away to start afresh."
TYPE_NAMES = {str: "a string", bool: "true or false", dict: "a table", list: "an array"}
MOST_DOTS = 100
# An unclosed string matches too, so that one pass is always enough.
# The groups are atomic, since Python 3.11.2 misreads `*+` on a group that holds a lookahead.
STRING_OR_COMMENT = (
    r'"""(?>(?:[^"\\]++|\\[\s\S]?|"(?!""))*)"{0,5}'  # a string of several lines
    r"|'''(?>(?:[^']++|'(?!''))*)'{0,5}"  # the same, with no escapes
    r'|"(?:[^"\\\n]|\\.?)*+"?'  # a string of one line
    r"|'[^'\n]*+'?"  # the same, with no escapes
    r"|#.*"  # a comment
)


def read_toml(path: Path) -> dict[str, Any]:
    """Return the file's contents without its version, or nothing if there is no file."""
    if not path.exists():
        return {}
    return contents_of_toml(read_text(path), path)


def contents_of_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return without_version(parse_toml(text), path)
    except ValueError as error:
        raise not_toml(path, text, error) from None


def parse_toml(text: str) -> dict[str, Any]:
    """Parse the text. Whatever is wrong with it raises a ValueError."""
    import tomllib

    refuse_long_keys(text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def refuse_long_keys(text: str) -> None:
    """Guard tomllib, whose time and memory grow with the square of a dotted key's length."""
    if text.count(".") <= MOST_DOTS:
        return
    code = re.sub(STRING_OR_COMMENT, "", text)
    for key in re.split(r"[\n=,]", code):
        if key.count(".") > MOST_DOTS:
            raise ValueError(f"a key has more than {MOST_DOTS} dots, the limit")


def not_toml(path: Path, text: str, cause: ValueError) -> AocError:
    """Return the error for a text that the parser has refused."""
    from aocrun.files.toml_slips import explain_slip

    return AocError(f"{shown(path)} is not valid TOML: {cause}.\n{explain_slip(text, cause)}")


def read_record(path: Path) -> dict[str, Any]:
    """Read a JSON file of `.aoc/`, as `read_toml` reads a TOML file."""
    if not path.exists():
        return {}
    try:
        record = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise damaged(path, error) from None
    if not isinstance(record, dict) or "format" not in record:
        raise damaged(path, "it has no format version")
    return without_version(record, path)


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_file(path, json.dumps({"format": FORMAT, **record}, indent=1) + "\n")


def is_time(value: Any) -> bool:
    """Say whether a stored value can be a number of seconds, or a moment."""
    return type(value) in (int, float) and 0 <= value < 2**35


def toml_value(item: Any) -> str:
    """Write a value on one line of TOML 1.0. tomlkit may use 1.1's escapes, which tomllib lacks."""
    if isinstance(item, Mapping):
        return f"{{ {', '.join(toml_lines(item))} }}"
    if isinstance(item, list):
        return f"[{', '.join(map(toml_value, item))}]"
    if isinstance(item, str):
        return json.dumps(item, ensure_ascii=False).replace("\x7f", "\\u007f")
    import tomlkit

    return str(tomlkit.item(item).as_string())


def toml_lines(table: Mapping[str, Any]) -> list[str]:
    return [f"{toml_key(key)} = {toml_value(value)}" for key, value in table.items()]


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else toml_value(key)


def damaged(path: Path, cause: object) -> AocError:
    return AocError(f"{shown(path)} is damaged: {cause}.\n{KEPT}")


def without_version(contents: dict[str, Any], path: Path) -> dict[str, Any]:
    """Take `format` out of the contents, and refuse a file that a later release wrote."""
    version = contents.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise AocError(f"{shown(path)}: `format` must be {FORMAT}, not {version!r}.")
    if version > FORMAT:
        raise AocError(
            f"{shown(path)} has format {version}, and this aoc knows only format {FORMAT}.\n"
            "Upgrade aoc; the file was left as it is."
        )
    return contents


def check_keys(table: dict[str, Any], known: Collection[str], place: str) -> None:
    """Refuse the first key that is not known, and suggest the nearest one that is."""
    for key in table:
        if key not in known:
            import difflib

            nearest = difflib.get_close_matches(key, known, 1)
            hint = f"Did you mean `{nearest[0]}`? " if nearest else ""
            raise AocError(f"{place}: unknown key `{key}`. {hint}The keys are {', '.join(known)}.")


def check_type(table: dict[str, Any], key: str, types: tuple[type, ...], place: str) -> Any:
    """Return the key's value, or None if it is absent. A value of another type is refused."""
    value = table.get(key)
    if value is None or type(value) in types:
        return value
    names = [TYPE_NAMES.get(kind, "a number") for kind in types]
    wanted = " or ".join(dict.fromkeys(names))
    raise AocError(f"{place}: `{key}` must be {wanted}, not {repr(value)[:60]}.")
