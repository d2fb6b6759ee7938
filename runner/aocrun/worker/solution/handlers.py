"""Finds the `except` blocks that only show a crash, and so hide it from the exit code.

Such a block stands outside any loop, neither assigns nor returns a value, and does one of these:
1. It shows the traceback.
2. It catches every error and shows its message, around code that was to give an answer.
   Any print may give one, unless the file has a function or a label for each part.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping

from aocrun.common.names import labels_in

SHOWS_A_TRACEBACK = ("print_exc", "format_exc", "print_exception", "format_exception", "exception")
EVERY_ERROR = ("Exception", "BaseException")
LOOPS = (ast.For, ast.AsyncFor, ast.While)
IMPORTS = (ast.Import, ast.ImportFrom)
LABELLED_PRINT = "a print with a label"  # it stands among the names, and can be none of them


def watch_handlers(tree: ast.Module, parts: Mapping[str, int], hook: str) -> bool:
    """Have each such block call the function named `hook` first. Tell whether there is any."""
    handlers = list(crash_handlers(tree, parts))
    for handler in handlers:
        [report] = ast.parse(f"{hook}()").body
        for node in ast.walk(report):
            ast.copy_location(node, handler)
        handler.body.insert(0, report)
    return bool(handlers)


def crash_handlers(tree: ast.Module, parts: Mapping[str, int]) -> Iterator[ast.ExceptHandler]:
    """Yield each such block. `parts` has the parts by the names of their functions."""
    answering = answering_names(tree, parts)
    for attempt, function in attempts_in(tree.body, function=""):
        if all(isinstance(statement, IMPORTS) for statement in attempt.body):
            continue
        work = [node for statement in attempt.body + attempt.orelse for node in ast.walk(statement)]
        returns_an_answer = function in parts and any(isinstance(n, ast.Return) for n in work)
        was_to_answer = returns_an_answer or not answering.isdisjoint(map(use_in, work))
        for handler in filter(only_shows, attempt.handlers):
            if shows_traceback(handler) or (was_to_answer and shows_any_error(handler)):
                yield handler


def attempts_in(body: list[ast.stmt], function: str) -> Iterator[tuple[ast.Try, str]]:
    """Yield each `try` outside the loops, with the name of the function that it stands in."""
    for node in body:
        if isinstance(node, LOOPS):
            continue
        if isinstance(node, ast.Try):
            yield node, function
        inner = node.name if isinstance(node, ast.FunctionDef) else function
        yield from attempts_in(getattr(node, "body", []) + getattr(node, "orelse", []), inner)


def answering_names(tree: ast.Module, parts: Mapping[str, int]) -> set[str]:
    """Return the parts, the prints that may answer, and the functions that lead to either."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    used = {function.name: set(map(use_in, outside_handlers(function))) for function in functions}
    names = {LABELLED_PRINT, *parts}
    labelled = {part for node in ast.walk(tree) for part in labels_printed(node)}
    if not labelled.union(parts.values()).issuperset((1, 2)):
        names.add("print")
    while more := {name for name in used if used[name] & names} - names:
        names |= more
    return names


def use_in(node: ast.AST) -> str:
    return LABELLED_PRINT if labels_printed(node) else name_of(node)


def labels_printed(node: ast.AST) -> list[int]:
    """Return the parts that a call of `print` spells out a label for."""
    if not isinstance(node, ast.Call) or name_of(node.func) != "print":
        return []
    values = [inner.value for inner in ast.walk(node) if isinstance(inner, ast.Constant)]
    return labels_in("\n".join(value for value in values if isinstance(value, str)))


def outside_handlers(root: ast.AST) -> list[ast.AST]:
    nodes = [root]
    for node in nodes:  # the list grows while it is walked
        nodes += [n for n in ast.iter_child_nodes(node) if not isinstance(n, ast.ExceptHandler)]
    return nodes


def only_shows(handler: ast.ExceptHandler) -> bool:
    """Tell whether the handler neither assigns nor returns a value."""
    return all(
        isinstance(node, (ast.Expr, *IMPORTS)) or (isinstance(node, ast.Return) and not node.value)
        for node in handler.body
    )


def shows_traceback(handler: ast.ExceptHandler) -> bool:
    calls = [node for node in ast.walk(handler) if isinstance(node, ast.Call)]
    return any(name_of(call.func) in SHOWS_A_TRACEBACK for call in calls)


def shows_any_error(handler: ast.ExceptHandler) -> bool:
    """Tell whether it is like `except Exception as e: print(e)`. A narrower one is expected."""
    names = set(map(name_of, ast.walk(handler)))
    return name_of(handler.type) in EVERY_ERROR and handler.name in names


def name_of(node: ast.AST | None) -> str:
    """Return the `a` of `a` or `b.a`, and an empty string for any other node."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""
