"""Changes a solution's example file, without doubling an example or losing a comment."""

import re
from collections.abc import Iterable
from typing import Any

from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Example
from aocrun.files.formats import STRING_OR_COMMENT, TOML_HEADER, parse_toml, toml_value
from aocrun.files.storage import rewrite_text
from aocrun.files.text import read_text, shown
from aocrun.workspace.examples import read_examples
from aocrun.workspace.root import Workspace

BLANK = f"""{TOML_HEADER}
# Paste an example between the quotes, and give its answers.
[[example]]
input = '''
'''
# part1 = 0
# part2 = 0
"""
EMPTY_TABLE = r"^[ \t]*\[\[.?example.?\]\]\s*(?=(?:#.*|\s)*+(?:\[\[|\Z))"


def write_blank(workspace: Workspace, entry: Entry) -> bool:
    with workspace.locked():
        missing = not entry.examples_path.exists()
        if missing:
            rewrite_text(entry.examples_path, BLANK)
    return missing


def add_examples(
    workspace: Workspace, entry: Entry, offered: Iterable[Example], taken: set[str] | None = None
) -> list[Example]:
    """Returns what was new. A parameter that is not among `taken` goes into a comment."""
    with workspace.locked():
        present, document = opened(entry)
        added, blocks = [], []
        for example in offered:
            answers = {p: a for p, a in example.answers.items() if is_new(example, p, present)}
            if not answers:
                continue
            usable = taken is None or set(example.params) <= taken
            # Without its parameters an example may well fail, which must not block a submission.
            example = example._replace(answers=answers, guessed=example.guessed or not usable)
            added.append(example)
            if not join(example, present, document):
                blocks.append(block(example, usable))
        if added:
            save(entry, document, blocks)
    return added


def revise(space: Workspace, entry: Entry, part: int, old: Example, new: Example | None) -> bool:
    """Confirm one part of an example as `new` has it, or else drop it. False if it is gone."""
    import tomlkit

    with space.locked():
        present, document = opened(entry)
        same = [each for each in present if each == old._replace(number=each.number)]
        if not same:
            return False
        table, key, blocks = document["example"][same[0].number - 1], f"part{part}", []
        others = [f"part{each}" for each in old.answers if each != part]
        new = new and new._replace(answers={part: new.answers[part]}, guessed=False)
        if new is None or join(new, present, document):
            for name in [key] if others else list(table):
                del table[name]
        else:
            if others:  # they stay unconfirmed, in a table of their own
                rest = {name: table.item(name) for name in table if name != key}
                blocks.append(f"[[example]]\n{tomlkit.dumps(rest)}")
            for name in ["guessed", *others]:
                del table[name]
            if new.text != old.text:
                put(table, "input", input_value(new.text))
            for name, value in ((key, new.answers[part]), ("params", new.params)):
                if value != table.get(name, {}):
                    put(table, name, toml_value(value))
        save(entry, document, blocks)
    return True


def opened(entry: Entry) -> tuple[list[Example], Any]:
    import tomlkit

    text = read_text(entry.examples_path) if entry.examples_path.exists() else ""
    if text == BLANK or not text.strip():
        return [], tomlkit.parse(TOML_HEADER)
    return read_examples(entry), tomlkit.parse(text)


def is_new(example: Example, part: int, present: list[Example]) -> bool:
    answered = [each for each in present if part in each.answers]
    if example.guessed:  # the user may have corrected the same unconfirmed one before
        return not answered
    return not any(
        each.text == example.text
        and (each.params == example.params or each.answers[part] == example.answers[part])
        for each in answered
    )


def join(example: Example, present: list[Example], document: Any) -> bool:
    """Give its answers to an example that differs in nothing else, if there is one."""
    for host in present:
        twin = host._replace(answers=example.answers, number=example.number)
        if example in (twin, twin._replace(name=None)) and not {*host.answers} & {*example.answers}:
            for part, answer in example.answers.items():
                put(document["example"][host.number - 1], f"part{part}", toml_value(answer))
            return True
    return False


def put(table: Any, key: str, value: str) -> None:
    import tomlkit

    if key in table:
        table[key] = tomlkit.value(value)
    else:  # after the answers: tomlkit would put it below the next example's comments
        last = table.item(max(name for name in table if name.startswith(("input", "part"))))
        last.trivia.trail = last.trivia.trail.rstrip("\n") + f"\n{key} = {value}\n"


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


def input_value(text: str) -> str:
    plain = "'''" not in text and text.replace("\n", "").isprintable()
    return f"'''\n{text}\n'''" if plain else toml_value(text)


def save(entry: Entry, document: Any, blocks: list[str]) -> None:
    # A table is emptied and not deleted, since it holds the comments above the next one.
    kept = re.sub(f"(?m)({STRING_OR_COMMENT})|{EMPTY_TABLE}", r"\1", document.as_string())
    text = "\n".join([kept.rstrip("\n") + "\n", *blocks])
    try:
        parse_toml(text)
    except ValueError:
        raise AocError(
            f"Cannot add to {shown(entry.examples_path)}, which was left as it is.\n"
            "Write its examples as [[example]] tables."
        ) from None
    rewrite_text(entry.examples_path, text)
