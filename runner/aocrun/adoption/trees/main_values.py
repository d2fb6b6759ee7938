"""Finds a value that a main block gives a part on the real input, and that aoc's call does not.

It counts only if the block never calls the part on that input as aoc does. So does a block
that never names the part, and prints what another function makes of that input.
"""

import ast
import contextlib
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from aocrun.adoption.trees.closed import COMPUTING_BUILTINS, declared_in, free_names
from aocrun.adoption.trees.main_calls import (
    ATTRIBUTE,
    MainCalls,
    PartCall,
    arguments_of,
    defaults_of,
    speaks_of_an_example,
)
from aocrun.adoption.trees.reach import Reach, is_main_guard
from aocrun.adoption.trees.reads import reads_in
from aocrun.adoption.trees.syntax import (
    calls_in,
    inside,
    inside_all,
    is_variable,
    name_of,
    names_in,
    owner_of,
    strings_in,
)
from aocrun.common.names import parts_named_by
from aocrun.common.protocol import CLIENTS

COPYING = ("copy", "deepcopy", "list", "tuple", "dict")
FOR_DISPLAY = re.compile(r"(?i)verbos|debug|quiet|visuali|animat|progress|^(show|print|draw|plot)")
FOR_TEXT = re.compile(r"(?i)render|format|display|dump|describe|pretty|parse|load|read|str(ing)?$")


class Difference(NamedTuple):
    kind: Literal["argument", "global", "data", "rival"]
    line: int
    name: str = ""


