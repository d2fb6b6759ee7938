"""Finds the code that may run when a file does: its own, and that of the helpers it imports.

It goes by names alone, so it may find too much: two definitions of one name are both reached.
It enters no installed library, even one that lies in the repo.
"""

import ast
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from aocrun.adoption.installed import is_installed
from aocrun.adoption.trees.parsing import lenient_tree
from aocrun.adoption.trees.syntax import (
    DEFINITIONS,
    calls_in,
    inside,
    inside_all,
    name_of,
    names_in,
    owner_of,
    strings_in,
)
from aocrun.common.paths import folders_up, source_roots
from aocrun.workspace.discovery import source_of, tree_of

NEAREST_FOLDERS = 4  # that a folder added to sys.path may be relative to


class Reach:
    """Holds a file's tree, with the definitions of the file and of its helpers in the repo."""

    def __init__(self, source: str, path: Path, root: Path, tree: ast.Module | None = None) -> None:
        """`tree` stands in for the source's own."""
        self.definitions: dict[str, list[ast.AST]] = defaultdict(list)
        self.aliases: dict[str, set[str]] = defaultdict(set)  # what each imported name stands for
        self.on_import: list[ast.stmt] = []  # what the helpers run when they are imported
        self.unparsed: list[str] = []  # the sources that this Python cannot parse
        self.root = root
        self.import_folders = folders_up(path, root)
        self.source_roots = source_roots(self.import_folders)
        self.files_added = {str(path)}
        self.tree = tree or lenient_tree(source)
        self.add_file(source, self.tree, str(path.parent), is_helper=False)

    def reached(self, start: Iterable[ast.AST]) -> list[ast.AST]:
        """Return every node of `start`, and of the definitions that it names, and so on."""
        nodes = inside_all(start)
        followed = set()
        for node in nodes:  # the list grows while it is walked
            if type(node) is ast.Name:
                name = node.id
            elif type(node) is ast.Attribute and self.is_imported(node.value):
                name = node.attr
            else:
                continue
            if name not in followed:
                followed.add(name)
                nodes += inside_all(self.definitions_of(name))
        return nodes

    def imported_data(self) -> str:
        """Return the helpers' assignments to the variables that the file's code leads to."""
        nodes = self.reached(self.tree.body)
        own = set(inside(self.tree))
        names = set(map(name_of, nodes))
        computed = [node for node in self.on_import if names_in(node, ast.Store) & names]
        nodes += self.reached(computed)
        assignments = [node for node in nodes if isinstance(node, (ast.Assign, ast.AnnAssign))]
        return "\n".join(ast.unparse(node) for node in assignments if node not in own)

    def definitions_of(self, name: str) -> list[ast.AST]:
        """Return all that the name may stand for, also where an import has renamed it."""
        definitions: list[ast.AST] = []
        for original in {name, *self.aliases.get(name, ())}:
            definitions += self.definitions.get(original, ())
        return definitions

    def is_imported(self, node: ast.expr) -> bool:
        """Return whether the node is `a` or `a.b.c`, where `a` was imported."""
        while isinstance(node, ast.Attribute):
            node = node.value
        return isinstance(node, ast.Name) and node.id in self.aliases

    def add_file(self, source: str, tree: ast.Module, folder: str, *, is_helper: bool) -> None:
        """Record the source's definitions and those of all that it imports."""
        if tree_of(source) is None:
            self.unparsed.append(source)
        for statement in tree.body:
            if isinstance(statement, DEFINITIONS):
                self.definitions[statement.name].append(statement)
            elif is_helper:
                self.add_helper_statement(statement)

        modules = self.add_imports(tree)
        folders = [folder, *self.import_folders, *self.source_roots]
        for file in files_imported(modules, folders, self.root):
            if file not in self.files_added:
                self.files_added.add(file)
                helper = source_of(Path(file))
                self.add_file(helper, lenient_tree(helper), os.path.dirname(file), is_helper=True)

    def add_helper_statement(self, statement: ast.stmt) -> None:
        """Record a helper's constant as a definition, and other code as run on import."""
        if is_constant(statement):
            for name in names_in(statement, ast.Store):
                self.definitions[name].append(statement)
        elif not is_main_guard(statement):
            self.on_import.append(statement)

    def add_imports(self, tree: ast.Module) -> list[str]:
        """Record the tree's imports and changes to sys.path; return the dotted names it imports."""
        modules = []
        for node in inside_all(tree.body):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                package = getattr(node, "module", None) or ""
                for alias in node.names:
                    bound_name = alias.asname or alias.name.split(".")[0]
                    self.aliases[bound_name].add(alias.name)
                    modules.append(f"{package}.{alias.name}")
            elif name_of(owner_of(node)) == "path":  # as in sys.path.append("../lib")
                steps = [text.strip("/") for text in strings_in(inside(node))]
                if steps:
                    bases = self.import_folders[:NEAREST_FOLDERS]
                    self.import_folders += [os.path.join(base, *steps) for base in bases]
        return modules


def files_imported(modules: list[str], folders: list[str], root: Path) -> Iterator[str]:
    """Yield the owner's files that importing the modules from any of the folders would run."""
    for module in dict.fromkeys(modules):
        steps = [step for step in module.split(".") if step]
        for folder in dict.fromkeys(folders):
            path = folder
            for step in steps:
                parent = path
                path = os.path.normpath(f"{parent}/{step}")
                is_there = os.path.isfile(f"{path}.py") or os.path.isdir(path)
                if not is_there or is_installed(parent, step, root):
                    break
                if os.path.isfile(f"{path}.py"):
                    yield f"{path}.py"
                if os.path.isfile(f"{path}/__init__.py"):
                    yield f"{path}/__init__.py"


def is_constant(statement: ast.stmt) -> bool:
    """Return whether the statement assigns to a name, and calls nothing but `Path`."""
    if isinstance(statement, ast.Assign):
        target = statement.targets[0]
    elif isinstance(statement, ast.AnnAssign):
        target = statement.target
    else:
        return False
    if not isinstance(target, ast.Name):
        return False
    return all(name_of(call) == "Path" for call in calls_in(statement))


def is_main_guard(statement: ast.AST) -> bool:
    """Return whether the statement is like `if __name__ == "__main__":`."""
    if not isinstance(statement, ast.If) or not isinstance(statement.test, ast.Compare):
        return False
    test = statement.test
    return "__main__" in strings_in(inside(test)) and isinstance(test.ops[0], (ast.Eq, ast.In))
