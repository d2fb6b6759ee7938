"""Changes a solution's example file, without doubling an example or losing a comment."""

from collections.abc import Iterable

from aocrun.core.model import Entry, Example, Expected
from aocrun.files.formats import TOML_HEADER, toml_value
from aocrun.files.storage import rewrite_text
from aocrun.files.text import read_text
from aocrun.workspace.example_file import HEADER, ExampleFile, ExampleTable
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
SET_ASIDE = "The code that earned the star fails this unconfirmed example:"


def write_blank(workspace: Workspace, entry: Entry) -> bool:
    """Start an example file for the user to fill in. Say whether there was none yet."""
    with workspace.locked():
        missing = not entry.examples_path.exists()
        if missing:
            rewrite_text(entry.examples_path, BLANK)
    return missing


def add_examples(
    workspace: Workspace, entry: Entry, offered: Iterable[Example], taken: set[str] | None = None
) -> list[Example]:
    """Add the answers that the file lacks, and return their examples.

    `taken` are the parameters that the solution takes. Any others go into a comment.
    """
    with workspace.locked():
        present, file = open_examples(entry)
        added = []
        for example in offered:
            answers = new_answers(example, present)
            if not answers:
                continue
            params_usable = taken is None or set(example.params) <= taken
            example = example._replace(answers=answers)
            if not params_usable:  # without them it may well fail, through no fault of the code
                example = example._replace(guessed=True)
            added.append(example)
            if not join_to_twin(example, present, file):
                file.add_text(table_text(example, params_usable))
        if added:
            file.save()
    return added


def revise(
    workspace: Workspace, entry: Entry, part: int, old: Example, new: Example | None
) -> bool:
    """Confirm one part of an example as `new` has it, or drop it. Say if it was there."""
    with workspace.locked():
        present, file = open_examples(entry)
        table = table_of(old, present, file)
        if table is None:
            return False
        if new is not None:
            new = new._replace(answers={part: new.answers[part]}, guessed=False)
        if new is None or join_to_twin(new, present, file):
            table.remove(*keys_only_for(part, old, table))
        else:
            confirm(table, part, old, new, file)
        file.save()
    return True


def set_aside(workspace: Workspace, entry: Entry, part: int, example: Example) -> bool:
    """Turn one part of an example into a comment. Say whether it was still there."""
    with workspace.locked():
        present, file = open_examples(entry)
        table = table_of(example, present, file)
        if table is None:
            return False
        table.comment_out(*keys_only_for(part, example, table), reason=SET_ASIDE)
        file.save()
    return True


def confirm(table: ExampleTable, part: int, old: Example, new: Example, file: ExampleFile) -> None:
    """Make the table that of a confirmed example, with the answer and the parameters of `new`."""
    key = f"part{part}"
    if other_answers := [f"part{other}" for other in old.answers if other != part]:
        # They stay unconfirmed, in a table of their own.
        file.add(table.split_off(*other_answers, "guessed", leaving=key))
    table.remove("guessed")
    if new.answers[part] != old.answers[part]:
        table.put(key, toml_value(new.answers[part]))
    if not new.params:
        table.remove("params")
    elif new.params != old.params:
        table.put("params", toml_value(new.params))


def keys_only_for(part: int, example: Example, table: ExampleTable) -> list[str]:
    """Return the part's answer, or the whole table if it has no other answer."""
    if len(example.answers) > 1:
        return [f"part{part}"]
    return [HEADER, *table.values]


def open_examples(entry: Entry) -> tuple[list[Example], ExampleFile]:
    """Return the examples that the file holds, and the file to edit. A blank one is dropped."""
    path = entry.examples_path
    text = read_text(path) if path.exists() else ""
    if text == BLANK or not text.strip():
        return [], ExampleFile(path, TOML_HEADER)
    return read_examples(entry), ExampleFile(path, text)


def table_of(example: Example, present: list[Example], file: ExampleFile) -> ExampleTable | None:
    """Find the example in the file, though it may have moved since it ran."""
    for candidate in present:
        if candidate == example._replace(number=candidate.number):
            return file.tables[candidate.number - 1]
    return None


def new_answers(example: Example, present: list[Example]) -> dict[int, Expected]:
    answers = example.answers.items()
    return {part: answer for part, answer in answers if is_new(example, part, present)}


def is_new(example: Example, part: int, present: list[Example]) -> bool:
    """Say whether the file lacks this part of the example."""
    answered = [other for other in present if part in other.answers]
    if example.guessed and not example.is_from_stress:  # the user may have corrected it before
        return not answered
    for other in answered:
        if other.text != example.text:
            continue
        if other.params == example.params or other.answers[part] == example.answers[part]:
            return False
    return True


def join_to_twin(example: Example, present: list[Example], file: ExampleFile) -> bool:
    """Give its answers to an example that differs in nothing else. Say whether there was one."""
    for other in present:
        if are_twins(example, other):
            table = file.tables[other.number - 1]
            for part, answer in example.answers.items():
                table.put(f"part{part}", toml_value(answer))
            return True
    return False


def are_twins(example: Example, other: Example) -> bool:
    """Say whether they answer different parts, and are alike but for a name that `other` has."""
    if example.answers.keys() & other.answers.keys():
        return False
    other = other._replace(answers=example.answers, number=example.number)
    return example in (other, other._replace(name=None))


def table_text(example: Example, params_usable: bool) -> str:
    lines = [HEADER]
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
