"""Finds the leading imports of a solution and its helpers, which are the ones to load ahead.

The files are read in the order in which Python would run them. A statement is passed over if it is:

1. an import of a well-known library, which is noted, or of the standard library;
2. an import of a helper, whose own statements are then read;
3. an `if` that is never entered: on TYPE_CHECKING, or a helper's test for being the script;
4. a definition that calls nothing;
5. a `lazy import`, which loads nothing where it stands.

Any other statement ends the leading imports, since it might set what a later import would notice.
"""

from __future__ import annotations

import ast
import os
import sys
import warnings

from aocrun.common.protocol import CLIENTS, Import

Trail = tuple[tuple[str, int], ...]  # the files and lines that lead to an import, outermost first
AS_A_SCRIPT = "__name__ == '__main__'"
NEVER_TRUE = ("TYPE_CHECKING", "typing.TYPE_CHECKING")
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
    """Collects them in `found`. Each method returns whether the leading imports go on after it."""

    def __init__(self, folders: list[str]) -> None:
        self.folders = folders  # where a helper may lie
        self.found: dict[Import, Trail] = {}  # the well-known ones, in order
        self.files_read: set[str] = set()

    def read(self, path: str, trail: Trail = ()) -> bool:
        """Read the solution's file, or with a `trail` the helper that it leads to."""
        if path in self.files_read:
            return True
        self.files_read.add(path)
        try:
            with open(path, "rb") as file:
                source = file.read()
            if not trail and b"import" not in source:
                return True  # there is nothing to find, so it need not be parsed
            if b"__lazy_modules__" in source:
                return False  # any of its imports may be lazy
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                statements = ast.parse(source).body
            return all(
                self.read_statement(statement, (*trail, (path, statement.lineno)))
                for statement in statements
            )
        except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
            return False  # the job reports whatever is wrong with the file

    def read_statement(self, statement: ast.stmt, trail: Trail) -> bool:
        if getattr(statement, "is_lazy", False):
            return True
        if isinstance(statement, ast.Import):
            return all(self.follow(Import(alias.name), trail) for alias in statement.names)
        if isinstance(statement, ast.ImportFrom):
            imports = [Import(statement.module or "", alias.name) for alias in statement.names]
            if statement.level:
                level = statement.level
                return all(self.follow_relative(wanted, level, trail) for wanted in imports)
            return all(self.follow(wanted, trail) for wanted in imports)
        if isinstance(statement, ast.If) and not statement.orelse:
            test = ast.unparse(statement.test)
            is_in_helper = len(trail) > 1
            return test in NEVER_TRUE or (test == AS_A_SCRIPT and is_in_helper)
        return only_defines(statement)

    def follow(self, wanted: Import, trail: Trail) -> bool:
        for folder in self.folders:
            sources = helper_sources(wanted, folder)
            if sources:
                return all(self.read(source, trail) for source in sources)
        package = wanted.module.partition(".")[0]
        if package in WELL_KNOWN:
            self.found.setdefault(wanted, trail)
            return True
        return package in NOT_LIBRARIES

    def follow_relative(self, wanted: Import, level: int, trail: Trail) -> bool:
        importer, _ = trail[-1]
        folder = os.path.normpath(os.path.join(importer, *[os.pardir] * level))
        sources = helper_sources(wanted, folder)
        if not sources:
            return False
        return all(self.read(source, trail) for source in sources)


def helper_sources(wanted: Import, folder: str) -> list[str]:
    """Return the files under this folder that the import would run, the outermost package first."""
    sources = []
    place = folder
    for name in (*wanted.module.split("."), wanted.name):
        place = os.path.join(place, name)
        package = os.path.join(place, "__init__.py")
        if os.path.isfile(package):
            sources.append(package)
        elif os.path.isfile(f"{place}.py"):
            sources.append(f"{place}.py")
    return sources


def only_defines(statement: ast.stmt) -> bool:
    """Return whether this is a function, a class, a docstring, or a value that takes no call."""
    if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Pass)):
        return True
    if isinstance(statement, ast.ClassDef):
        return all(map(only_defines, statement.body))
    if isinstance(statement, (ast.Assign, ast.AnnAssign, ast.Expr)):
        return not any(map(may_have_effect, ast.walk(statement)))
    return False


def may_have_effect(node: ast.AST) -> bool:
    """Return whether this is a call, or a store into something that exists already."""
    if isinstance(node, (ast.Attribute, ast.Subscript)):
        return isinstance(node.ctx, ast.Store)
    return isinstance(node, ast.Call)
