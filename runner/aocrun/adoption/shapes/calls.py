"""Finds a file's parts, and works out how to call those that the file itself never calls."""

import ast
import contextlib
import re
from typing import NamedTuple

from aocrun.adoption.layout import Place
from aocrun.adoption.shapes import Unrunnable
from aocrun.adoption.shapes.argument import hinted_by, is_iterated, wanted_by
from aocrun.adoption.shapes.reach import Reach
from aocrun.adoption.shapes.reads import reads_in
from aocrun.adoption.shapes.syntax import (
    Functions,
    functions_of,
    inside,
    name_of,
    parameters,
    prints,
    required,
    results_of,
)
from aocrun.common.programs import PlannedCalls

PARSER = re.compile(
    r"(parse|process|prepare|read|load|get)_?(data|input|file|puzzle)|parse(_lines)?"
)
NUMERALS = {1: "0?1|one|a", 2: "0?2|two|b", 3: "0?3|three"}
ORDINALS = {1: "(?:first|silver)", 2: "(?:second|gold)", 3: "third"}
# The surest first. One such as `p1` may be a helper's, and the last count only as a pair.
PART_NAMES = (
    r"(?:(?:solve|do|run|get|day[0-9]+)_?)?part_?(?:{0})|{1}_part",
    r"(?:(?:solve|do|run|get|day[0-9]+)_?)?(?:p|star|puzzle|task|solution|solve)_?(?:{0})|{1}_star"
    r"|(?!test|check|print)\w*(?:sol|answer|calc|comp|find|main)\w*_(?:part|p)_?(?:{0})"
    r"|part_?(?:{0})_?(?:solution|answer|solve|result)|solve_{1}(?:_part)?"
    r"|day_?[0-9]+(?:_|(?![0-9]))(?:{0})",
    r"(?:problem|prob|question|q|level|step|pt|sol|answer|main|run)_?(?:{0})|{0}|{1}",
)
SOLVERS = ("solve", "solution", "main", "run")
FEED, INSTANCE = "__aoc__.feed", "__aoc_instance__"
ARGUMENTS = {
    "text": f"{FEED}.text",
    "lines": f"{FEED}.text.splitlines()",
    "file": f"open({FEED}.path, encoding='utf-8')",
    "path": f"{FEED}.as_path",
}


class Parts(NamedTuple):
    owner: ast.ClassDef | None
    functions: Functions  # all that a part can call by name: the file's, and the owner's
    names: dict[int, list[str]]  # by part; more than one if it is not clear which
    may_be_helpers: bool = False  # methods and vague names often are


def parts_of(tree: ast.Module, wanted: list[int]) -> Parts:
    """The file's own functions go before the methods of a class."""
    plain = functions_of(tree)
    classes = [node for node in tree.body[::-1] if isinstance(node, ast.ClassDef)]
    tests = [node for node in classes if "test" in node.name.lower()]
    scopes = [(None, plain), *((c, functions_of(c)) for c in classes if c not in tests)]
    for patterns, vague in ((PART_NAMES[:2], False), (PART_NAMES[2:], True)):
        for owner, functions in scopes:
            names = {part: names_for(part, functions, patterns) for part in wanted}
            names = {part: found for part, found in names.items() if found}
            if len(names) >= (2 if vague else 1):
                return Parts(owner, plain | functions, names, bool(owner) or vague)
    for owner, functions in scopes[1:]:
        if "solve" in functions and plain.keys().isdisjoint(SOLVERS):
            return Parts(owner, plain | functions, {})
    return Parts(None, plain, {})


def names_for(part: int, functions: Functions, patterns: tuple[str, ...]) -> list[str]:
    for pattern in patterns:
        expression = re.compile(pattern.format(NUMERALS[part], ORDINALS[part]), re.IGNORECASE)
        if names := list(filter(expression.fullmatch, functions)):
            return outermost(names, functions) or names
    return []


def outermost(names: list[str], functions: Functions) -> list[str]:
    """Those that none of the others calls."""
    inner = {name_of(n) for name in names for n in inside(functions[name]) if name_of(n) != name}
    return [name for name in names if name not in inner]


