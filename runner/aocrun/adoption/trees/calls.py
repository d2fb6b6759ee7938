"""Works out how to call the parts that a file itself never calls.

A part gets the result of the file's parser, if there is one that it does not call itself. The kind
of argument that such a call starts from is the first of these that is known:

1. `argument` in the puzzle's own table;
2. what the function's code or annotation shows;
3. what another part shows, or else `argument` in the layout;
4. what the parameter's name suggests;
5. text, for a parser that does not go through its argument's items.
"""

import ast
import contextlib
import re
from itertools import permutations

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.trees.arguments import iterates_argument, kind_hinted, kind_shown
from aocrun.adoption.trees.classes import SolutionClass
from aocrun.adoption.trees.line_roles import is_shown
from aocrun.adoption.trees.parts import SOLVER_NAMES, Parts, functions_of, outermost
from aocrun.adoption.trees.reach import Reach
from aocrun.adoption.trees.reads import reads_in
from aocrun.adoption.trees.syntax import (
    DEFINITIONS,
    inside,
    name_of,
    parameter_names,
    parameters,
    prints,
    required_count,
)
from aocrun.adoption.trees.usage import Usage
from aocrun.adoption.unrunnable import Unrunnable
from aocrun.common.programs import PlannedCalls

PARSER_NAME = re.compile(
    r"(parse|process|prepare|read|load|get)_?(data|input|file|puzzle)|parse(_lines)?"
)
# The worker evaluates a planned call among the file's globals, to which it adds `__aoc__`.
FEED = "__aoc__.feed"
INSTANCE = "__aoc_instance__"
SOURCE_BY_KIND = {
    "text": f"{FEED}.text",
    "lines": f"{FEED}.text.splitlines()",
    "file": f"open({FEED}.path, encoding='utf-8')",
    "path": f"{FEED}.as_path",
}


class CallPlanner:
    """Writes the call of a part as source, or raises `Unrunnable` rather than guess."""

    def __init__(self, parts: Parts, reach: Reach, place: Place) -> None:
        self.parts = parts
        self.reach = reach
        self.functions = parts.functions
        self.puzzle_numbers = {"year": place.puzzle.event, "day": place.puzzle.number}
        self.chosen_kind = place.own_rule.argument
        self.usual_kind = self.kind_shared_by_parts() or place.layout.argument
        self.last_kind: str | None = None  # of the argument that the last call started from

    def all_calls(self, wanted: list[int]) -> tuple[PlannedCalls, bool]:
        """Return the calls for a file that makes none, and whether one gives all the answers."""
        if self.parts.names:
            calls = {str(part): self.plan_call(names) for part, names in self.parts.names.items()}
            return calls, False
        solver = self.solver()
        together = self.gives_all_answers(solver, for_one_part=len(wanted) == 1)
        call = self.plan_call([solver.name])
        return {str(part): call for part in wanted}, together

    def may_give_an_answer(self) -> bool:
        """Return whether a part's function, or a solver, returns or prints anything."""
        names = {*self.parts.part_by_name, *SOLVER_NAMES} & self.functions.keys()
        functions = [self.functions[name] for name in names]
        return any(map(results_of, functions)) or prints(self.reach.reached([*functions]))

    def clear_calls(self) -> PlannedCalls:
        """Return the calls that need no guess, in case a file that calls its parts omits one."""
        calls = {}
        for part, names in self.parts.names.items():
            with contextlib.suppress(Unrunnable):
                calls[str(part)] = self.plan_call(names)
        return calls

    def plan_call(self, names: list[str]) -> tuple[int, str, str]:
        """Return the line of the part that has these names, what to call, and its arguments."""
        if len(names) > 1:
            raise Unrunnable(f"both {names[0]} and {names[1]} may be the same part", "command")
        function = self.functions[names[0]]
        arguments = self.part_arguments(function)
        if self.parts.owner is None:
            return function.lineno, function.name, arguments
        instance = self.construction(self.parts.owner, needs_input=not arguments)
        return function.lineno, f"({INSTANCE} := {instance}).{function.name}", arguments

    def part_arguments(self, part: ast.FunctionDef) -> str:
        """Return the source of the part's arguments: the input, or its parser's result."""
        parsers = self.parsers_for(part)
        if not parsers:
            return self.input_argument(part)
        if len(parsers) > 1:
            raise Unrunnable(f"both {parsers[0]} and {parsers[1]} may be its parser", "command")

        [parser] = parsers
        parsed = f"{parser}({self.input_argument(self.functions[parser], is_parser=True)})"
        if self.parts.owner and parser in functions_of(self.parts.owner):
            parsed = f"{INSTANCE}.{parsed}"
        return f"*{parsed}" if required_count(part) > 1 else parsed

    def input_argument(self, function: ast.FunctionDef, *, is_parser: bool = False) -> str:
        """Return the source of the input as the function takes it, and record that kind."""
        if required_count(function) > 1:
            raise Unrunnable(f"nothing shows what to pass to {function.name}", "command")
        if not parameters(function):
            return ""
        shown = kind_shown(function, self.functions)
        if shown == "lines" and self.usual_kind == "file":
            shown = "file"  # a loop over lines takes either
        kind = self.chosen_kind or shown or self.usual_kind or kind_hinted(function)
        if kind is None and is_parser and not iterates_argument(function):
            kind = "text"
        if kind is None:
            raise Unrunnable(f"nothing shows what {function.name} takes", "argument")
        self.last_kind = kind
        return SOURCE_BY_KIND[kind]

    def kind_shared_by_parts(self) -> str | None:
        """Return the first kind that a part shows: without a parser, all take the same."""
        parts = [self.functions[names[0]] for names in self.parts.names.values()]
        if any(map(self.parsers_for, parts)):
            return None
        for part in parts:
            kind = kind_shown(part, self.functions)
            if kind:
                return kind
        return None

    def parsers_for(self, part: ast.FunctionDef) -> list[str]:
        """Return the functions whose result the part may take: none if it calls one itself."""
        parsers = [name for name in self.functions if PARSER_NAME.fullmatch(name)]
        if not parsers or not parameters(part):
            return []
        if any(name_of(node) in parsers for node in self.reach.reached(part.body)):
            return []
        parsers = outermost(parsers, self.functions)
        named_parse = [name for name in parsers if name.startswith("parse")]
        return named_parse or parsers

    def construction(self, owner: ast.ClassDef, *, needs_input: bool) -> str:
        """Return the source that makes an instance of the parts' class.

        `needs_input` says that the part takes no argument, so the instance must get the input.
        """
        solution_class = SolutionClass(owner, self.reach)
        constructor = solution_class.constructor
        lacks_input = needs_input and not reads_in(self.reach.reached([owner])).anything
        if constructor:
            required = parameter_names(constructor)[: required_count(constructor)]
            if required and all(name in self.puzzle_numbers for name in required):
                numbers = ", ".join(str(self.puzzle_numbers[name]) for name in required)
                return f"{owner.name}({numbers})"
            if required or (lacks_input and parameters(constructor)):
                # The constructor may hand its argument to an inherited method.
                inherited = {method.name: method for method in reversed(solution_class.methods)}
                self.functions = inherited | self.functions
                return f"{owner.name}({self.input_argument(constructor)})"
        if lacks_input:
            raise Unrunnable(f"nothing shows how its class {owner.name} gets the input", "command")
        if needs_input:
            loader = solution_class.loader(set(self.parts.part_by_name))
            if loader:
                return f"(lambda it: (it.{loader}(), it)[1])({owner.name}())"
        return f"{owner.name}()"

    def solver(self) -> ast.FunctionDef:
        """Return the one function that solves a file which has none for each part."""
        for name in SOLVER_NAMES:
            if name in self.functions:
                return self.functions[name]
        raise Unrunnable(
            "it has no function for part 1, and prints nothing",
            "command",
            edit="make it print each answer, or define `part1`",
        )

    def gives_all_answers(self, solver: ast.FunctionDef, *, for_one_part: bool) -> bool:
        """Return whether the solver gives several answers, or else the file's only one."""
        if sum(isinstance(node, ast.Yield) for node in inside(solver)) > 1:
            return True
        results = results_of(solver)
        if results:
            if all(isinstance(value, ast.Tuple) and len(value.elts) > 1 for value in results):
                return True
            if for_one_part:
                return False
            if self.parts.owner:
                return True
        elif prints(self.reach.reached([solver])):
            return True
        raise Unrunnable(f"its {solver.name} does not plainly give two answers", "command")


