"""An example file as its owner wrote it, which an edit changes one statement at a time.

Comments are never deleted, and the new text is read back before it replaces the file.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from aocrun.core.errors import AocError
from aocrun.files.formats import STRING_OR_COMMENT, parse_toml
from aocrun.files.storage import rewrite_text
from aocrun.files.text import shown

TOKEN = re.compile(rf"{STRING_OR_COMMENT}|[\[\]{{}}\n]")
HEADER = "[[example]]"  # also the key of the statement that starts an example


class TomlStatement(NamedTuple):
    """A line of TOML, or the several lines of one value."""

    text: str
    key: str | None = None  # the example's key that it sets; None for a comment or a blank line

    @property
    def comments(self) -> list[str]:
        return [token for token in TOKEN.findall(self.text) if token.startswith("#")]


class ExampleTable:
    """One `[[example]]`, down to the next. `values` is what its statements must read as."""

    def __init__(self, statements: list[TomlStatement], values: dict[str, Any]) -> None:
        self.statements = statements
        self.values = values

    def put(self, key: str, value: str) -> None:
        """Set a key to a value that is written in TOML, below the input and the answers."""
        self.remove(key)
        below = 0
        for place, other in enumerate(self.statements):
            if other.key and other.key.startswith(("input", "part")):
                below = place
        statement = TomlStatement(f"{key} = {value}\n", key)
        self.statements.insert(below + 1, statement)
        self.values |= parse_toml(statement.text)

    def remove(self, *keys: str) -> None:
        """Delete the keys, and leave each comment beside them on a line of its own."""
        for place, statement in enumerate(self.statements):
            if statement.key in keys:
                comments = "".join(f"{comment}\n" for comment in statement.comments)
                self.statements[place] = TomlStatement(comments)
        self.forget(keys)

    def comment_out(self, *keys: str, reason: str) -> None:
        """Turn the keys into comments, below one that gives the reason."""
        heading = f"# {reason}\n"
        for place, statement in enumerate(self.statements):
            if statement.key in keys:
                lines = statement.text.removesuffix("\n").split("\n")
                comments = "".join(f"# {line}\n" for line in lines)
                self.statements[place] = TomlStatement(heading + comments)
                heading = ""
        self.forget(keys)

    def split_off(self, *keys: str, leaving: str) -> "ExampleTable":
        """Move the keys to a new table, which gets a copy of every other key but `leaving`."""
        copied = [line for line in self.statements if line.key and line.key != leaving]
        other = ExampleTable(copied, dict(self.values))
        other.forget((leaving,))
        self.statements = [line for line in self.statements if line.key not in keys]
        self.forget(keys)
        return other

    def forget(self, keys: tuple[str, ...]) -> None:
        self.values = {key: value for key, value in self.values.items() if key not in keys}


class ExampleFile:
    """The tables of an example file, whose text has been read as examples without an error."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.settings = parse_toml(text)
        values = self.settings.pop("example", [])
        if not text.endswith("\n"):
            text += "\n"
        self.preamble, *groups = grouped(text)
        if len(groups) != len(values):  # as in `example = [{ ... }]`
            raise self.refusal()
        self.tables = list(map(ExampleTable, groups, values))

    def add(self, table: ExampleTable) -> None:
        """Put a table at the end, after one blank line."""
        if not self.text().endswith("\n\n"):
            table.statements[0] = TomlStatement(f"\n{table.statements[0].text}", HEADER)
        self.tables.append(table)

    def add_text(self, text: str) -> None:
        self.add(*ExampleFile(self.path, text).tables)

    def text(self) -> str:
        statements = [statement for table in self.tables for statement in table.statements]
        return "".join(statement.text for statement in self.preamble + statements)

    def save(self) -> None:
        """Write the file, unless its new text would read as anything but what the edits meant."""
        text = self.text().rstrip("\n") + "\n"
        meant = dict(self.settings)
        if examples := [table.values for table in self.tables if table.values]:
            meant["example"] = examples
        try:
            read_back = parse_toml(text)
        except ValueError:
            raise self.refusal() from None
        if comparable(read_back) != comparable(meant):
            raise self.refusal()
        rewrite_text(self.path, text)

    def refusal(self) -> AocError:
        return AocError(
            f"Cannot add to {shown(self.path)}, which was left as it is.\n"
            "Write its examples as [[example]] tables."
        )


def comparable(document: dict[str, Any]) -> str:
    """Return it as text, in which `nan` equals itself and 1 does not equal 1.0."""
    return json.dumps(document, sort_keys=True, default=str)


def grouped(text: str) -> list[list[TomlStatement]]:
    """Return the statements above the first example, and then those of each example."""
    groups: list[list[TomlStatement]] = [[]]
    section = None  # the key of a header such as [example.params], which owns the lines below it
    for statement in split_statements(text):
        parsed = parse_toml(statement)
        key = next(iter(parsed), None)
        if not statement.lstrip().startswith("["):
            if key and section:
                key = section
            groups[-1].append(TomlStatement(statement, key))
        elif isinstance(parsed.get("example"), list):
            section = None
            groups.append([TomlStatement(statement, HEADER)])
        else:
            section = next(iter(parsed.get("example", ())), None)
            groups[-1].append(TomlStatement(statement, section))
    return groups


def split_statements(text: str) -> Iterator[str]:
    """Cut at each line end that is outside all strings and brackets."""
    start = 0
    depth = 0
    for token in TOKEN.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth -= 1
        elif token[0] == "\n" and depth == 0:
            yield text[start : token.end()]
            start = token.end()
