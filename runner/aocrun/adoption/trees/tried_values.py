"""Finds where a file compares or prints what a part returned for an example of its own.

It follows the values from the top of the file, and into each function that uses a part or is handed
its value. The worker then sees what the values are, so no word that the file prints matters.
"""

import ast
from collections.abc import Sequence
from functools import cache

from aocrun.adoption.trees.marks import (
    CLOSED,
    CLOSED_NAMES,
    COUNTED,
    OPEN,
    Marks,
    Scope,
    changed_in,
    joined,
    marks_of_import,
    marks_of_literal,
    names_behind,
)
from aocrun.adoption.trees.syntax import (
    DEFINITIONS,
    PRINTS,
    inside,
    name_of,
    names_in,
    owner_of,
    strings_in,
)
from aocrun.adoption.trees.usage import Usage
from aocrun.common.failure_words import EXPECTING
from aocrun.common.guards import EXITS
from aocrun.common.programs import TriedValue

MOST_CALLS = 200  # that are followed in a file
DEEPEST_CALL = 5
COUNTERS = ("range", "count", "product", "permutations", "combinations")
PASSING_ON = ("str", "int", "list", "tuple", "zip", "enumerate", "items", "values", "get")
CONTAINERS = (ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Starred, ast.IfExp, ast.keyword)
TEXTS = (ast.JoinedStr, ast.BinOp)
SOLVERS = ("solve", "solution", "solver")
RETURNED = "return"  # as a name in a scope, where no variable can have it


