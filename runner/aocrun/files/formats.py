"""Reads stored files, each of which carries a format version."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from aocrun.core.errors import AocError
from aocrun.files.text import read_text, shown

FORMAT = 1
KEPT = "The file was left as it is: mend it, or move it away to start afresh."


def read_toml(path: Path) -> dict[str, Any]:
    """The file's contents without its version; nothing if there is no file."""
    if not path.exists():
        return {}
    import tomllib

    try:
        return without_version(tomllib.loads(read_text(path)), path)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        hint = " Between ''' quotes, a backslash is itself." * ("Unescaped" in str(cause))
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


def record_text(record: dict[str, Any]) -> str:
    return json.dumps({"format": FORMAT, **record}, indent=1) + "\n"


def toml_string(text: str) -> str:
    """In TOML 1.0, which is all that tomllib reads; tomlkit may write 1.1's escapes."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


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