class MainValues:
    """Compares the main block's calls of one part with the plain call of it."""

    def __init__(self, reach: Reach, part: str, parser: str, real_text: str) -> None:
        self.reach = reach
        self.part = part
        self.parser = parser
        self.real_text = real_text.strip()
        body = reach.tree.body
        self.functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
        called = [self.functions[name] for name in (part, parser) if name in self.functions]
        self.used = used = set(reach.reached(called))
        self.definitions = [node for node in body if node in used]
        closed = {name for name, function in self.functions.items() if function in used}
        self.main = MainCalls(reach.tree, {part} & closed, closed)

    def difference(self) -> Difference | None:
        calls = filter(self.is_on_real_input, self.main.calls)
        found = [next(self.differences(call), None) for call in calls]
        return found[0] if found and all(found) else None

    def rival(self, parts: Mapping[str, int], number: int) -> Difference | None:
        """Find the function that the block has in the part's place. `parts` has all by name."""
        block = filter(is_main_guard, self.reach.tree.body)
        if self.part in map(name_of, self.reach.reached(block)):
            return None
        theirs = self.reach.reached(self.functions[name] for name in parts.keys() & self.functions)
        taken = {*self.used, *theirs}
        for made in self.main.prints:
            for call in self.outermost_calls(made.call):
                name = name_of(call)
                if self.functions[name] in taken or parts_named_by(name) - {number}:
                    continue
                if FOR_DISPLAY.search(name) or FOR_TEXT.search(name) or not call.args:
                    continue
                if parts.keys() & map(name_of, self.reach.reached([call])):
                    continue
                if self.is_on_real_input(made._replace(call=call)):
                    return Difference("rival", getattr(call, "lineno", made.line), name)
        return None

    def outermost_calls(self, node: ast.AST) -> Iterator[ast.Call]:
        """Yield the calls of the file's functions that are no argument of another."""
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in self.functions:
            yield node
            return
        for child in ast.iter_child_nodes(node):
            yield from self.outermost_calls(child)

    def is_on_real_input(self, made: PartCall) -> bool:
        data = [*made.call.args, *(keyword.value for keyword in made.call.keywords)][:1]
        if not data:  # the part reads for itself, or takes what the parser has left in globals
            return not self.functions[self.part].args.args
        if self.real_text in map(str.strip, strings_in(inside(data[0]))):
            return True
        if speaks_of_an_example(data[0]):
            return False
        nodes = self.reach.reached([data[0]])
        reads = reads_in(nodes)
        return reads.files or reads.stdin or reads.argv or self.takes_from_a_client(data[0])

    def takes_from_a_client(self, data: ast.expr) -> bool:
        names = names_in(data) - COMPUTING_BUILTINS
        for node in inside(self.reach.tree):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                for alias in node.names:
                    package = (getattr(node, "module", None) or alias.name).partition(".")[0]
                    if package in CLIENTS and (alias.asname or alias.name) in names:
                        return True
        return False

    def differences(self, made: PartCall) -> Iterator[Difference]:
        data = made.call.args[:1]
        parsing = [call for each in data for call in calls_in(each) if self.is_parsing(call)]
        for call in (made.call, *parsing):
            for name in self.further_arguments(call):
                yield Difference("argument", getattr(call, "lineno", made.line), name)
        for name in sorted(self.globals_read()):
            before = self.main.on_import.get(name)
            now = made.values.get(name)
            if before and now and differ(before.expression, now.expression):
                yield Difference("global", now.line, name)
        for key, value in made.values.items():
            name = key.removeprefix(ATTRIBUTE)
            if name != key and self.reads_attribute(name) and self.is_new(key, value.expression):
                yield Difference("global", value.line, name)
        if parsing and self.is_reworked(data[0]):
            yield Difference("data", made.line)

    def is_parsing(self, node: ast.AST) -> bool:
        is_call = isinstance(node, ast.Call) and is_variable(node.func, self.parser)
        return is_call and self.parser in self.functions

    def further_arguments(self, call: ast.Call) -> Iterator[str]:
        function = self.functions[name_of(call)]
        defaults = defaults_of(function)
        for name, value in list(arguments_of(call, function).items())[1:]:
            if name not in defaults or isinstance(value, ast.Starred):
                continue
            default = self.main.resolved(defaults[name], self.main.on_import)
            if differ(default, value) and not FOR_DISPLAY.search(name):
                yield name

    def globals_read(self) -> set[str]:
        """Return those that the part's code reads, and does not set for itself."""
        nodes = inside_all(self.definitions)
        assignments = [node for node in nodes if isinstance(node, ast.Assign)]
        assigned = set().union(*(names_in(node, ast.Store) for node in assignments))
        names = set().union(*map(names_read_when_called, self.definitions))
        names -= assigned & declared_in(nodes)
        return {name for name in names if not FOR_DISPLAY.search(name)}

    def reads_attribute(self, dotted: str) -> bool:
        """Tell whether the part's code reads such as `C.N`, and does not set it for itself."""
        owner, *_, name = dotted.split(".")
        imported = {each.partition(".")[0] for each in self.reach.aliases.get(owner, ())}
        if FOR_DISPLAY.search(name) or imported & sys.stdlib_module_names:
            return False
        uses = [node for node in self.used if isinstance(node, ast.Attribute) and node.attr == name]
        if any(isinstance(use.ctx, ast.Store) and ast.unparse(use) == dotted for use in uses):
            return False
        in_helpers = self.used.difference(inside(self.reach.tree))
        helpers_names = {node.id for node in in_helpers if isinstance(node, ast.Name)}
        if imported and name in helpers_names:  # to its own module it is a global
            return True
        return bool(uses) and owner in self.globals_read() | helpers_names

    def is_new(self, key: str, value: ast.expr) -> bool:
        """Tell whether an attribute's value is another than an import leaves it with."""
        if before := self.main.on_import.get(key):
            return differ(before.expression, value)
        name = key.rpartition(".")[2]
        top_level = [step for step in self.reach.tree.body if not is_main_guard(step)]
        steps = [step for step in top_level if not isinstance(step, ast.FunctionDef)]
        firsts = values_given(name, [*self.used, *inside_all(steps)])
        return all(differ(self.main.resolved(each, self.main.on_import), value) for each in firsts)

    def is_reworked(self, data: ast.expr) -> bool:
        """Tell whether it is more than the parser's result, a copy of that, or its pieces."""
        if self.is_parsing(data) or any(isinstance(node, ast.Starred) for node in inside(data)):
            return False
        if isinstance(data, ast.Call) and name_of(data) in COPYING:
            copied = data.args[0] if data.args else owner_of(data)
            return copied is not None and self.is_reworked(copied)
        if isinstance(data, ast.Subscript) and ast.unparse(data.slice) == ":":
            return self.is_reworked(data.value)
        if isinstance(data, ast.ListComp) and len(data.generators) == 1:
            [rows] = data.generators
            row = ast.unparse(rows.target)
            if ast.unparse(data.elt) in (f"{row}[:]", f"{row}.copy()", f"list({row})"):
                return bool(rows.ifs) or self.is_reworked(rows.iter)
        return True


def values_given(name: str, nodes: list[ast.AST]) -> Iterator[ast.expr]:
    """Yield what the nodes give to a variable, an attribute or a keyword of this name."""
    for node in nodes:
        match node:
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                if name_of(target) == name:
                    yield value
            case ast.keyword(keyword, value) if keyword == name:
                yield value


def names_read_when_called(definition: ast.stmt) -> set[str]:
    """Leave out those that only its defaults name, as these were read when it was defined."""
    in_body = set().union(*map(names_in, getattr(definition, "body", ())))
    return free_names(definition) & in_body


def differ(one: ast.expr, other: ast.expr) -> bool:
    with contextlib.suppress(ValueError, TypeError):
        return bool(ast.literal_eval(one) != ast.literal_eval(other))
    return ast.dump(one) != ast.dump(other)
