"""What a file does with its parts and prints: which lines test, which show, which come last."""

import ast
import re
from collections import defaultdict

from aocrun.adoption.shapes.reads import names_an_example
from aocrun.adoption.shapes.syntax import (
    inside,
    inside_all,
    name_of,
    names_in,
    owner_of,
    prints,
    strings_in,
)
from aocrun.common.names import EXAMPLE, labels_in

SHOWING = re.compile(r".*(print|submit).*|info|debug|log|echo|write")
WRAPPERS = (ast.FormattedValue, ast.JoinedStr, ast.Tuple, ast.keyword)
LOOPS = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp, ast.SetComp, ast.DictComp)


def lines_of(node: ast.expr | ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


class Usage:
    def __init__(self, tree: ast.Module, parts: dict[str, int]) -> None:
        self.tree, self.parts = tree, parts
        self.parents = {child: n for n in inside(tree) for child in ast.iter_child_nodes(n)}
        bodies = [n for n in inside(tree) if isinstance(n, ast.FunctionDef) and n.name in parts]
        within_parts = set(inside_all(bodies))
        self.printing = {body.name for body in bodies if prints(inside(body))}
        self.nodes = [node for node in inside(tree) if node not in within_parts]
        self.example_names: set[str] = set()
        words = (getattr(node, "id", None) or getattr(node, "value", "") for node in self.nodes)
        if EXAMPLE.search(" ".join(word[:99] for word in words if type(word) is str)):
            self.find_example_names()
        self.tests = [n for n in self.nodes if isinstance(n, ast.stmt) and self.is_test(n)]
        self.example_lines = {line for node in self.tests for line in lines_of(node)}
        named = (n for n in self.nodes if isinstance(n, (ast.Name, ast.Attribute)))
        self.uses = [n for n in named if name_of(n) in parts and isinstance(n.ctx, ast.Load)]
        self.real_uses = [use for use in self.uses if use.lineno not in self.example_lines]

    def find_example_names(self) -> None:
        """The variables that only ever hold an example, or something made from one."""
        values = defaultdict(list)
        for node in self.nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                store = self.parents[node]
                store = self.parents[store] if isinstance(store, ast.Tuple) else store
                value = getattr(store, "context_expr", None) or getattr(store, "value", None)
                values[node.id].append(None if isinstance(store, ast.AugAssign) else value)
        for name, given in values.items():
            if all(value and (self.is_example(value) or is_sample(name, value)) for value in given):
                self.example_names.add(name)

    def is_example(self, node: ast.AST) -> bool:
        """Whether all the data that it passes to a function is an example's."""
        calls = [each for each in inside(node) if isinstance(each, ast.Call)]
        called = {each.func.id for each in calls if isinstance(each.func, ast.Name)}
        given = inside_all(argument for call in calls for argument in call.args)
        names = {each.id for each in given if isinstance(each, ast.Name)} - called
        owners = {name_of(owner_of(call)) for call in calls}
        others = names - self.example_names
        if others - owners or any(isinstance(each, ast.IfExp) for each in inside(node)):
            return False
        passed = [arg for call in calls if name_of(call) != "print" for arg in call.args]
        written_out = any(text.strip().count("\n") > 1 for text in strings_in(passed))
        if isinstance(node, ast.Assert) and passed and not others:
            written_out |= all(isinstance(each, (ast.Constant, ast.List)) for each in passed)
        by_name = not self.example_names.isdisjoint(names_in(node))
        return written_out or by_name or any(map(names_an_example, passed))

    def names_a_part(self, node: ast.AST) -> bool:
        return not self.parts.keys().isdisjoint(map(name_of, inside(node)))

    def is_test(self, node: ast.AST) -> bool:
        if isinstance(node, ast.FunctionDef):
            return re.match(r"_?(run_)?(tests?|examples?)(_|$|[0-9])", node.name) is not None
        if isinstance(node, ast.Assign) and not self.names_a_part(node):
            return False
        simple = isinstance(node, (ast.Expr, ast.Assert, ast.Assign))
        return simple and self.is_example(node)

    def check_lines(self) -> list[int]:
        """Self-tests, and assertions of the real answers, which another input must get past."""
        lines = [node.lineno for node in self.tests if isinstance(node, (ast.Expr, ast.Assert))]
        for node in self.nodes:
            if isinstance(node, ast.Assert) and isinstance(test := node.test, ast.Compare):
                expected = getattr(test.comparators[0], "value", None)
                answer = isinstance(expected, (int, str)) and len(str(expected)) > 1
                on_name = isinstance(test.left, ast.Name) and isinstance(test.ops[0], ast.Eq)
                if self.names_a_part(test) or (answer and on_name and self.runs_once(node)):
                    lines.append(node.lineno)
        return lines

    def runs_once(self, node: ast.AST) -> bool:
        """Whether it is in no loop, but for one over the files to run on."""
        while node in self.parents:
            node = self.parents[node]
            over = inside(node.iter) if isinstance(node, ast.For) else []
            files = any("." in text for text in strings_in(over)) or "argv" in map(name_of, over)
            if isinstance(node, LOOPS) and not files:
                return False
        return True

    def call_of(self, use: ast.expr) -> ast.Call | None:
        call = self.parents[use]
        return call if isinstance(call, ast.Call) and call.func is use else None

    def shown_calls(self) -> list[list[int]]:
        """The line and the part of each call whose value is shown as it is."""
        return [
            [line, self.parts[name_of(use)]]
            for use in self.uses
            if (call := self.call_of(use))
            and self.is_shown(call, name_of(use) not in self.printing)
            for line in lines_of(use)
        ]

    def is_shown(self, value: ast.AST, quiet: bool = False, named: bool = False) -> bool:
        """One that is thrown away counts if its part is `quiet`. `named` is a variable's use."""
        parent = self.parents[value]
        if isinstance(parent, ast.Call) and value is not parent.func:
            if name_of(parent) in ("str", "int", "format"):
                return self.is_shown(parent, quiet, named)
            handed_on = named and name_of(parent) in self.parts
            return handed_on or bool(SHOWING.fullmatch(name_of(parent)))
        if isinstance(parent, (ast.Return, ast.Yield, ast.Compare, ast.Expr)):
            return quiet or not isinstance(parent, ast.Expr)
        if isinstance(parent, (ast.Assign, ast.AnnAssign)) and not named:
            target = parent.targets[0] if isinstance(parent, ast.Assign) else parent.target
            if isinstance(target, ast.Tuple):
                return isinstance(value, ast.Tuple) and all(map(self.is_only_shown, target.elts))
            return isinstance(target, ast.Attribute) or self.is_only_shown(target)
        joined = isinstance(parent, ast.BinOp) and strings_in(ast.iter_child_nodes(parent))
        return bool(joined or isinstance(parent, WRAPPERS)) and self.is_shown(parent, quiet, named)

    def is_only_shown(self, variable: ast.expr) -> bool:
        uses = [n for n in self.nodes if isinstance(n, ast.Name) and n.id == name_of(variable)]
        loads = [use for use in uses if isinstance(use.ctx, ast.Load)]
        changed = any(isinstance(self.parents[use], ast.AugAssign) for use in uses)
        return bool(loads) and not changed and all(self.is_shown(use, named=True) for use in loads)

    def last_calls(self) -> list[list[int]]:
        """The line of each part's one call that is not a test, if it has just one."""
        by_part = defaultdict(list)
        for use in self.real_uses:
            by_part[self.parts[name_of(use)]].append(use)
        single = ((uses[0], part) for part, uses in by_part.items() if len(uses) == 1)
        return [[n, part] for use, part in single if self.runs_once(use) for n in lines_of(use)]

    def last_prints(self, parts: list[int]) -> list[list[int]]:
        """The line of each part's one print: by its label, or where there is one for each part."""
        calls = [n for n in inside(self.tree) if isinstance(n, ast.Call) and name_of(n) == "print"]
        calls = [call for call in calls if call.lineno not in self.example_lines]
        calls.sort(key=lambda call: call.lineno)
        labels = [
            {n for text in strings_in(inside(c)) for n in labels_in(text + " 0")} for c in calls
        ]
        if not any(labels) and len(calls) == len(parts) and len({c.col_offset for c in calls}) == 1:
            labels = [{parts[n]} if len(c.args) == 1 else set() for n, c in enumerate(calls)]
        return [
            [call.lineno, part]
            for call, own in zip(calls, labels, strict=True)
            for part in own
            if self.runs_once(call) and sum(part in each for each in labels) == 1
        ]


def is_sample(name: str, value: ast.expr) -> bool:
    """Data that is written into the code, under a name that says so."""
    has_text = any(len(text) > 2 for text in strings_in(inside(value)))
    literal = has_text or (isinstance(value, ast.List) and bool(value.elts))
    opens = any(name_of(node).startswith(("open", "read")) for node in inside(value))
    return bool(EXAMPLE.search(name)) and literal and not (opens or names_in(value) - {"dedent"})