def results_of(function: ast.FunctionDef) -> list[ast.expr]:
    """Return what the function itself returns or yields, and not its inner functions."""
    nested: set[ast.AST] = set()
    results = []
    for node in inside(function):
        if isinstance(node, DEFINITIONS) and node is not function:
            nested.update(inside(node))
        elif isinstance(node, (ast.Return, ast.Yield)) and node.value and node not in nested:
            results.append(node.value)
    return results


def borrowed_arguments(parts: Parts, usage: Usage) -> dict[str, str]:
    """Return by part the functions that the file may not call, and that can share another's call.

    Their own is commented out, or behind a switch. They must have the same parameters as every
    part that is called.
    """
    parsers = [name for name in parts.functions if "parse" in name and "line" not in name]
    if not usage.real_uses or len(parsers) > 1:  # each part may have a parser of its own
        return {}
    for use in usage.real_uses:
        call = usage.call_through_switch(use)
        if call is None or has_setting(call):
            return {}

    called_names = {name_of(use) for use in usage.real_uses}
    called_parts = {usage.part_by_name[name] for name in called_names} - switched_parts(usage)
    signatures = [parameter_names(parts.functions[name]) for name in called_names]
    borrowed = {}
    for part, names in parts.names.items():
        signature = parameter_names(parts.functions[names[0]])
        if part not in called_parts and all(signature == other for other in signatures):
            borrowed[str(part)] = names[0]
    return borrowed


def switched_parts(usage: Usage) -> set[int]:
    """Return the parts that are called like another, but in a branch which that one is not in."""
    call_by_use = {use: usage.call_through_switch(use) for use in usage.real_uses}
    calls = [call for call in call_by_use.values() if call]
    arguments = {tuple(map(ast.dump, [*call.args, *call.keywords])) for call in calls}
    if len(arguments) > 1:
        return set()
    switched = set()
    for use, other in permutations(usage.real_uses, 2):
        is_apart = usage.branches_around(use) - usage.branches_around(other)
        if is_apart and usage.part_of(use) != usage.part_of(other):
            switched.add(usage.part_of(use))
    # Where the file works on a part's value, our call would not give its answer.
    for use, call in call_by_use.items():
        if call and not is_shown(call, usage, may_be_dropped=True):
            switched.discard(usage.part_of(use))
    return switched


def has_setting(call: ast.Call) -> bool:
    """Return whether a literal follows the first argument, as in `part1(data, 80)`."""
    later_arguments = call.args[1:] + [keyword.value for keyword in call.keywords]
    return any(isinstance(argument, ast.Constant) for argument in later_arguments)
