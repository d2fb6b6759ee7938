"""Reads from a solution's text which libraries can be loaded before it runs.

It follows the top-level statements, into helpers too, up to the first one that could change what
a later import does. Whatever comes after that is imported by the job itself.
"""

import ast
import builtins
import contextlib
import os
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from aocrun.worker.protocol import Step

Trail = tuple[tuple[Path, int], ...]  # the lines that lead to an import, outermost first

# Calling these, or anything inside them, sets nothing that a library could notice.
HARMLESS = """
    abc array ast.literal_eval bisect cmath collections contextlib.contextmanager copy dataclasses
    datetime enum fileinput fractions functools hashlib heapq itertools json logging.getLogger math
    operator os.environ.get os.getcwd os.getenv os.getpid os.path pathlib pprint re statistics
    string sys.argv sys.maxsize sys.set_int_max_str_digits sys.setrecursionlimit sys.stderr
    sys.stdin textwrap threading.stack_size time types typing aocrun aocd.data aocd.get_data
"""
HARMLESS_PREFIXES = tuple(f"{name}." for name in HARMLESS.split())
UNSAFE_BUILTINS = {"exec", "eval", "__import__", "__builtins__", "globals", "locals", "vars"}
UNSAFE_BUILTINS |= {"setattr", "delattr", "exit", "quit"}
PATH_TOOLS = ("os.path.", "os.getcwd", "pathlib.Path")
UNKNOWN = "?"
CODE_ENDINGS = (".py", ".pyc", ".so", ".pyd")


class Preamble(NamedTuple):
    steps: dict[Step, Trail]
    helper_names: set[str]


class Unsafe(Exception):
    """From here on, an import may depend on what the solution has done."""


def read_preamble(path: Path, root: Path) -> Preamble:
    walk = Walk(root)
    # The job reports whatever is wrong with the file.
    with contextlib.suppress(Unsafe, OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        walk.file(path, ())
    return Preamble(walk.steps, modules_in(walk.folders) if walk.steps else set())


def modules_in(folders: list[Path]) -> set[str]:
    names = set()
    for folder in folders:
        with contextlib.suppress(OSError):
            for entry in os.scandir(folder):
                package = entry.is_dir() and os.path.isfile(Path(entry, "__init__.py"))
                if package or entry.name.endswith(CODE_ENDINGS):
                    names.add(entry.name.partition(".")[0])
    return names


@lru_cache(maxsize=16)
def parsed(source: bytes) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source).body


