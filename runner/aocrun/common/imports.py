"""Finds the leading imports of a solution and its helpers, which are the ones to load ahead.

They end at the first statement, in any of those files, that does more than import or define, and
at the first library that is not well known: either might set what a later import would notice.
"""

from __future__ import annotations

import ast
import os
import sys
import warnings

from aocrun.common.protocol import CLIENTS, Import

Trail = tuple[tuple[str, int], ...]  # the files and lines that lead to an import, outermost first
AS_A_SCRIPT = "__name__ == '__main__'"
NEVER = ("TYPE_CHECKING", "typing.TYPE_CHECKING")
NOT_LIBRARIES = {"aocrun", "__future__", *getattr(sys, "stdlib_module_names", ())}

# Loading one of these ahead changes nothing that a solution can see. To add one, give it a trial in
# tests/commands/test_well_known_libraries.py.
WELL_KNOWN = {
    *CLIENTS,
    *("numpy", "scipy", "pandas", "numba", "sympy", "mpmath"),
    *("z3", "ortools", "pulp"),
    *("networkx", "igraph", "rustworkx", "shapely"),
    *("more_itertools", "toolz", "sortedcontainers", "frozendict", "bitarray", "attr", "attrs"),
    *("regex", "parse", "pyparsing", "lark"),
    *("tqdm", "rich", "termcolor", "colorama", "matplotlib", "PIL"),
}


class LeadingImports:
    def __init__(self, folders: list[str]) -> None:
        self.folders = folders  # where a helper may lie
        self.found: dict[Import, Trail] = {}  # the well-known ones, in order
        self.files: set[str] = set()

    def read(self, path: str, trail: Trail = ()) -> bool:
        """Whether the imports after this file's are still leading ones."""
        if path in self.files:
            return True
        self.files.add(path)
        try:
            with open(path, "rb") as file, warnings.catch_warnings():
                warnings.simplefilter("ignore")
                source = file.read()
                body = ast.parse(source).body if b"import" in source or trail else []
            return all(self.take(node, (*trail, (path, node.lineno))) for node in body)
        except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
            return False  # the job reports whatever is wrong with the file

    def take(self, node: ast.stmt, trail: Trail) -> bool:
        if isinstance(node, ast.Import):
            return all(self.follow(Import(each.name), self.folders, trail) for each in node.names)
        if isinstance(node, ast.ImportFrom):
            above = os.path.join(trail[-1][0], *[os.pardir] * node.level)
            folders = [os.path.normpath(above)] if node.level else self.folders
            wanted = (Import(node.module or "", each.name) for each in node.names)
            return all(self.follow(each, folders, trail) for each in wanted)
        if isinstance(node, ast.If) and not node.orelse:
            test = ast.unparse(node.test)
            return test in NEVER or (test == AS_A_SCRIPT and len(trail) > 1)
        return only_defines(node)

    def follow(self, wanted: Import, folders: list[str], trail: Trail) -> bool:
        steps = [*wanted.module.split("."), wanted.name]
        for folder in folders:
            places = [os.path.join(folder, *steps[:depth]) for depth in range(1, len(steps) + 1)]
            if sources := list(filter(None, map(source_of, places))):
                return all(self.read(source, trail) for source in sources)
        if folders is not self.folders:  # a relative import that leads nowhere
            return False
        if steps[0] in WELL_KNOWN:
            self.found.setdefault(wanted, trail)
            return True
        return steps[0] in NOT_LIBRARIES


def only_defines(node: ast.AST) -> bool:
    """A function, a class, a docstring, or a name given a value that takes no call to find."""
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Pass)):
        return True
    if isinstance(node, ast.ClassDef):
        return all(map(only_defines, node.body))
    return isinstance(node, (ast.Assign, ast.AnnAssign, ast.Expr)) and not any(
        isinstance(each, ast.Call)
        or (isinstance(each, (ast.Attribute, ast.Subscript)) and isinstance(each.ctx, ast.Store))
        for each in ast.walk(node)
    )


def source_of(place: str) -> str | None:
    sources = (os.path.join(place, "__init__.py"), f"{place}.py")
    return next(filter(os.path.isfile, sources), None)
