"""Tells how far a loop has come, from its variable's place in what it iterates over."""

from __future__ import annotations

import ast
import math
from functools import cache
from operator import is_
from typing import Any

from aocrun.common.protocol import Loop
from aocrun.worker.values import UNKNOWN, Scope, base, called, evaluate, is_number, name_of, size

MOST_ITEMS = 20_000  # that are searched
SAME_ORDER = ("tqdm", "track", "list", "tuple")


def progress(loop: Any, nodes: list[Any], scope: Scope, place: str, text: str) -> Loop | None:
    """`nodes` enclose the running line, and `text` is the puzzle's input."""
    rebound, ends_early = habits(loop)
    ends_early |= not is_loop(loop) and any(called(n)[0] in ("any", "all", "next") for n in nodes)
    if isinstance(loop, ast.While):
        test: Any = loop.test.values[0] if isinstance(loop.test, ast.BoolOp) else loop.test
        if [type(each) for each in getattr(test, "ops", ())] not in ([ast.Lt], [ast.LtE]):
            return None
        turn, total = evaluate(test.left, scope), evaluate(test.comparators[0], scope)
        name, ends_early = f"{ast.unparse(test.left)} =", ends_early or test is not loop.test
    else:
        # A text that is bound anew has been stripped, and can still be found.
        lost = {name: UNKNOWN for name in rebound if type(scope.get(name)) is not str}
        item = evaluate(loop.target, scope.new_child(lost))
        index, total = locate(item, loop.iter, scope, text)
        name, turn, (function, bounds) = name_of(loop.target), index + 1, called(loop.iter)
        if function == "range" and len(bounds) == 2 and not isinstance(bounds[0], ast.Constant):
            name, turn, total = f"{name} =", item, evaluate(bounds[1], scope)  # the start may move
        elif not (len(name) > 2 and name.isalpha() and type(item) is int and item in (index, turn)):
            name = "turn"  # whereas `for day in range(256)` counts days
    known = is_number(turn) and is_number(total) and 0 <= turn <= total
    return Loop(place, name, int(turn), int(total), ends_early) if known else None


@cache
def habits(loop: Any) -> tuple[set[str], bool]:
    """The names that a loop's body binds anew, which tell nothing; and whether it may end early."""
    nodes = [node for each in loop.body for node in ast.walk(each)] if is_loop(loop) else []
    inner = {each for node in nodes if is_loop(node) for each in ast.walk(node)}
    own = {n for each in nodes if type(each) is ast.comprehension for n in ast.walk(each.target)}
    stored = (n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    ends_early = any(
        isinstance(node, (ast.Return, ast.Yield))
        or (isinstance(node, ast.Break) and node not in inner)
        or called(node)[0] in ("exit", "quit")
        for node in nodes
    )
    return {node.id for node in stored if node not in own}, ends_early


def is_loop(node: ast.AST) -> bool:
    return isinstance(node, (ast.For, ast.While))


def locate(item: Any, source: Any, scope: Scope, text: str) -> tuple[int, Any]:
    """The item's index among what `source` gives, or -1; and how many it gives."""
    name, arguments = called(source)
    parts = item if type(item) is tuple and item else (UNKNOWN,)
    first = arguments[0] if arguments else getattr(getattr(source, "func", None), "value", None)
    named = {each.arg: evaluate(each.value, scope) for each in getattr(source, "keywords", ())}
    if name in (*SAME_ORDER, "keys", "copy", "zip", "items", "reversed"):
        index, total = locate(parts[0] if name in ("zip", "items") else item, first, scope, text)
        return (total - 1 - index if name == "reversed" and index >= 0 else index), total
    if name == "enumerate":
        start = evaluate(arguments[1], scope) if arguments[1:] else named.get("start", 0)
        index = parts[0] - start if is_number(parts[0]) and is_number(start) else -1
        return index, locate(parts[-1], first, scope, text)[1]
    if name in ("product", "permutations", "combinations") and arguments:
        sources = (arguments if name == "product" else [first]) * len(parts)
        places = [locate(part, each, scope, text) for part, each in zip(parts, sources)]
        return rank(name, places) if all(index >= 0 for index, _ in places) else (-1, UNKNOWN)
    reads = name in ("open", "readlines", "splitlines", "split") or name_of(source)
    return find(item, evaluate(source, scope), text if reads else "")


def rank(name: str, places: list[tuple[int, int]]) -> tuple[int, int]:
    """In the order of itertools."""
    count, total, length = 0, 1, len(places)
    if name == "combinations":
        later = sum(math.comb(n - 1 - index, length - k) for k, (index, n) in enumerate(places))
        return (total := math.comb(places[0][1], length)) - 1 - later, total
    for k, (index, n) in enumerate(places):
        used = [each for each, _ in places[:k]] if name == "permutations" else []
        count = count * (n - len(used)) + index - sum(each < index for each in used)
        total *= n - len(used)
    return count, total


def find(item: Any, whole: Any, text: str) -> tuple[int, Any]:
    """An item that is there twice has no one place."""
    if type(whole) is range:
        total = max(0, -((whole.start - whole.stop) // whole.step))  # too many for `len`
        return (whole.index(item) if type(item) is int and item in whole else -1), total
    if base(whole) is None and type(item) is str and text.count("\n") < MOST_ITEMS:
        lines, key = text.split("\n"), item.rstrip("\n")  # from a file, or a `split`
        return (lines.index(key), len(lines)) if lines.count(key) == 1 else (-1, UNKNOWN)
    if base(whole) is None or size(whole) > MOST_ITEMS:
        return -1, size(whole)
    items = list(base(whole).__iter__(whole))
    found = [n for n, each in enumerate(items) if each is item]
    if not found and type(item) is tuple and item:  # it was unpacked
        rows = ((n, row) for n, row in enumerate(items) if type(row) is tuple or type(row) is list)
        found = [n for n, row in rows if row and row[0] is item[0] and all(map(is_, row, item))]
    return (found[0] if len(found) == 1 else -1), len(items)
