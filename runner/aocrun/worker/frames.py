"""Reads a solution's frames: a sample of how far it has come, and the values on its line.

It runs none of the solution's code, so nothing here uses `len`, `repr`, `==`, `getattr` or
`isinstance` on a value of unknown type.
"""

from __future__ import annotations

import ast
import functools
import linecache
import math
import sys
import time
import warnings
from collections import ChainMap, Counter, deque
from functools import cache
from operator import add, floordiv, is_, mul, neg, sub
from types import FrameType, MemberDescriptorType
from typing import Any

from aocrun.common.paths import users_path
from aocrun.common.protocol import Loop, Request, Sample

MOST_FUNCTIONS, MOST_NAMES, SHOWN_NAMES = 8, 60, 8
IS_FUNCTION = 1  # of a code object's flags
LOOKS_AT_ITSELF = {"locals", "vars", "exec", "eval", "f_locals"}
MOST_ITEMS = 20_000  # that are searched
SAME_ORDER = ("tqdm", "track", "list", "tuple")
Scope = ChainMap[str, Any]

UNKNOWN: Any = object()
COLLECTIONS = (list, tuple, dict, set, frozenset, deque, str, bytes, bytearray)
OPERATORS: dict[type, Any] = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.FloorDiv: floordiv}
OPERATORS[ast.Pow] = lambda number, power: number**power if power < 100 else UNKNOWN
FUNCTIONS: dict[str, Any] = {"range": range, "trange": range, "int": int, "max": max, "min": min}
LONGEST = 30  # characters of one value


@cache
def around(path: str, line: int, function: str) -> list[Any]:
    """The nodes that enclose a line, from its function or its top-level statement inwards."""
    nodes = [node for node in syntax(path) if node.lineno <= line <= node.end_lineno]
    starts = [n for n, node in enumerate(nodes) if getattr(node, "name", "") == function]
    return nodes[max(starts, default=0) :]


@cache
def syntax(path: str) -> list[Any]:
    with warnings.catch_warnings():  # the user has seen them
        warnings.simplefilter("ignore")
        tree = ast.parse("".join(linecache.getlines(path)))
    return [node for node in ast.walk(tree) if isinstance(node, (ast.stmt, ast.expr))]


@cache
def names_in(node: ast.AST) -> dict[str, Any]:
    """Those that are counted up come first."""
    nodes = list(ast.walk(node))
    stepped = [each.target for each in nodes if isinstance(each, (ast.AugAssign, ast.For))]
    return {name: each for each in stepped + nodes if (name := name_of(each))}


def line_of(frame: Any) -> int:
    """The jump back to a loop's start, where signals often land, may have no line of its own."""
    if frame.f_lineno:
        return int(frame.f_lineno)
    return int([n for start, _, n in frame.f_code.co_lines() if n and start <= frame.f_lasti][-1])


def scope_of(frame: FrameType, *, running: bool) -> Scope:
    code = frame.f_code
    is_function, has_snapshot = code.co_flags & IS_FUNCTION, sys.version_info < (3, 13)
    if is_function and has_snapshot and running and not LOOKS_AT_ITSELF.isdisjoint(code.co_names):
        return ChainMap()
    snapshot = frame.f_locals if is_function or code.co_name == "<module>" else {}
    own = snapshot if snapshot is frame.f_globals else dict(snapshot)
    # It would keep dead objects alive. But a tracer writes it back into the variables.
    if is_function and has_snapshot and running and not (frame.f_trace or sys.getprofile()):
        snapshot.clear()
    unbound = dict.fromkeys(code.co_varnames if is_function else (), UNKNOWN)
    return ChainMap(own, unbound, frame.f_globals)


def sample(frames: list[FrameType], request: Request) -> Sample:
    """`frames` are the user's, from the innermost. Of a recursion, the first call is read."""

    def place(frame: FrameType, line: int) -> str:
        path = frame.f_code.co_filename
        own = path == frames[-1].f_code.co_filename
        return f"line {line}" if own else f"{users_path(path, request.root)}, line {line}"

    first_calls = {id(frame.f_code): frame for frame in frames}
    calls = Counter(frame.f_code.co_name for frame in frames if "<" not in frame.f_code.co_name)
    numbers, sizes = dict[str, int](), dict[str, int]()
    found, scope = dict[Any, Any](), ChainMap[str, Any]()
    outermost = sorted(first_calls.values(), key=frames[::-1].index)[:MOST_FUNCTIONS]
    # PyPy slows down for good once a frame's variables have been read.
    for frame in outermost if sys.implementation.name != "pypy" else ():
        code = frame.f_code
        # A comprehension sees what its function sees.
        outer = [scope] if code.co_name.startswith("<") else []
        scope = ChainMap(scope_of(frame, running=True), *outer)
        nodes = around(code.co_filename, line_of(frame), code.co_name)
        for node in nodes:
            for loop in [node] if is_loop(node) else getattr(node, "generators", ()):
                now = progress(loop, nodes, scope, place(frame, node.lineno), request.text)
                found[loop] = now if now and now.turn else found.get(loop) or now
        for name, node in list(names_in(nodes[0]).items())[:MOST_NAMES] if nodes else ():
            if type(value := evaluate(node, scope)) is int and is_number(value):
                numbers.setdefault(name, value)
            elif type(value) is not range and size(value) is not UNKNOWN:
                sizes.setdefault(name if base(value) else f"the cache of {name}", size(value))
    return {
        "cpu": time.process_time(),
        "wall": time.perf_counter(),
        "place": place(frames[0], line_of(frames[0])),
        "loops": list(filter(None, found.values())),
        "numbers": numbers,
        "sizes": sizes,
        "recursion": max(calls.items(), key=lambda each: each[1], default=("", 0)),
    }


