"""Changes a solution's example file, without doubling an example or losing a comment."""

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


def write_blank(workspace: Workspace, entry: Entry) -> bool:
    with workspace.locked():
        missing = not entry.examples_path.exists()
        if missing:
            rewrite_text(entry.examples_path, BLANK)
    return missing


def add_examples(
    workspace: Workspace,
    entry: Entry,
    offered: Iterable[Example],
    taken: Collection[str] | None = None,
    *,
    replace_guesses: bool = False,
) -> list[Example]:
    """Returns what was new. A parameter that is not among `taken` goes into a comment."""
    import tomlkit

    path = entry.examples_path
    with workspace.locked():
        present = read_examples(entry)
        before = read_text(path) if path.exists() else ""
        if before == BLANK or not before.strip():
            before, present = TOML_HEADER, []
        document: Any = tomlkit.parse(before)
        offered = list(offered)
        if replace_guesses:
            present = drop_guesses(document, present, {p for each in offered for p in each.answers})
        added, blocks = [], []
        for example in offered:
            answers = {p: a for p, a in example.answers.items() if is_new(example, p, present)}
            if not answers:
                continue
            usable = taken is None or set(example.params) <= set(taken)
            # Without its parameters an example may well fail, which must not block a submission.
            example = example._replace(answers=answers, guessed=example.guessed or not usable)
            added.append(example)
            host = next((each for each in present if can_hold(each, example)), None)
            if host is None:
                blocks.append(block(example, usable))
                continue
            table = document["example"][host.number - 1]
            for part, answer in answers.items():
                table[f"part{part}"] = tomlkit.value(toml_value(answer))
        text = "\n".join([document.as_string().rstrip("\n") + "\n", *blocks])
        if text != before and (added or replace_guesses):
            rewrite_text(path, checked(text, entry))
    return added


def drop_guesses(document: Any, present: list[Example], parts: set[int]) -> list[Example]:
    """Take out the guessed answers to these parts, and return the examples that remain."""
    kept: list[Example] = []
    for example in present:
        if example.guessed and parts & set(example.answers):
            answers = {p: a for p, a in example.answers.items() if p not in parts}
            if not answers:
                del document["example"][len(kept)]
                continue
            for part in parts:
                document["example"][len(kept)].pop(f"part{part}", None)
            example = example._replace(answers=answers)
        kept.append(example._replace(number=len(kept) + 1))
    if not kept:  # tomlkit would write `example = []`, which no [[example]] may follow
        document.pop("example", None)
    return kept


def is_new(example: Example, part: int, present: list[Example]) -> bool:
    answered = [each for each in present if part in each.answers]
    if example.guessed:  # the user may have corrected the same guess before
        return not answered
    return not any(
        each.text == example.text
        and (each.params == example.params or each.answers[part] == example.answers[part])
        for each in answered
    )


def can_hold(host: Example, example: Example) -> bool:
    def setting(each: Example) -> object:
        return each.text, each.params, each.guessed, each.source

    return setting(host) == setting(example) and not set(host.answers) & set(example.answers)


def block(example: Example, params_usable: bool) -> str:
    lines = ["[[example]]"]
    if example.name:
        lines.append(f"name = {toml_value(example.name)}")
    plain = "'''" not in example.text and example.text.replace("\n", "").isprintable()
    lines.append(
        f"input = '''\n{example.text}\n'''" if plain else f"input = {toml_value(example.text)}"
    )
    lines += [f"part{part} = {toml_value(answer)}" for part, answer in example.answers.items()]
    if example.params:
        params = f"params = {toml_value(dict(example.params))}"
        lines.append(params if params_usable else f"# {params}  # once a function takes these")
    if example.source:
        lines.append(f"source = {toml_value(example.source)}")
    if example.guessed:
        lines.append("guessed = true")
    return "\n".join(lines) + "\n"


def checked(text: str, entry: Entry) -> str:
    try:
        parse_toml(text)
    except ValueError:
        raise AocError(
            f"Cannot add to {shown(entry.examples_path)}, which was left as it is.\n"
            "Write its examples as [[example]] tables."
        ) from None
    return text
