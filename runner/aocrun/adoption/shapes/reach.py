"""Follows names through a file and its helpers, to find the code that may run."""

import ast
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from aocrun.adoption.shapes.syntax import (
    DEFINITIONS,
    inside,
    inside_all,
    is_main_guard,
    lenient_tree,
    name_of,
    names_in,
    owner_of,
    strings_in,
)
from aocrun.common.paths import folders_up, source_roots
from aocrun.workspace.discovery import source_of, tree_of


class Reach:
    def __init__(self, source: str, path: Path, root: Path) -> None:
        self.definitions: dict[str, list[ast.AST]] = defaultdict(list)
        self.aliases: dict[str, set[str]] = defaultdict(set)  # every imported name
        self.on_import: list[ast.stmt] = []  # what the helpers run when they are imported
        self.unparsed: list[str] = []  # the texts that this Python cannot parse
        self.folders = folders_up(path, root)
        self.roots, self.seen = source_roots(self.folders), {str(path)}
        self.tree = self.add(source, str(path.parent), helper=False)

    def add(self, source: str, folder: str, *, helper: bool) -> ast.Module:
        tree = lenient_tree(source)
        self.unparsed += [] if tree_of(source) else [source]
        for node in tree.body:
            if isinstance(node, DEFINITIONS):
                self.definitions[node.name].append(node)
            elif helper and is_constant(node):
                for name in names_in(node, ast.Store):
                    self.definitions[name].append(node)
            elif helper and not is_main_guard(node):
                self.on_import.append(node)
        modules = []
        for each in inside_all(tree.body):
            if isinstance(each, (ast.Import, ast.ImportFrom)):
                for alias in each.names:
                    self.aliases[alias.asname or alias.name.split(".")[0]].add(alias.name)
                    modules.append(f"{getattr(each, 'module', None) or ''}.{alias.name}")
            elif name_of(owner_of(each)) == "path":  # as in sys.path.append("../lib")
                added = [text.strip("/") for text in strings_in(inside(each))]
                self.folders += [os.path.join(top, *added) for top in self.folders[:4] if added]
        for file in files_of(modules, [folder, *self.folders, *self.roots]):
            if file not in self.seen:
                self.seen.add(file)
                self.add(source_of(Path(file)), os.path.dirname(file), helper=True)
        return tree

    def reached(self, start: Iterable[ast.AST]) -> list[ast.AST]:
        """Every node of `start`, and of the definitions that it names, and so on."""
        found = inside_all(start)
        followed = set()
        for node in found:
            if type(node) is ast.Name:
                name = node.id
            elif type(node) is ast.Attribute and self.is_imported(node.value):
                name = node.attr
            else:
                continue
            if name not in followed:
                followed.add(name)
                found += inside_all(self.named(name))
        return found

    def named(self, name: str) -> list[ast.AST]:
        names = {name, *self.aliases.get(name, ())}
        return [node for each in names for node in self.definitions.get(each, ())]

    def is_imported(self, node: ast.expr) -> bool:
        while isinstance(node, ast.Attribute):
            node = node.value
        return isinstance(node, ast.Name) and node.id in self.aliases


def is_constant(node: ast.stmt) -> bool:
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
    calls = {name_of(each) for each in inside(node) if isinstance(each, ast.Call)}
    assigns = isinstance(node, (ast.Assign, ast.AnnAssign))
    return assigns and isinstance(target, ast.Name) and calls <= {"Path"}


def files_of(modules: list[str], folders: list[str]) -> Iterator[str]:
    for module in dict.fromkeys(modules):
        for stem in dict.fromkeys(folders):
            for step in filter(None, module.split(".")):
                stem = os.path.normpath(f"{stem}/{step}")
                if os.path.isfile(f"{stem}.py"):
                    yield f"{stem}.py"
                if not os.path.isdir(stem):
                    break
                if os.path.isfile(f"{stem}/__init__.py"):
                    yield f"{stem}/__init__.py"