def values_on(frame: FrameType, line: int, *, raised: bool = False) -> str:
    """As a traceback's line beneath that line of code, with its newline; or nothing."""
    nodes = [node for node in syntax(frame.f_code.co_filename) if node.lineno == line]
    if not raised:  # a stop often lands on a loop's jump back, when it is the body that has run
        nodes += [each for loop in filter(is_loop, nodes) for each in ast.walk(loop)]
    stepped = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    read = [node for node in nodes if name_of(node) and isinstance(node.ctx, ast.Load)]
    scope = scope_of(frame, running=False).new_child()
    if raised and not frame.f_code.co_name.endswith(("comp>", "genexpr>")):
        # A comprehension's variables are gone, and one of the same name would mislead.
        targets = (each.target for node in nodes for each in getattr(node, "generators", ()))
        scope.update({name: UNKNOWN for each in targets for name in names_in(each)})
    in_order = sorted(filter(name_of, stepped + read), key=lambda n: (n.lineno, n.col_offset))
    values = {name_of(node): evaluate(node, scope) for node in in_order}
    shown = [
        f"{name} = {brief(value)}"
        for name, value in values.items()
        if not (value is UNKNOWN or name == "self" or callable(value) or type(value) is type(sys))
    ]
    return f"    where {', '.join(shown[:SHOWN_NAMES])}\n" if shown else ""


def progress(loop: Any, nodes: list[Any], scope: Scope, place: str, text: str) -> Loop | None:
    """By its variable's place in what it iterates over. `nodes` enclose the running line."""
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


def name_of(node: ast.AST) -> str:
    """Such as `n` or `self.seen`, and nothing for any other expression."""
    if isinstance(node, ast.Attribute):
        return (owner := name_of(node.value)) and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def is_number(value: Any) -> bool:
    return (type(value) is int or type(value) is float) and abs(value) < 1e24


def base(value: object) -> Any:
    """The built-in collection that it is, whose methods a subclass cannot have changed."""
    return next((kind for kind in COLLECTIONS if issubclass(type(value), kind)), None)


def size(value: Any) -> Any:
    if type(value) is functools._lru_cache_wrapper:
        return type(value).cache_info(value).currsize
    kind = range if type(value) is range else base(value)
    return kind.__len__(value) if kind else UNKNOWN


def attribute(owner: object, name: str) -> Any:
    """One that is stored, and that no property computes."""
    for kind in vars(type)["__mro__"].__get__(type(owner)):
        found = vars(type)["__dict__"].__get__(kind).get(name, UNKNOWN)
        if found is not UNKNOWN and type(found) is not MemberDescriptorType:
            return UNKNOWN
    return object.__getattribute__(owner, name)


def called(node: ast.AST) -> tuple[str, list[Any]]:
    """The last name of the function that is called, and the arguments."""
    function, arguments = getattr(node, "func", None), getattr(node, "args", [])
    return getattr(function, "id", None) or getattr(function, "attr", ""), arguments


def evaluate(node: Any, scope: Scope) -> Any:
    """The value of a simple expression, or UNKNOWN."""
    if isinstance(node, (ast.Constant, ast.Name)):
        return node.value if isinstance(node, ast.Constant) else scope.get(node.id, UNKNOWN)
    if isinstance(node, (ast.Tuple, ast.List)):
        return tuple(evaluate(each, scope) for each in node.elts)
    name, operands = called(node)
    function = FUNCTIONS.get(name)
    try:
        if isinstance(node, ast.Attribute):
            return attribute(evaluate(node.value, scope), node.attr)
        if isinstance(node, ast.Subscript):
            whole, index = evaluate(node.value, scope), evaluate(node.slice, scope)
            is_plain = base(whole) in (list, tuple) and type(index) is int
            return base(whole).__getitem__(whole, index) if is_plain else UNKNOWN
        if name == "len":
            return size(evaluate(operands[0], scope))
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            function, operands = neg, [node.operand]
        elif isinstance(node, ast.BinOp):
            function, operands = OPERATORS.get(type(node.op)), [node.left, node.right]
        numbers = [evaluate(each, scope) for each in operands] if function else [None]
        return function(*numbers) if all(map(is_number, numbers)) else UNKNOWN  # type: ignore[misc]
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return UNKNOWN


def brief(value: Any, depth: int = 0) -> str:
    """A short value as it would be written, and any other by its type and size."""
    kind, name = base(value), vars(type)["__name__"].__get__(type(value))[:LONGEST]
    if type(value) is int and value.bit_length() > 100:
        return f"int of {value.bit_length():,} bits"
    if value is None or any(type(value) is each for each in (int, bool, float, complex)):
        return repr(value)
    if kind is None:
        return f"<{name}>"
    text = None
    if kind in (str, bytes) and size(value) <= LONGEST:
        text = kind.__repr__(value)
    elif kind in (list, tuple) and size(value) <= 6 and depth < 2:
        items = ", ".join(brief(each, depth + 1) for each in kind.__iter__(value))
        text = f"[{items}]" if kind is list else f"({items}{',' * (size(value) == 1)})"
    return text if text and len(text) <= LONGEST + 2 else f"{name} of {size(value):,}"
