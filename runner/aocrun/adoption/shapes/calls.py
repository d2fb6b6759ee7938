"""Works out how to call each part: as the file itself does, or else as its text suggests."""

import ast
import copy
import re
from typing import NamedTuple

from aocrun.adoption.shapes import usage
from aocrun.adoption.shapes.argument import hinted_by, wanted_by
from aocrun.adoption.shapes.reach import Program
from aocrun.adoption.shapes.sources import is_stdin, opened_by
from aocrun.adoption.shapes.steps import Step
from aocrun.adoption.shapes.syntax import (
    DEFINITIONS,
    Functions,
    Unclear,
    UnclearArgument,
    calls_to,
    inside,
    name_of,
    names_in,
    parameters,
    required,
)
from aocrun.worker.adopted.feed import INPUT_NAME

PARSER = re.compile(
    r"(parse|process|prepare|read|load|get)_?(data|input|file|puzzle)|parse(_lines)?"
)
ARGUMENTS = {
    "text": f"{INPUT_NAME}.text",
    "lines": f"{INPUT_NAME}.text.splitlines()",
    "file": f"{INPUT_NAME}.open()",
    "path": INPUT_NAME,
}


class Recipe(NamedTuple):
    steps: list[Step]
    call: ast.Call
    value_shown: bool = True  # if not, the part may print its answer itself


def as_the_file_does(
    steps: list[Step], functions: Functions, parts: dict[int, str]
) -> dict[int, Recipe]:
    names = set(parts.values())
    calls = {part: found for part, name in parts.items() if (found := usage.real_call(steps, name))}
    recipes = {}
    for part, (place, call) in calls.items():
        if calls_to(names, call)[1:] and part == 1:
            raise Unclear
        before = needed(steps[:place], call, functions, names, [each[1] for each in calls.values()])
        recipes[part] = Recipe(before, call, usage.is_shown(call, steps[place:], names))
    if len(recipes) == 1 and len(parts) == 2:  # the other call is commented out
        [(part, recipe)] = recipes.items()
        own, other = functions[parts[part]], functions[parts[3 - part]]
        if [each.arg for each in parameters(own)] != [each.arg for each in parameters(other)]:
            raise Unclear
        settings = [*recipe.call.args[1:], *(each.value for each in recipe.call.keywords)]
        parsers = [name for name in functions if "parse" in name and "line" not in name]
        if len(parsers) > 1 or any(isinstance(each, ast.Constant) for each in settings):
            raise Unclear
        call = ast.Call(ast.Name(other.name, ast.Load()), recipe.call.args, recipe.call.keywords)
        later = [step for step in steps[calls[part][0] :] if isinstance(step[0], DEFINITIONS)]
        borrowed = ast.copy_location(call, recipe.call)
        recipes[3 - part] = recipe._replace(steps=recipe.steps + later, call=borrowed)
    return recipes


def needed(
    steps: list[Step], call: ast.Call, functions: Functions, parts: set[str], real: list[ast.Call]
) -> list[Step]:
    """The steps before a call, without prints, and without parts unless it builds on them."""
    kept: list[Step] = []
    used = names_in(call) | names_in(functions[name_of(call)]) - local_names(
        functions[name_of(call)]
    )
    for step in reversed(steps):
        statement = step.statement
        calls = [] if isinstance(statement, DEFINITIONS) else calls_to(parts, statement)
        if calls and not names_in(statement, ast.Store) & used:
            earlier = next((each for each in calls if each in real), None)
            shared = earlier and set(map(ast.dump, earlier.args)) & set(map(ast.dump, call.args))
            shares = bool(
                shared and any(isinstance(each, (ast.Name, ast.Starred)) for each in call.args)
            )
            if earlier and usage.leaves_traces(functions[name_of(earlier)], shares):
                kept.append(Step(ast.copy_location(ast.Expr(earlier), statement)))
                used |= names_in(earlier)
        elif not usage.only_shows(statement):
            if not isinstance(statement, DEFINITIONS):
                if any(isinstance(node, (ast.Return, ast.Yield)) for node in inside(statement)):
                    raise Unclear
                used |= names_in(statement)
            kept.append(step)
    return kept[::-1]


