"""Finds a file's parts, and works out how to call those that the file itself never calls."""

import ast
import contextlib
import itertools
import re
from typing import NamedTuple

from aocrun.adoption.layouts.tables import Place, Unrunnable
from aocrun.adoption.trees.reach import Reach, opened_by, reads_in
from aocrun.adoption.trees.syntax import DEFINITIONS, inside, name_of, names_in, owner_of, prints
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
ASSIGNED_PART = re.compile(r"(solve_)?part_?([123ab]|one|two|three)")
Functions = dict[str, ast.FunctionDef]
SOLVERS = ("solve", "solution", "main", "run")
FEED, INSTANCE = "__aoc__.feed", "__aoc_instance__"
ARGUMENTS = {
    "text": f"{FEED}.text",
    "lines": f"{FEED}.text.splitlines()",
    "file": f"open({FEED}.path, encoding='utf-8')",
    "path": f"{FEED}.as_path",
}
BY_METHOD = {
    "file": "read|readline|readlines|seek",
    "text": "split|splitlines|strip|rstrip|lstrip|replace|partition|translate|encode|find",
}
BY_ANNOTATION = {
    "lines": r"(\w+\.)*([lL]ist|Sequence|Iterable)\[str\]",
    "file": r"(\w+\.)*(TextIO\w*|IO(\[str\])?|StringIO)",
    "path": r"(\w+\.)*Path",
}
BY_NAME = {
    "path": r"\w*(path|file_?name)|fname",
    "lines": r"(\w+_)?lines",
    "file": r"f|fh|fp|(in|input_)?file|stream",
    "text": r"(\w+_)?(text|txt|str|string)|s|raw|raw_\w+|puzzle_input|contents?",
}
ITERATING = ("map", "list", "enumerate", "zip", "len")
SEARCHES = ("findall", "finditer", "search", "match", "fullmatch", "sub", "split")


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
            names: dict[int, list[str]] = {}
            for part, pattern in itertools.product(wanted, patterns):
                expression = re.compile(pattern.format(NUMERALS[part], ORDINALS[part]), re.I)
                if part not in names and (found := list(filter(expression.fullmatch, functions))):
                    names[part] = outermost(found, functions) or found
            if len(names) >= (2 if vague else 1):
                return Parts(owner, plain | functions, names, bool(owner) or vague)
    for owner, functions in scopes[1:]:
        if "solve" in functions and plain.keys().isdisjoint(SOLVERS):
            return Parts(owner, plain | functions, {})
    return Parts(None, plain, {})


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
        inner = {n for x in inside(function)[1:] if isinstance(x, DEFINITIONS) for n in inside(x)}
        ends = (node for node in inside(function) if isinstance(node, (ast.Return, ast.Yield)))
        results = [node.value for node in ends if node.value and node not in inner]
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


def functions_of(tree: ast.Module | ast.ClassDef) -> Functions:
    """With a stand-in for a part like `part1 = partial(...)`. A script's `part1` is a value."""
    found = {}
    for node in (each for each in tree.body if isinstance(each, ast.Assign)):
        for name in names_in(node, ast.Store):
            if ASSIGNED_PART.fullmatch(name):
                plain = isinstance(node.value, ast.Lambda) or name_of(node.value) == "partial"
                if plain or (isinstance(node.value, ast.Call) and not prints(inside(tree))):
                    found[name] = stand_in(name, node.value)
    return found | {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def stand_in(name: str, value: ast.expr) -> ast.FunctionDef:
    head, result = (value.args, value.body) if isinstance(value, ast.Lambda) else (None, value)
    text = f"def {name}({ast.unparse(head) if head else 'data'}): return {ast.unparse(result)}"
    [function] = ast.parse("\n" * (value.lineno - 1) + text).body
    assert isinstance(function, ast.FunctionDef)
    return function


def parameters(function: ast.FunctionDef) -> list[ast.arg]:
    found = [*function.args.posonlyargs, *function.args.args]
    return found[1:] if found and found[0].arg in ("self", "cls") else found


def required(function: ast.FunctionDef) -> int:
    return len(parameters(function)) - len(function.args.defaults)


def by_patterns(patterns: dict[str, str], text: str) -> str | None:
    return next((kind for kind, pattern in patterns.items() if re.fullmatch(pattern, text)), None)


def wanted_by(function: ast.FunctionDef, functions: Functions, depth: int = 0) -> str | None:
    """What its code or annotation shows. Its parameter's name is weaker: see `hinted_by`."""
    if not parameters(function) or depth > 3:
        return None
    first = parameters(function)[0]
    annotation = ast.unparse(first.annotation).strip("'") if first.annotation else ""
    kinds = set()
    for statement in function.body:
        kinds |= {use_of(first.arg, node, functions, depth) for node in inside(statement)}
        if isinstance(statement, ast.Assign) and first.arg in map(name_of, statement.targets):
            break  # after `data = parse(data)`, uses of `data` say nothing about the argument
    for kind in ("path", "file"):
        if kind in kinds:
            return kind
    if declared := by_patterns(BY_ANNOTATION, annotation):
        return declared
    if annotation == "str":
        return "path" if hinted_by(function) == "path" else "text"
    if "lines" in kinds and hinted_by(function) == "file":  # a loop over lines takes either
        return "file"
    return next((kind for kind in ("text", "lines") if kind in kinds), None)


def hinted_by(function: ast.FunctionDef) -> str | None:
    return by_patterns(BY_NAME, parameters(function)[0].arg)


def use_of(name: str, node: ast.AST, functions: Functions, depth: int) -> str | None:
    def is_it(other: ast.AST | None) -> bool:
        return isinstance(other, ast.Name) and other.id == name

    if isinstance(node, ast.Call):
        path = opened_by(node)
        if is_it(path) or (isinstance(path, ast.Call) and [*map(is_it, path.args)] == [True]):
            return "path"
        owner = owner_of(node)
        if is_it(owner):
            return by_patterns(BY_METHOD, name_of(node))
        if name_of(node) == "next" and any(map(is_it, node.args)):
            return "file"
        if name_of(node) in SEARCHES and owner and any(map(is_it, node.args)):
            return "text"
        is_ours = name_of(owner) in ("", "self") and name_of(node) in functions
        if is_ours and node.args and is_it(node.args[0]):
            return wanted_by(functions[name_of(node)], functions, depth + 1)
    elif isinstance(node, (ast.For, ast.comprehension)) and is_it(node.iter):
        return by_patterns({"lines": "line|row|l|ln", "text": "c|ch|char"}, name_of(node.target))
    elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Subscript):
        item = node.value
        if is_it(item.value) and not isinstance(item.slice, ast.Slice) and node.attr == "split":
            return "lines"
    return None


def is_iterated(function: ast.FunctionDef) -> bool:
    """Whether it goes through its argument's items, which may be lines or characters."""
    wholes: list[ast.AST | None] = []
    for node in inside(function):
        wholes += [node.value if isinstance(node, ast.Subscript) else getattr(node, "iter", None)]
        if isinstance(node, ast.Call) and name_of(node) in ITERATING:
            wholes += node.args
    name = parameters(function)[0].arg
    return any(isinstance(each, ast.Name) and each.id == name for each in wholes)
