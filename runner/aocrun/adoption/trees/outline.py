"""Puts what a file's syntax tree shows into the outline by which the worker runs and watches it."""

import ast
import os
import re
import zlib
from collections import defaultdict

from aocrun.adoption.layouts.tables import Place, Unrunnable
from aocrun.adoption.path_names import read_name
from aocrun.adoption.trees.calls import CallPlanner, Parts, parameters, parts_of
from aocrun.adoption.trees.reach import (
    Reach,
    files_named,
    names_an_example,
    reads_in,
    sign_of_submitting,
)
from aocrun.adoption.trees.syntax import (
    DEFINITIONS,
    inside,
    inside_all,
    is_python_2,
    name_of,
    names_in,
    owner_of,
    prints,
    strings_in,
)
from aocrun.common.names import EXAMPLE, labels_in
from aocrun.common.paths import folders_up
from aocrun.common.programs import Outline
from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.files.text import decode, read_bytes, shown

SHOWING = re.compile(r".*(print|submit).*|info|debug|log|echo|write")
LOG_LEVELS = ("info", "warning", "success")
WRAPPERS = (ast.FormattedValue, ast.JoinedStr, ast.Tuple, ast.keyword)
LOOPS = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp, ast.SetComp, ast.DictComp)


def read_outline(entry: Entry, place: Place, wanted: list[int]) -> Outline:
    """Of the entry's file, which is to answer the `wanted` parts."""
    if entry.path.suffix != ".py":
        raise Unrunnable("it is not a Python file", "command")
    try:
        data = read_bytes(entry.path)
        source = decode(data, shown(entry.path), "replace")
    except AocError:
        raise Unrunnable("it cannot be read") from None
    if is_python_2(source):
        raise Unrunnable("it is Python 2")
    try:
        return outline_of(entry, place, wanted, source, zlib.crc32(data))
    except RecursionError:
        raise Unrunnable("it is nested too deeply to be read", "command") from None


def outline_of(entry: Entry, place: Place, wanted: list[int], text: str, checksum: int) -> Outline:
    reach = Reach(text, entry.path, entry.root)
    if not place.rule.allow_submit and (sign := sign_of_submitting(reach)):
        raise Unrunnable(f"it may submit an answer (it uses {sign})", "allow_submit")
    files = files_named(text, entry.puzzle.event, entry.puzzle.number)
    tree, script = reach.tree, place.rule.argument == "script"
    parts = Parts(None, {}, {}) if script else parts_of(tree, wanted)
    functions = {name: part for part, names in parts.names.items() for name in names}
    owners = [parts.owner] if parts.owner else []
    top = [node for node in tree.body if "VARIANTS" not in names_in(node, ast.Store)]
    run = reach.reached(node for node in top if not isinstance(node, DEFINITIONS))

    uses_parts = not {*functions, *(each.name for each in owners)}.isdisjoint(map(name_of, run))
    has_first = wanted[0] in parts.names and not parts.may_be_helpers
    loggers = (getattr(node, "value", None) for node in run if name_of(node) in LOG_LEVELS)
    logs = not (prints(run) or parts.names) and any("log" in name_of(x).lower() for x in loggers)
    answers_itself = uses_parts or logs or (prints(run) and not has_first)
    picked = bool(place.rule.printed) and prints(run)
    driven = script or ((answers_itself or picked) and not place.own.argument)
    plan = CallPlanner(parts, reach, place)
    try:
        calls, together = (plan.clear_calls(), False) if driven else plan.all_calls(wanted)
    except Unrunnable:
        if not prints(run):
            raise
        driven, calls, together = True, {}, False
    argument = None if driven else plan.kind

    usage = Usage(tree, functions)
    bodies = top if calls else [*(parts.functions[name] for name in functions), *owners]
    reads = reads_in(run + reach.reached([*bodies, *reach.on_import]))
    takes_any = reads.argv or reads.aocd or (reads.stdin and not reads.files)
    inputs = [name for name in files if not EXAMPLE.search(name)]
    return {
        "path": str(entry.path),
        "checksum": checksum,
        "folder": working_folder(entry, place, files, strings_in(reach.reached(tree.body))),
        "parts": wanted,
        "named_part": named_part(entry, place, wanted),
        "logs_answers": logs,
        "offers_extras": "generate" in parts.functions or len(top) < len(tree.body),
        "calling": {
            "runs_as_main": driven,
            "functions": functions,
            "planned_calls": calls,
            "together": together,
            "borrowed": borrowed(parts, usage) if driven and not picked else {},
            "argument": argument,
        },
        "input": {
            "from_argv": reads.argv and not argument,
            "only_file": inputs[0] if functions and len(inputs) == 1 and not takes_any else None,
            "reads_nothing": not any(reads) and not argument,
            "is_named": entry.input_path.name in map(os.path.basename, files),
        },
        "lines": {
            "examples": sorted(usage.example_lines) if any(reads) else [],
            "checks": usage.check_lines(),
            "shown_calls": usage.shown_calls(),
            "last_calls": usage.last_calls(),
            "last_prints": usage.last_prints(wanted),
        },
    }