def local_names(function: ast.FunctionDef) -> set[str]:
    return names_in(function, ast.Store) | {each.arg for each in parameters(function)}


def on_any_input(recipe: Recipe, functions: Functions) -> Recipe:
    """With our path for the one that the file's driver opens. Top-level code stays as it is."""
    steps = [step if step.place is not None else copy.deepcopy(step) for step in recipe.steps]
    call = copy.deepcopy(recipe.call)
    examples = usage.example_names([*recipe.steps, Step(ast.Expr(recipe.call))])
    slots = []
    for (top, place), held in zip([*steps, (call, None)], examples, strict=True):
        for node in ast.walk(top) if place is None else ():
            if isinstance(node, ast.Call):
                path = opened_by(node)
                function = functions.get(name_of(node)) if isinstance(node.func, ast.Name) else None
                if function and node.args and wanted_by(function, functions) == "path":
                    path = node.args[0]
                if path and not is_stdin(path) and not usage.is_example(path, held):
                    slots.append((node, path))
    if len({ast.dump(path) for _, path in slots}) != 1:
        return recipe
    for node, path in slots:
        ours = ast.Name(INPUT_NAME, ast.Load())
        if isinstance(node.func, ast.Attribute) and node.func.value is path:
            node.func.value = ours
        else:
            node.args[0] = ours
    return recipe._replace(steps=steps, call=call)


def parser_for(function: ast.FunctionDef, functions: Functions, program: Program) -> str | None:
    """The function whose result the part takes; none where the part calls it itself."""
    parsers = [name for name in functions if PARSER.fullmatch(name)]
    called = set(map(name_of, program.reached(function.body)))
    if called & set(parsers) or not parameters(function):
        return None
    inner = {name for each in parsers for name in names_in(functions[each]) - {each}}
    parsers = [name for name in parsers if name not in inner]
    parsers = [name for name in parsers if name.startswith("parse")] or parsers
    if len(parsers) > 1:
        raise Unclear(f"both {parsers[0]} and {parsers[1]} may be its parser")
    return parsers[0] if parsers else None


def by_its_text(
    name: str, functions: Functions, program: Program, chosen: str | None, usual: str | None
) -> tuple[ast.Call, str | None]:
    """A call of a part that the file never calls, and the kind of argument that it starts from."""
    function = functions[name]
    parser = parser_for(function, functions, program)
    first = functions[parser] if parser else function
    if required(first) > 1:
        raise Unclear(f"nothing shows what to pass to {first.name}")
    kind, argument = None, ""
    if parameters(first):
        conventional = "text" if parser and not is_iterated(first) else None
        shown = wanted_by(first, functions)
        if shown == "lines" and usual == "file":  # a loop over lines takes either
            shown = usual
        kind = chosen or shown or usual or hinted_by(first) or conventional
        if kind is None:
            raise UnclearArgument(f"nothing shows what {first.name} takes")
        argument = ARGUMENTS[kind]
    if parser:
        argument = f"{'*' * (required(function) > 1)}{parser}({argument})"
    call = ast.parse(f"{name}({argument})", mode="eval").body
    assert isinstance(call, ast.Call)
    return ast.copy_location(call, function), kind


def is_iterated(function: ast.FunctionDef) -> bool:
    """Whether it goes through its argument's items, which may be lines or characters."""
    name = parameters(function)[0].arg
    for node in inside(function):
        whole = [
            getattr(node, "iter", None),
            node.value if isinstance(node, ast.Subscript) else None,
        ]
        if isinstance(node, ast.Call) and name_of(node) in (
            "map",
            "list",
            "enumerate",
            "zip",
            "len",
        ):
            whole += node.args
        if any(isinstance(each, ast.Name) and each.id == name for each in whole):
            return True
    return False