class TriedValues:
    """Holds the places, and the statements that lead to each, the outermost first."""

    def __init__(self, usage: Usage, solvers: dict[str, int] | None = None) -> None:
        """`solvers` are functions to take for the parts, in a file that names none."""
        self.parts = solvers or usage.part_by_name
        self.parents = usage.parents
        self.definitions: dict[str, ast.stmt] = {
            node.name: node for node in inside(usage.tree) if isinstance(node, DEFINITIONS)
        }
        self.imported = {
            node.asname or node.name for node in inside(usage.tree) if isinstance(node, ast.alias)
        }
        self.names_behind = cache(lambda name: names_behind(name, self.definitions))
        self.globals: Scope = {}
        self.steps: list[ast.stmt] = []  # that are under way
        self.calls: list[int] = []  # their lines
        self.calls_left = MOST_CALLS
        self.open_steps: set[ast.stmt] = set()  # they use something that the input may reach
        self.found: list[tuple[TriedValue, list[ast.stmt]]] = []
        if usage.uses or solvers:
            self.follow_all(usage.tree.body, self.globals)

    def places(self) -> list[TriedValue]:
        return [place for place, _ in self.found]

    def tests(self) -> dict[ast.stmt, int]:
        """Return the widest statements that only test examples, each with its earliest part."""
        tests: dict[ast.stmt, int] = {}
        for place, steps in self.found:
            closed = [step for step in steps if step not in self.open_steps]
            if closed and place["is_closed"] and is_a_test(place, steps):
                tests[closed[0]] = min(tests.get(closed[0], place["parts"][0]), place["parts"][0])
        return tests

    # Statements

    def follow_all(self, block: list[ast.stmt], scope: Scope) -> None:
        for step in block:
            self.steps.append(step)
            self.follow(step, scope)
            self.steps.pop()

    def follow(self, step: ast.stmt, scope: Scope) -> None:
        if isinstance(step, DEFINITIONS):
            return
        if isinstance(step, (ast.Import, ast.ImportFrom)):
            for alias in step.names:
                module = getattr(step, "module", None) or alias.name
                scope[alias.asname or alias.name.partition(".")[0]] = marks_of_import(module)
        elif isinstance(step, (ast.Assign, ast.AnnAssign)) and step.value:
            self.follow_assignment(step, step.value, scope)
        elif isinstance(step, ast.AugAssign):
            added = self.marks(step.value, scope).worked_on()
            for name in names_in(step.target, ast.Store) | changed_in(step):
                scope[name] = joined([self.named(name, scope).worked_on(), added, COUNTED])
        elif isinstance(step, ast.Return) and step.value:
            scope[RETURNED] = joined([scope.get(RETURNED, CLOSED), self.marks(step.value, scope)])
        elif isinstance(step, ast.With):
            for item in step.items:
                self.assign(item.optional_vars, self.marks(item.context_expr, scope), scope)
            self.follow_all(step.body, scope)
        elif isinstance(step, (ast.If, ast.For, ast.While, ast.Try)):
            self.follow_branches(step, scope)
        else:
            self.follow_other(step, scope)

    def follow_assignment(
        self, step: ast.Assign | ast.AnnAssign, value: ast.expr, scope: Scope
    ) -> None:
        if pairs := pairs_in(step):
            for target, marks in [(left, self.marks(right, scope)) for left, right in pairs]:
                self.assign(target, marks, scope)
            return
        marks = self.marks(value, scope)
        targets = step.targets if isinstance(step, ast.Assign) else [step.target]
        for target in targets:
            self.assign(target, marks, scope)

    def follow_other(self, step: ast.stmt, scope: Scope) -> None:
        values = [node for node in ast.iter_child_nodes(step) if isinstance(node, ast.expr)]
        marks = joined(self.marks(value, scope) for value in values)
        self.mix_into(changed_in(step), marks, scope)
        if isinstance(step, ast.Match):
            self.mix_into(names_in(step, ast.Store), OPEN, scope)

    def follow_branches(self, step: ast.If | ast.For | ast.While | ast.Try, scope: Scope) -> None:
        """Follow each block. Afterwards, what they set rests on the condition too."""
        condition = CLOSED
        if isinstance(step, ast.For):
            condition = self.marks(step.iter, scope)
            self.assign(step.target, condition, scope)
        elif not isinstance(step, ast.Try):
            condition = self.marks(step.test, scope)
        if isinstance(step, ast.While):  # each round may try another value
            self.mix_into(names_in(step, ast.Store), COUNTED, scope)

        handlers = [handler.body for handler in getattr(step, "handlers", [])]
        before = dict(scope)
        outcomes: list[Scope] = []
        for block in [step.body, step.orelse, *handlers, getattr(step, "finalbody", [])]:
            if isinstance(step, ast.If):
                scope.update(before)
            self.follow_all(block, scope)
            outcomes.append(dict(scope))
        for name in list(scope):
            possible = [each[name] for each in outcomes if name in each]
            if any(marks is not before.get(name) for marks in possible):
                scope[name] = joined([*possible, condition.worked_on()])

    def assign(self, target: ast.expr | None, marks: Marks, scope: Scope) -> None:
        if target:
            scope.update(dict.fromkeys(names_in(target, ast.Store), marks))
            self.mix_into(changed_in(target), marks, scope)

    def mix_into(self, names: set[str], marks: Marks, scope: Scope) -> None:
        for name in names:
            holder = self.globals if name in self.globals and name not in scope else scope
            holder[name] = joined([holder.get(name, CLOSED), marks])

    # Values

    def marks(self, node: ast.AST, scope: Scope) -> Marks:
        marks = self.read(node, scope)
        if marks.is_open:
            self.open_steps.update(self.steps)
        return marks

    def read(self, node: ast.AST, scope: Scope) -> Marks:
        if isinstance(node, ast.Constant):
            return marks_of_literal(node.value)
        if isinstance(node, ast.UnaryOp) and ast.unparse(node) == "-1":
            return marks_of_literal(-1)
        if isinstance(node, ast.Name):
            return self.named(node.id, scope)
        if isinstance(node, ast.Call):
            return self.called(node, scope)
        if isinstance(node, ast.NamedExpr):
            scope[node.target.id] = self.marks(node.value, scope)
            return scope[node.target.id]
        if isinstance(node, ast.Subscript):
            is_open = self.marks(node.slice, scope).is_open
            return joined([self.marks(node.value, scope), Marks(is_open)])
        if isinstance(node, (ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp)):
            return self.collected(node, dict(scope))

        children = [n for n in ast.iter_child_nodes(node) if isinstance(n, (ast.expr, ast.keyword))]
        inner = [self.marks(child, scope) for child in children]
        if isinstance(node, ast.Compare) and len(inner) == 2:
            self.note_comparison(node, inner)
        if joined(inner).value_of and self.is_printed(node):
            self.note_prints(children, inner)
        if isinstance(node, ast.Attribute) and node.attr in self.parts:
            return joined([*inner, self.named(node.attr, {})])
        return joined(inner) if isinstance(node, CONTAINERS) else joined(inner).worked_on()

    def collected(
        self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp, scope: Scope
    ) -> Marks:
        sources = []
        for loop in node.generators:
            sources.append(self.marks(loop.iter, scope))
            self.assign(loop.target, sources[-1], scope)
            sources += [self.marks(condition, scope) for condition in loop.ifs]
        item = self.marks(node.value if isinstance(node, ast.DictComp) else node.elt, scope)
        return joined([item, joined(sources).worked_on()])

    def named(self, name: str, scope: Scope) -> Marks:
        if name in self.parts:
            return Marks(functions=frozenset([self.parts[name]]))
        if name in scope or name in self.globals:
            return scope.get(name) or self.globals[name]
        if name in self.definitions:
            return self.taken_by(name)
        return CLOSED if name in CLOSED_NAMES else OPEN

    def taken_by(self, name: str) -> Marks:
        """Return the marks of what one of the file's functions uses, besides its arguments."""
        if name not in self.definitions:
            return CLOSED
        outside = self.names_behind(name) - self.definitions.keys()
        return Marks(is_open=any(self.named(each, {}).is_open for each in outside))

    def called(self, call: ast.Call, scope: Scope) -> Marks:
        name = name_of(call)
        nodes = [*call.args, *(keyword.value for keyword in call.keywords)]
        arguments = [self.marks(node, scope) for node in nodes]
        given = joined(arguments)
        function = self.definitions.get(name)
        if isinstance(function, ast.FunctionDef) and self.is_followed(call, function, given):
            return self.follow_call(call, function, arguments)

        if self.may_compare(call, arguments):
            self.note(call, "helper", given, CLOSED)
            for node, marks in zip(nodes, arguments, strict=True):
                if marks.value_of:
                    self.note(node, "handed", marks, given)
            return given.worked_on()
        if name in PRINTS or (name == "format" and self.is_printed(self.parents[call])):
            self.note_prints(nodes, arguments)
        return self.returned(name, nodes, given, self.callee(call, given, scope), scope)

    def callee(self, call: ast.Call, given: Marks, scope: Scope) -> Marks:
        """Return the marks of what is called, with arguments that have the `given` ones."""
        name = name_of(call)
        owner = owner_of(call)
        if given.is_example_file and not given.is_open:  # whichever function reads it
            return self.named(name, scope)._replace(is_open=False)
        if owner and name in PASSING_ON:
            return self.marks(owner, scope)
        return self.marks(call.func, scope)

    def returned(
        self, name: str, nodes: list[ast.expr], given: Marks, callee: Marks, scope: Scope
    ) -> Marks:
        """Return the marks of a call that is not followed, and mark what it may have changed."""
        function = self.definitions.get(name)
        marks = joined([given, callee])
        variables = {node.id for node in nodes if isinstance(node, ast.Name)}
        if callee.functions:
            names = [each for each, part in self.parts.items() if part in callee.functions]
            taken = [] if given.is_example_file else map(self.taken_by, names)
            is_open = joined([marks, *taken]).is_open
            if is_open:  # it may fill another argument, for the next part
                self.mix_into(variables, OPEN, scope)
            return Marks(is_open, marks.is_counted, value_of=callee.functions)
        if function and marks.is_open and changed_in(function):  # it may fill what it is given
            self.mix_into(changed_in(function) & self.globals.keys(), OPEN, self.globals)
            self.mix_into(variables, OPEN, scope)
        if name in COUNTERS and not any(name_of(node) == "len" for node in nodes):
            return joined([marks.worked_on(), COUNTED])
        return marks if name in PASSING_ON else marks.worked_on()

    def may_compare(self, call: ast.Call, arguments: list[Marks]) -> bool:
        """Tell whether a statement hands another file's helper a part's value, and a fixed one."""
        if not isinstance(self.parents[call], ast.Expr):
            return False
        if any(isinstance(node, ast.Starred) for node in call.args):
            return False
        others = [marks for marks in arguments if not marks.value_of]
        if not others or len(others) == len(arguments):
            return False
        if joined(others).is_open or joined(others).functions:
            return False
        name = name_of(call)
        if name in PRINTS or name in CLOSED_NAMES or name in self.definitions or name in self.parts:
            return False
        if owner := owner_of(call):
            return name_of(owner) in self.imported
        return name in self.imported or "*" in self.imported

    def is_followed(self, call: ast.Call, function: ast.FunctionDef, given: Marks) -> bool:
        if function.name in self.parts or function.decorator_list or owner_of(call):
            return False
        if not self.calls_left or len(self.calls) == DEEPEST_CALL:
            return False
        uses_a_part = not self.names_behind(function.name).isdisjoint(self.parts)
        return uses_a_part or bool(given.value_of or given.functions)

    def follow_call(self, call: ast.Call, function: ast.FunctionDef, given: list[Marks]) -> Marks:
        names = [each.arg for each in [*function.args.posonlyargs, *function.args.args]]
        scope = {
            node.arg: joined(given) for node in inside(function.args) if isinstance(node, ast.arg)
        }
        if not any(isinstance(node, ast.Starred) for node in call.args):
            for name, default in zip(names[::-1], function.args.defaults[::-1], strict=False):
                scope[name] = self.marks(default, self.globals)
            # What is handed to a helper is expected, even if it is -1.
            values = [marks._replace(is_not_found=False) for marks in given]
            scope.update(zip(names, values[: len(call.args)], strict=False))
            keywords = [keyword.arg or "" for keyword in call.keywords]
            scope.update(zip(keywords, values[len(call.args) :], strict=True))
        self.calls_left -= 1
        self.calls.append(call.lineno)
        self.follow_all(function.body, scope)
        self.calls.pop()
        shared = {
            n for node in inside(function) if isinstance(node, ast.Global) for n in node.names
        }
        self.globals.update({name: scope[name] for name in shared & scope.keys()})
        return scope.get(RETURNED, CLOSED)

    # Places

    def is_printed(self, node: ast.AST) -> bool:
        """Tell whether it is a piece of the text that a print is given."""
        is_a_piece = isinstance(node, ast.FormattedValue) or (
            isinstance(node, TEXTS) and strings_in(ast.iter_child_nodes(node))
        )
        is_in_print = name_of(getattr(self.steps[-1], "value", None)) in PRINTS
        return is_in_print and bool(is_a_piece or name_of(node) in PRINTS)

    def note_comparison(self, node: ast.Compare, sides: list[Marks]) -> None:
        left, right = sides
        if not isinstance(node.ops[0], (ast.Eq, ast.NotEq)) or not (
            left.value_of or right.value_of
        ):
            return
        if left.value_of and right.value_of and not self.is_of_a_table(node):
            return
        wanted = right if left.value_of else left
        if not wanted.is_not_found and not self.only_steers(node):
            got = left if left.value_of else right
            self.note(node, "left" if left.value_of else "right", got, wanted)

    def note_prints(self, nodes: Sequence[ast.AST], all_marks: list[Marks]) -> None:
        for node, marks in zip(nodes, all_marks, strict=True):
            if marks.value_of and not isinstance(node, CONTAINERS):
                self.note(node, "print", marks, CLOSED)

    def is_of_a_table(self, node: ast.Compare) -> bool:
        """Tell whether both sides come from one row, as in `for got, want in [(part1(a), 3)]`."""
        loops = [step for step in self.steps if isinstance(step, ast.For)]
        return any(names_in(node) <= names_in(loop.target, ast.Store) for loop in loops)

    def only_steers(self, node: ast.Compare) -> bool:
        """Tell whether a difference is no failure: in a search, or where another value will do."""
        step = self.steps[-1]
        around = self.parents[node]
        is_equality = isinstance(node.ops[0], ast.Eq)
        if isinstance(step, (ast.Assert, ast.While)):  # an assertion speaks for itself
            return True
        if isinstance(around, ast.comprehension):
            return is_equality
        if isinstance(around, ast.BoolOp) and isinstance(
            around.op, ast.Or if is_equality else ast.And
        ):
            return sum(isinstance(value, ast.Compare) for value in around.values) > 1
        if not isinstance(step, ast.If) or step.orelse:
            return False
        if not is_equality:  # as in `if best != 0: print(best)`
            return ast.unparse(node.comparators[0]) == "0"
        last = step.body[-1]
        ends = isinstance(last, (ast.Break, ast.Return))
        ends = ends or name_of(getattr(last, "value", None)) in EXITS
        return ends and isinstance(self.parents[step], (ast.For, ast.While))

    def note(self, node: ast.AST, kind: str, got: Marks, wanted: Marks) -> None:
        both = joined([got, wanted])
        if both.is_counted or not isinstance(node, ast.expr):
            return
        place: TriedValue = {
            "span": [node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0],
            "kind": kind,
            "calls": list(self.calls),
            "parts": sorted(got.value_of),
            "is_closed": not both.is_open,
        }
        self.found.append((place, list(self.steps)))


def tried_values_in(usage: Usage) -> TriedValues:
    """Follow the parts, or else a function such as `solve`, if the file answers by its value."""
    functions = [node.name for node in usage.tree.body if isinstance(node, ast.FunctionDef)]
    solvers = {name: 1 for name in functions if name in SOLVERS}
    if solvers and not usage.part_by_name:
        tried = TriedValues(usage, solvers)
        if any(place["kind"] == "print" and not place["is_closed"] for place in tried.places()):
            return tried
    return TriedValues(usage)


def pairs_in(step: ast.stmt) -> list[tuple[ast.expr, ast.expr]]:
    """Return each target with its value, if the statement is like `a, b = 1, 2`."""
    if not isinstance(step, ast.Assign) or not isinstance(step.value, ast.Tuple):
        return []
    targets = getattr(step.targets[0], "elts", [])
    is_even = len(step.targets) == 1 and len(targets) == len(step.value.elts)
    return list(zip(targets, step.value.elts, strict=True)) if is_even else []


def is_a_test(place: TriedValue, steps: list[ast.stmt]) -> bool:
    """Tell whether it is a comparison, or a print that may say what is expected."""
    return place["kind"] != "print" or any(map(EXPECTING.search, strings_in(inside(steps[-1]))))