def named_part(entry: Entry, place: Place, wanted: list[int]) -> int | None:
    """The one part that aoc.toml or the file's name gives it."""
    named = read_name(entry.path.relative_to(entry.root).as_posix(), place.rule.site).parts
    if len(place.files(entry.root)) > 1:
        named = wanted
    elif named == [entry.puzzle.number] and "part" not in entry.path.name.lower():
        return None  # as in 02/main2.py
    return named[0] if len(named) == 1 and named[0] in wanted else None


def working_folder(entry: Entry, place: Place, files: list[str], texts: list[str]) -> str:
    """Its `cwd`; else the one from which a path in the file leads to its input; else its own."""
    if place.rule.cwd and not place.rule.build:
        if not os.path.isdir(cwd := entry.root / place.fill(place.rule.cwd, part="1")):
            raise Unrunnable(f"its `cwd` in aoc.toml, {shown(cwd)}, is no folder")
        return str(cwd)
    folders = folders_up(entry.path, entry.root)
    for folder in folders:
        if any(os.path.normpath(f"{folder}/{name}") == str(entry.input_path) for name in files):
            return folder
    starts = {text.removeprefix("./").partition("/")[0] for text in texts}
    tops = (f for f in folders if os.path.relpath(entry.input_path, f).split(os.sep)[0] in starts)
    return next(tops, folders[0])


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


def borrowed(parts: Parts, usage: Usage) -> dict[str, str]:
    """The parts whose call is commented out, and which plainly take what another part is given."""
    calls = [usage.call_of(use) for use in usage.real_uses]
    called = {usage.parts[name_of(use)] for use in usage.real_uses}
    parsers = [name for name in parts.functions if "parse" in name and "line" not in name]
    if not calls or len(parsers) > 1:
        return {}
    for call in calls:
        settings = [*call.args[1:], *(each.value for each in call.keywords)] if call else []
        if call is None or any(isinstance(each, ast.Constant) for each in settings):
            return {}

    def takes(name: str) -> list[str]:
        return [each.arg for each in parameters(parts.functions[name])]

    return {
        str(part): names[0]
        for part, names in parts.names.items()
        if part not in called and all(takes(names[0]) == takes(name_of(call)) for call in calls)
    }


def is_sample(name: str, value: ast.expr) -> bool:
    """Data that is written into the code, under a name that says so."""
    has_text = any(len(text) > 2 for text in strings_in(inside(value)))
    literal = has_text or (isinstance(value, ast.List) and bool(value.elts))
    opens = any(name_of(node).startswith(("open", "read")) for node in inside(value))
    return bool(EXAMPLE.search(name)) and literal and not (opens or names_in(value) - {"dedent"})