class Walk:
    """The solution and its helpers share one table of names, which errs on the safe side."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folders: list[Path] = []  # where a helper may lie
        self.steps: dict[Step, Trail] = {}
        self.seen: set[Path] = set()
        self.imported: dict[str, str] = {}  # np: numpy
        self.starred = False  # `import *` has brought in names that may not be harmless
        self.uses: dict[str, list[ast.AST]] = {}  # the code behind each of the user's own names

    def file(self, path: Path, trail: Trail) -> None:
        if path in self.seen:
            return
        self.seen.add(path)
        source = path.read_bytes()
        if not trail:
            if b"import" not in source:
                return
            self.folders = [*above(path, self.root), self.root / "src"]
        last = source.count(b"\n", 0, source.rfind(b"import")) + 1
        for node in parsed(source):
            if trail or node.lineno <= last:
                self.statement(node, path, trail)

    def statement(self, node: ast.stmt, path: Path, outer: Trail) -> None:
        trail = (*outer, (path, node.lineno))
        block: list[ast.stmt] = []
        match node:
            case ast.Import():
                for alias in node.names:
                    self.plain_import(alias, trail)
            case ast.ImportFrom():
                self.from_import(node, trail)
            case ast.Try():  # if an import in it fails, the worker stops there
                block = [*node.body, *node.orelse, *node.finalbody]
            case ast.If() if ast.unparse(node.test).endswith("TYPE_CHECKING"):
                block = node.orelse
            case ast.If() if outer and ast.unparse(node.test) == "__name__ == '__main__'":
                block = node.orelse
            case _ if step := self.setting(node):
                if any(each[:2] == step[:2] for each in self.steps):
                    raise Unsafe
                self.steps[step] = trail
            case ast.Expr(ast.Call() as call) if self.dotted(call.func).startswith("sys.path."):
                self.widen_path(call, path)
            case _:
                self.other(node)
        for inner in block:
            self.statement(inner, path, outer)

    def plain_import(self, alias: ast.alias, trail: Trail) -> None:
        top = alias.name.partition(".")[0]
        if self.helper(self.folders, alias.name, trail):
            self.uses.setdefault(alias.asname or top, [])
        else:
            self.bind(alias.asname or top, alias.name if alias.asname else top)
            self.library(alias.name, "", trail)

    def from_import(self, node: ast.ImportFrom, trail: Trail) -> None:
        module = node.module or ""
        folders = list(trail[-1][0].parents)[node.level - 1 :][:1] if node.level else self.folders
        own = self.helper(folders, module, trail) or node.level
        for alias in node.names:
            if own:
                submodule = self.helper(folders, f"{module}.{alias.name}".lstrip("."), trail)
                if submodule or alias.asname:
                    code = self.uses.setdefault(alias.asname or alias.name, [])
                    code += [] if submodule else [ast.Name(alias.name, ast.Load())]
            else:
                self.starred |= alias.name == "*" and not is_harmless(module)
                self.bind(alias.asname or alias.name, f"{module}.{alias.name}")
                self.library(module, alias.name, trail)

    def bind(self, name: str, target: str) -> None:
        self.imported[name] = target if self.imported.get(name, target) == target else UNKNOWN

    def library(self, module: str, name: str, trail: Trail) -> None:
        top = module.partition(".")[0]
        if top not in sys.stdlib_module_names and top != "aocrun":
            self.steps.setdefault(Step("import", module, ""), trail)
            self.steps.setdefault(Step("import", module, name), trail)

    def helper(self, folders: list[Path], module: str, trail: Trail) -> bool:
        """Follow the module if it is the user's own."""
        top, *rest = module.split(".")
        standard = top in sys.stdlib_module_names
        for folder in folders:
            place = os.path.join(folder, top)
            if source_of(place) or (not standard and os.path.isdir(place)):
                places = [os.path.join(place, *rest[:depth]) for depth in range(len(rest) + 1)]
                for source in filter(None, map(source_of, places)):
                    self.file(Path(source), trail)
                if source_of(places[-1]) or os.path.isdir(places[-1]):
                    return True
        return False

    def setting(self, node: ast.stmt) -> Step | None:
        """A setting that the worker can make for itself, before the imports that follow."""
        match node:
            case ast.Assign([ast.Subscript(table, ast.Constant(str(name)))], ast.Constant(str(to))):
                if self.dotted(table) == "os.environ":
                    return Step("set", name, to)
            case ast.Expr(ast.Call(called, [ast.Constant(str(name)), ast.Constant(str(to))], [])):
                if self.dotted(called) == "os.environ.setdefault":
                    return Step("default", name, to)
            case ast.Expr(ast.Call(called, [ast.Constant(str(to))], [])):
                if self.dotted(called) == "matplotlib.use":
                    return Step("backend", "matplotlib", to)
        return None

    def widen_path(self, call: ast.Call, path: Path) -> None:
        """Such a folder is spelled from the file's own, so take each one that it could be."""
        if not self.dotted(call.func).endswith((".append", ".insert")) or not call.args:
            raise Unsafe
        words = []
        for node in self.reached(call.args[-1]):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                words.append(node.value)
            elif self.is_imported(node) and not self.dotted(node).startswith(PATH_TOOLS):
                raise Unsafe
        self.check(call.args[-1])
        bases = above(path, self.root.parent)
        tails = {"", *words, "/".join(words), "/".join(reversed(words))}
        tails |= {f"./{tail}" for tail in tails}  # as in dirname(__file__) + "/lib"
        found = [base / tail for base in bases for tail in sorted(tails)]
        self.folders = list(dict.fromkeys([*self.folders, *filter(os.path.isdir, found)]))

    def other(self, node: ast.stmt) -> None:
        running = list(evaluated(node))
        for each in running:
            if isinstance(each, ast.Import | ast.ImportFrom | ast.Raise):
                raise Unsafe
            if isinstance(each, ast.Name) and is_stored(each):
                self.uses.setdefault(each.id, []).append(node)
            elif isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                self.uses.setdefault(each.name, []).append(each)
        for each in running:
            changes = isinstance(each, ast.Attribute | ast.Subscript) and is_stored(each)
            if changes or isinstance(each, ast.Call | ast.AugAssign):
                self.check(each)
            for decorator in getattr(each, "decorator_list", ()):
                self.check(decorator)

    def check(self, code: ast.AST) -> None:
        """Refuse code that can reach a library, or a part of the standard one that has settings."""
        for node in self.reached(code):
            if isinstance(node, ast.Import | ast.ImportFrom):
                raise Unsafe
            if self.is_imported(node):
                if is_stored(node) or not is_harmless(self.dotted(node)):
                    raise Unsafe
            elif isinstance(node, ast.Name) and node.id not in self.uses:
                unknown = self.starred and node.id not in vars(builtins)
                if unknown or node.id in UNSAFE_BUILTINS:
                    raise Unsafe

    def reached(self, code: ast.AST) -> Iterator[ast.AST]:
        """The code's nodes, and those of the user's definitions that it names."""
        pending, followed = [code], set()
        while pending:
            yield (node := pending.pop())
            name = getattr(node, "id", None) or getattr(node, "attr", None)
            if name in self.uses and name not in followed:
                followed.add(name)
                pending += self.uses[name]
            if not self.is_imported(node):
                pending += children(node)

    def is_imported(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Attribute):
            return node.attr in self.imported or self.is_imported(node.value)
        return isinstance(node, ast.Name) and node.id in self.imported

    def dotted(self, node: ast.AST) -> str:
        if isinstance(node, ast.Attribute):
            return f"{self.dotted(node.value)}.{node.attr}"
        return self.imported.get(node.id, node.id) if isinstance(node, ast.Name) else UNKNOWN


def is_harmless(dotted: str) -> bool:
    return f"{dotted}.".startswith(HARMLESS_PREFIXES)


def is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def above(path: Path, top: Path) -> list[Path]:
    return list(path.parents[: max(len(path.parts) - len(top.parts), 1)])


def source_of(place: str) -> str | None:
    sources = (os.path.join(place, "__init__.py"), f"{place}.py")
    return next(filter(os.path.isfile, sources), None)


def children(node: ast.AST, *left_out: str) -> Iterator[ast.AST]:
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", *left_out):
            items = value if isinstance(value, list) else [value]
            yield from (item for item in items if isinstance(item, ast.AST))


def evaluated(node: ast.AST) -> Iterator[ast.AST]:
    """What runs when the statement does: a function's body does not."""
    yield node
    deferred = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    for child in children(node, "body") if deferred else children(node):
        yield from evaluated(child)
