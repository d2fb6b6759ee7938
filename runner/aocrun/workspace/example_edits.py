"""Changes a solution's example file, without doubling an example or losing a comment."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Example
from aocrun.files.formats import (
    TOML_HEADER,
    parse_toml,
    toml_value,
)
from aocrun.files.storage import rewrite_text
from aocrun.files.text import read_text, shown
from aocrun.workspace.examples import ANSWER_KEYS, read_examples
from aocrun.workspace.root import Workspace

BLANK = f"""{TOML_HEADER}
# Paste an example between the quotes, and give its answers.
[[example]]
input = '''
'''
# part1 = 0
# part2 = 0
"""
EMPTY_TABLE = re.compile(r"^\[\[example\]\] *(?:\n|\Z)+(?=(?:#.*|\s)*+(?:\[\[example|\Z))", re.M)


def write_blank(workspace: Workspace, entry: Entry) -> bool:
    with workspace.locked():
        missing = not entry.examples_path.exists()
        if missing:
            rewrite_text(entry.examples_path, BLANK)
    return missing


class ExampleFile:
    """The file as it is edited. Its tables keep their places until it is saved."""

    def __init__(self, entry: Entry) -> None:
        import tomlkit

        self.entry, path = entry, entry.examples_path
        self.examples, text = read_examples(entry), read_text(path) if path.exists() else ""
        if text == BLANK or not text.strip():
            self.examples, text = [], TOML_HEADER
        self.document: Any = tomlkit.parse(text)
        self.blocks: list[str] = []

    def find(self, example: Example, part: int) -> Example | None:
        """The unconfirmed one that says the same of a part, wherever it is by now."""
        said = example.text, example.answers.get(part)
        same = (each for each in self.examples if (each.text, each.answers.get(part)) == said)
        return next(
            (
                each
                for each in same
                if each.guessed and each.params.items() <= example.params.items()
            ),
            None,
        )

    def table(self, example: Example) -> Any:
        return self.document["example"][example.number - 1]

    def set(self, example: Example, key: str, text: str) -> None:
        import tomlkit

        self.table(example)[key] = tomlkit.value(text)

    def join(self, example: Example) -> bool:
        """Give its answers to an example that differs in nothing else, if there is one."""
        host = next((each for each in self.examples if can_hold(each, example)), None)
        for part, answer in example.answers.items() if host else ():
            self.set(host or example, f"part{part}", toml_value(answer))
        return host is not None

    def remove(self, example: Example, part: int) -> None:
        table = self.table(example)
        table.pop(f"part{part}", None)
        for key in [] if any(key in table for key in ANSWER_KEYS) else list(table):
            del table[key]

    def confirm(self, written: Example, repair: Example, part: int) -> None:
        table = self.table(written)
        passed = written._replace(text=repair.text, params=repair.params, guessed=False)
        if self.join(passed._replace(answers={part: written.answers[part]})):
            self.remove(written, part)
            return
        if others := [f"part{each}" for each in written.answers if each != part]:
            rest = {key: table[key] for key in table if key != f"part{part}"}
            self.blocks.append(block_of(rest))
            for key in others:
                del table[key]
        del table["guessed"]
        if repair.text != written.text:
            self.set(written, "input", input_value(repair.text))
        if repair.params != written.params:
            self.set(written, "params", toml_value(repair.params))

    def save(self) -> None:
        # A table is emptied and not deleted, since it holds the comments above the next one.
        kept = EMPTY_TABLE.sub("", self.document.as_string())
        text = "\n".join([kept.rstrip("\n") + "\n", *self.blocks])
        rewrite_text(self.entry.examples_path, checked(text, self.entry))


def add_examples(
    workspace: Workspace,
    entry: Entry,
    offered: Iterable[Example],
    taken: Collection[str] | None = None,
) -> list[Example]:
    """Returns what was new. A parameter that is not among `taken` goes into a comment."""
    with workspace.locked():
        file, added = ExampleFile(entry), []
        for example in offered:
            new = {p: a for p, a in example.answers.items() if is_new(example, p, file.examples)}
            if not new:
                continue
            usable = taken is None or set(example.params) <= set(taken)
            # Without its parameters an example may well fail, which must not block a submission.
            example = example._replace(answers=new, guessed=example.guessed or not usable)
            added.append(example)
            if not file.join(example):
                file.blocks.append(block(example, usable))
        if added:
            file.save()
    return added


def drop_answer(workspace: Workspace, entry: Entry, example: Example, part: int) -> bool:
    """An example goes with its last answer. Returns whether it was still there."""
    with workspace.locked():
        file = ExampleFile(entry)
        if found := file.find(example, part):
            file.remove(found, part)
            file.save()
    return found is not None


def confirm_examples(
    workspace: Workspace, entry: Entry, passed: list[tuple[Example, Example]], part: int
) -> int:
    """Each is given as it is written and as it passed. Returns how many were still there."""
    with workspace.locked():
        file = ExampleFile(entry)
        found = {same.number: (same, new) for old, new in passed if (same := file.find(old, part))}
        for written, repair in found.values():
            file.confirm(written, repair, part)
        if found:
            file.save()
    return len(found)


def is_new(example: Example, part: int, present: list[Example]) -> bool:
    answered = [each for each in present if part in each.answers]
    if example.guessed:  # the user may have corrected the same guess before
        return not answered
    return not any(
        each.text == example.text
        and (
            each.answers[part] == example.answers[part]
            or (each.params == example.params and not each.guessed)
        )
        for each in answered
    )


def can_hold(host: Example, example: Example) -> bool:
    def setting(each: Example) -> object:
        return each._replace(
            answers={}, number=0, name=example.name and each.name, slow=example.slow and each.slow
        )

    return setting(host) == setting(example) and not set(host.answers) & set(example.answers)


def block(example: Example, params_usable: bool) -> str:
    lines = ["[[example]]"]
    if example.name:
        lines.append(f"name = {toml_value(example.name)}")
    lines.append(f"input = {input_value(example.text)}")
    lines += [f"part{part} = {toml_value(answer)}" for part, answer in example.answers.items()]
    if example.params:
        params = f"params = {toml_value(dict(example.params))}"
        lines.append(params if params_usable else f"# {params}  # once a function takes these")
    if example.source:
        lines.append(f"source = {toml_value(example.source)}")
    if example.guessed:
        lines.append("guessed = true")
    return "\n".join(lines) + "\n"


def block_of(items: dict[str, Any]) -> str:
    return "".join(["[[example]]\n", *(f"{k} = {spelled(k, v)}\n" for k, v in items.items())])


def spelled(key: str, item: Any) -> str:
    return input_value(item.rstrip("\n")) if key == "input" else toml_value(item)


def input_value(text: str) -> str:
    plain = "'''" not in text and text.replace("\n", "").isprintable()
    return f"'''\n{text}\n'''" if plain else toml_value(text)


def checked(text: str, entry: Entry) -> str:
    try:
        parse_toml(text)
    except ValueError:
        raise AocError(
            f"Cannot add to {shown(entry.examples_path)}, which was left as it is.\n"
            "Write its examples as [[example]] tables."
        ) from None
    return text
