"""Reads and writes TOML and JSON files, each of which carries a format version."""

import contextlib
import json
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aocrun.core.errors import AocError
from aocrun.files.storage import rewrite_text, write_file
from aocrun.files.text import read_text, shown

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

FORMAT = 1
TOML_HEADER = f"format = {FORMAT}\n"
KEPT = "The file was left as it is: mend it, or move it away to start afresh."


def read_toml(path: Path) -> dict[str, Any]:
    """The file's contents without its version; nothing if there is no file."""
    if not path.exists():
        return {}
    import tomllib

    text = read_text(path)
    try:
        return without_version(tomllib.loads(text), path)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        hint = " Between ''' quotes, a backslash is itself." if "\\" in text else ""
        raise AocError(
            f"{shown(path)} is not valid TOML: {cause}.\n"
            f"Mend that; the file was left as it is.{hint}"
        ) from None


def read_record(path: Path) -> dict[str, Any]:
    """The same, for the JSON files in `.aoc/`."""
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
    return type(value) in (int, float) and 0 <= value < 2**35


def toml_value(item: Any) -> str:
    """One line of TOML 1.0, which is all that tomllib reads; tomlkit may write 1.1's escapes."""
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


@contextlib.contextmanager
def editing_toml(path: Path) -> Iterator["TOMLDocument"]:
    """Change a TOML file, keeping its comments. The caller holds the lock."""
    import tomlkit

    read_toml(path)  # refuses a damaged or newer file
    before = read_text(path) if path.exists() else ""
    document = tomlkit.parse(before if before.strip() else TOML_HEADER)
    yield document
    after = document.as_string()
    if after == before:
        return
    if not reads_as(after, document.unwrap()):
        raise AocError(
            f"Cannot add to {shown(path)} as it is laid out, so it was left as it is.\n"
            "Give each table a [header] in place of dotted keys, and try again."
        )
    rewrite_text(path, after)


def reads_as(text: str, meant: object) -> bool:
    """tomlkit can put a new table where it swallows the dotted keys that follow."""
    import tomllib

    try:
        return tomllib.loads(text) == meant
    except ValueError:
        return False


def damaged(path: Path, cause: object) -> AocError:
    return AocError(f"{shown(path)} is damaged: {cause}.\n{KEPT}")


def without_version(contents: dict[str, Any], path: Path) -> dict[str, Any]:
    version = contents.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise AocError(f"{shown(path)}: `format` must be {FORMAT}, not {version!r}.")
    if version > FORMAT:
        raise AocError(
            f"{shown(path)} has format {version}, and this aoc knows only format {FORMAT}.\n"
            "Upgrade aoc; the file was left as it is."
        )
    return contents


def refuse_reserved_id(puzzle: str, path: Path) -> None:
    if puzzle == "format":
        raise AocError(f"{shown(path)} keeps its version as `format`. Rename that solution.")


def check_keys(table: dict[str, Any], known: Collection[str], place: str) -> None:
    for key in table:
        if key not in known:
            import difflib

            nearest = difflib.get_close_matches(key, known, 1)
            hint = f"Did you mean `{nearest[0]}`? " if nearest else ""
            raise AocError(f"{place}: unknown key `{key}`. {hint}The keys are {', '.join(known)}.")


def check_type(table: dict[str, Any], key: str, types: tuple[type, ...], place: str) -> Any:
    """The key's value, or None if it is absent."""
    value = table.get(key)
    if value is not None and type(value) not in types:
        names = {str: "a string", bool: "true or false", dict: "a table", list: "an array"}
        wanted = " or ".join(dict.fromkeys(names.get(each, "a number") for each in types))
        raise AocError(f"{place}: `{key}` must be {wanted}, not {repr(value)[:60]}.")
    return value
