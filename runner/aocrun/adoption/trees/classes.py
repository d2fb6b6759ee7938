"""Reads a class whose methods are the parts, together with its base classes in the repo."""

import ast

from aocrun.adoption.trees.parts import functions_of, outermost
from aocrun.adoption.trees.reach import Reach
from aocrun.adoption.trees.reads import reads_in
from aocrun.adoption.trees.syntax import inside, name_of, required_count


class SolutionClass:
    """Holds the methods of a class and of its bases, the nearest first."""

    def __init__(self, definition: ast.ClassDef, reach: Reach) -> None:
        self.reach = reach
        self.methods: list[ast.FunctionDef] = []
        for ancestor in with_bases(definition, reach):
            self.methods += functions_of(ancestor).values()
        self.constructor = next(
            (method for method in self.methods if method.name == "__init__"), None
        )

    def loader(self, part_names: set[str]) -> str | None:
        """Return the one method that reads the input, where a runner is meant to call it first."""
        always_run = [
            method
            for method in self.methods
            if method.name in part_names or method.name.startswith("__")
        ]
        if not part_names or reads_in(self.reached(always_run)).anything:
            return None

        callable_alone = {}
        for method in self.methods:
            if not (required_count(method) or method.decorator_list or method in always_run):
                callable_alone[method.name] = method
        loaders = []
        for name, method in callable_alone.items():
            nodes = self.reached([method])
            runs_a_part = any(name_of(node) in part_names for node in nodes)
            if reads_in(nodes).anything and not runs_a_part:
                loaders.append(name)
        loaders = outermost(loaders, callable_alone)
        return loaders[0] if len(loaders) == 1 else None

    def reached(self, start: list[ast.FunctionDef]) -> list[ast.AST]:
        """Return every node that may run from these methods, through other methods too."""
        methods = list(start)
        for caller in methods:  # the list grows while it is walked
            names = set(map(name_of, inside(caller)))
            methods += [
                method for method in self.methods if method.name in names and method not in methods
            ]
        return self.reach.reached(methods)


def with_bases(definition: ast.ClassDef, reach: Reach) -> list[ast.ClassDef]:
    """Return the class, and then those of its ancestors that the repo defines."""
    classes = [definition]
    for child in classes:  # the list grows while it is walked
        for base in child.bases:
            generic = base.value if isinstance(base, ast.Subscript) else base  # as in Base[int]
            for parent in reach.definitions_of(name_of(generic)):
                if isinstance(parent, ast.ClassDef) and parent not in classes:
                    classes.append(parent)
    return classes