class CallPlanner:
    """Writes the call of a part as source."""

    def __init__(self, parts: Parts, reach: Reach, place: Place) -> None:
        self.parts, self.reach = parts, reach
        self.chosen, self.usual = place.own.argument, place.layout.argument
        self.numbers = {"year": place.puzzle.event, "day": place.puzzle.number}
        self.functions = parts.functions
        self.kind: str | None = None  # of the argument that the last call started from
        own = [self.functions[names[0]] for names in parts.names.values()]
        if not any(map(self.parsers_for, own)):
            # All parts start from the same, so one that shows what that is speaks for the others.
            shown = (wanted_by(function, self.functions) for function in own)
            self.usual = next(filter(None, shown), self.usual)

    def all_calls(self, wanted: list[int]) -> tuple[PlannedCalls, bool]:
        """For a file that leaves the calling to us; and whether one call gives all the answers."""
        if self.parts.names:
            return {str(part): self.call(names) for part, names in self.parts.names.items()}, False
        solver, together = self.solver(len(wanted) == 1)
        return dict.fromkeys(map(str, wanted), self.call([solver])), together

    def clear_calls(self) -> PlannedCalls:
        """For a file that calls its own parts, in case it leaves one out."""
        calls = {}
        for part, names in self.parts.names.items():
            with contextlib.suppress(Unrunnable):
                calls[str(part)] = self.call(names)
        return calls

    def solver(self, for_one_part: bool) -> tuple[str, bool]:
        """The one function that solves the file's parts, and whether it gives several answers."""
        name = next((name for name in SOLVERS if name in self.functions), None)
        if name is None:
            raise Unrunnable("it has no function for part 1, and prints nothing", "command")
        function = self.functions[name]
        results = results_of(function)
        pairs = results and all(isinstance(n, ast.Tuple) and len(n.elts) > 1 for n in results)
        yields = sum(isinstance(node, ast.Yield) for node in inside(function)) > 1
        shows = not results and prints(self.reach.reached([function]))
        if pairs or yields or shows or (results and self.parts.owner and not for_one_part):
            return name, True
        if results and for_one_part:
            return name, False
        raise Unrunnable(f"its {name} does not plainly give two answers", "command")

    def call(self, names: list[str]) -> tuple[int, str, str]:
        """The line, the function and its arguments."""
        if names[1:]:
            raise Unrunnable(f"both {names[0]} and {names[1]} may be the same part", "command")
        function, owner = self.functions[names[0]], self.parts.owner
        parsers = self.parsers_for(function)
        if parsers[1:]:
            raise Unrunnable(f"both {parsers[0]} and {parsers[1]} may be its parser", "command")
        argument = self.argument(self.functions[parsers[0]] if parsers else function, bool(parsers))
        if parsers:
            prefix = f"{INSTANCE}." if owner and parsers[0] in functions_of(owner) else ""
            argument = f"{'*' if required(function) > 1 else ''}{prefix}{parsers[0]}({argument})"
        if owner is None:
            return function.lineno, function.name, argument
        made = self.construction(owner, needs_input=not argument)
        return function.lineno, f"({INSTANCE} := {made}).{function.name}", argument

    def argument(self, function: ast.FunctionDef, is_parser: bool = False) -> str:
        if required(function) > 1:
            raise Unrunnable(f"nothing shows what to pass to {function.name}", "command")
        if not parameters(function):
            return ""
        conventional = "text" if is_parser and not is_iterated(function) else None
        shown = wanted_by(function, self.functions)
        if shown == "lines" and self.usual == "file":  # a loop over lines takes either
            shown = self.usual
        self.kind = self.chosen or shown or self.usual or hinted_by(function) or conventional
        if self.kind is None:
            raise Unrunnable(f"nothing shows what {function.name} takes", "argument")
        return ARGUMENTS[self.kind]

    def construction(self, owner: ast.ClassDef, needs_input: bool) -> str:
        """The input goes to the constructor, unless the class or the method gets it another way."""
        family = [owner]
        for each in family:
            bases = [b.value if isinstance(b, ast.Subscript) else b for b in each.bases]
            found = (node for base in bases for node in self.reach.named(name_of(base)))
            family += [n for n in found if isinstance(n, ast.ClassDef) and n not in family]
        start = next(filter(None, (functions_of(each).get("__init__") for each in family)), None)
        names = [each.arg for each in parameters(start)[: required(start)]] if start else []
        if names and set(names) <= self.numbers.keys():
            return f"{owner.name}({', '.join(str(self.numbers[name]) for name in names)})"
        methods = [method for each in family for method in functions_of(each).values()]
        reads = any(reads_in(self.reach.reached([owner])))
        if start and (names or (needs_input and not reads and parameters(start))):
            self.functions = {each.name: each for each in methods[::-1]} | self.functions
            return f"{owner.name}({self.argument(start)})"
        if needs_input and not reads:
            raise Unrunnable(f"nothing shows how its class {owner.name} gets the input", "command")
        loader = self.loader(methods) if needs_input else None
        made = f"{owner.name}()"
        return f"(lambda it: (it.{loader}(), it)[1])({made})" if loader else made

    def loader(self, methods: list[ast.FunctionDef]) -> str | None:
        """The one method that reads the input, where it is left to a runner to call it first."""

        def reached(*start: ast.FunctionDef) -> list[ast.AST]:
            found = list(start)
            for each in found:
                names = set(map(name_of, inside(each)))
                found += [other for other in methods if other.name in names and other not in found]
            return self.reach.reached(found)

        parts = {name for names in self.parts.names.values() for name in names}
        used = [each for each in methods if each.name in parts or each.name.startswith("__")]
        if not parts or any(reads_in(reached(*used))):
            return None
        free = {f.name: f for f in methods if not (required(f) or f.decorator_list or f in used)}
        reading = [name for name in free if any(reads_in(reached(free[name])))]
        reading = [name for name in reading if parts.isdisjoint(map(name_of, reached(free[name])))]
        return outer[0] if len(outer := outermost(reading, free)) == 1 else None

    def parsers_for(self, function: ast.FunctionDef) -> list[str]:
        """The functions whose result the part may take; none where the part calls one itself."""
        parsers = [name for name in self.functions if PARSER.fullmatch(name)]
        called = set(map(name_of, self.reach.reached(function.body))) if parsers else set()
        if called & set(parsers) or not parameters(function):
            return []
        parsers = outermost(parsers, self.functions)
        return [name for name in parsers if name.startswith("parse")] or parsers
