"""Tells how far a running loop has come, by its variable's place in what it iterates over."""

from __future__ import annotations

import ast
import math
from functools import cache
from operator import is_
from typing import Any, NamedTuple

from aocrun.common.protocol import Loop
from aocrun.worker.sampling.evaluation import (
    UNKNOWN,
    Scope,
    collection_type,
    evaluate,
    is_number,
    size,
)
from aocrun.worker.sampling.syntax import (
    arguments_of,
    called_name,
    dotted_name,
    is_loop,
    nodes_by_name,
)

MOST_ITEMS = 20_000  # that are searched
SAME_ORDER = ("tqdm", "track", "list", "tuple", "keys", "copy")
GIVE_LINES = ("open", "readlines", "splitlines", "split")
STOP_A_GENERATOR = ("any", "all", "next")
NOT_FOUND = -1


class Position(NamedTuple):
    offset: int  # of an item, or NOT_FOUND
    total: Any  # the number of items, or UNKNOWN


NOWHERE = Position(NOT_FOUND, UNKNOWN)


class Count(NamedTuple):
    """What a loop counts, as in `day 3 of 256`. Either number may be UNKNOWN."""

    name: str
    turn: Any
    total: Any


def progress(loop: Any, enclosing: list[Any], scope: Scope, place: str, text: str) -> Loop | None:
    """Describe a `for`, a `while` or a comprehension's clause. `text` is the puzzle's input."""
    if isinstance(loop, ast.While):
        name, turn, total = count_of_while(loop, scope)
    else:
        name, turn, total = count_of_for(loop, scope, text)
    if not (is_number(turn) and is_number(total) and 0 <= turn <= total):
        return None
    if is_loop(loop):
        ends_early = may_end_early(loop)
    else:
        ends_early = any(called_name(node) in STOP_A_GENERATOR for node in enclosing)
    return Loop(place, name, int(turn), int(total), ends_early)


def count_of_while(loop: ast.While, scope: Scope) -> Count:
    """Only a loop whose test begins as `i < n` or `i <= n` counts anything."""
    test = loop.test.values[0] if isinstance(loop.test, ast.BoolOp) else loop.test
    if not isinstance(test, ast.Compare) or len(test.ops) != 1:
        return Count("", UNKNOWN, UNKNOWN)
    if not isinstance(test.ops[0], (ast.Lt, ast.LtE)):
        return Count("", UNKNOWN, UNKNOWN)
    turn = evaluate(test.left, scope)
    total = evaluate(test.comparators[0], scope)
    return Count(f"{ast.unparse(test.left)} =", turn, total)


def count_of_for(loop: Any, scope: Scope, text: str) -> Count:
    # A variable that the body binds anew tells nothing. A text has only been stripped, though.
    lost = {name: UNKNOWN for name in rebound_names(loop) if type(scope.get(name)) is not str}
    item = evaluate(loop.target, scope.new_child(lost))
    name = dotted_name(loop.target)
    bounds = arguments_of(loop.iter) if called_name(loop.iter) == "range" else []
    if len(bounds) == 2 and not is_still_known(bounds[0], loop, scope):
        return Count(f"{name} =", item, evaluate(bounds[1], scope))
    offset, total = locate(item, loop.iter, scope, text)
    turn = offset + 1
    # `for day in range(256)` counts days, whereas `for i in ...` counts turns.
    is_word = len(name) > 2 and name.isalpha()
    is_counter = type(item) is int and item in (offset, turn)
    return Count(name if is_word and is_counter else "turn", turn, total)


def is_still_known(start: Any, loop: Any, scope: Scope) -> bool:
    """Tell whether a range's start can be worked out again, as the loop has not changed it."""
    if evaluate(start, scope) is UNKNOWN:
        return False
    changed = {*rebound_names(loop), *nodes_by_name(loop.target)}
    return changed.isdisjoint(nodes_by_name(start))


def body_nodes(loop: Any) -> list[ast.AST]:
    if not is_loop(loop):
        return []
    return [node for statement in loop.body for node in ast.walk(statement)]


@cache
def rebound_names(loop: Any) -> set[str]:
    """Find the names that a loop's body assigns to. A comprehension's variables are its own."""
    nodes = body_nodes(loop)
    private: set[ast.AST] = set()
    for node in nodes:
        if isinstance(node, ast.comprehension):
            private.update(ast.walk(node.target))
    stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    return {dotted_name(node) for node in stored if node not in private}


@cache
def may_end_early(loop: Any) -> bool:
    if isinstance(loop, ast.While) and isinstance(loop.test, ast.BoolOp):
        return True
    nodes = body_nodes(loop)
    in_inner_loops = {node for inner in filter(is_loop, nodes) for node in ast.walk(inner)}
    for node in nodes:
        if isinstance(node, (ast.Return, ast.Yield)) or called_name(node) in ("exit", "quit"):
            return True
        if isinstance(node, ast.Break) and node not in in_inner_loops:
            return True
    return False


def locate(item: Any, source: Any, scope: Scope, text: str) -> Position:
    """Find an item among those that the expression `source` gives, through any known wrapper."""
    function = called_name(source)
    # zip, enumerate and itertools give tuples. Any other item says nothing of their members.
    members = item if type(item) is tuple and item else (UNKNOWN,)
    if function in SAME_ORDER:
        return locate(item, wrapped_by(source), scope, text)
    if function in ("zip", "items"):
        return locate(members[0], wrapped_by(source), scope, text)
    if function == "reversed":
        offset, total = locate(item, wrapped_by(source), scope, text)
        return Position(NOT_FOUND if offset < 0 else total - 1 - offset, total)
    if function == "enumerate":
        total = locate(members[-1], wrapped_by(source), scope, text).total
        return Position(enumerated_offset(members[0], source, scope), total)
    if function in ("product", "permutations", "combinations") and source.args:
        pools = source.args if function == "product" else source.args[:1]
        pairs = zip(members, pools * len(members))  # as `repeat=` goes round the pools
        positions = [locate(member, pool, scope, text) for member, pool in pairs]
        return rank(function, positions) if members is item else NOWHERE
    if isinstance(source, ast.Subscript) and isinstance(source.slice, ast.Slice):
        return locate_in_slice(item, source.value, source.slice, scope, text)
    may_give_lines = function in GIVE_LINES or dotted_name(source)
    return find(item, evaluate(source, scope), text if may_give_lines else "")


def locate_in_slice(item: Any, source: Any, cut: ast.Slice, scope: Scope, text: str) -> Position:
    """Find an item in a slice of the sequence that `source` gives, such as `rows[1:]`."""
    in_whole = locate(item, source, scope, text)
    is_copy = cut.lower is None and cut.upper is None  # the loop may be changing the original
    if is_copy or in_whole.total is UNKNOWN:
        return NOWHERE
    bounds = []
    for node in (cut.lower, cut.upper, cut.step):
        bound = None if node is None else evaluate(node, scope)
        if bound is not None and type(bound) is not int:
            return NOWHERE
        bounds.append(bound)
    offsets = range(in_whole.total)[slice(*bounds)]

    whole = evaluate(source, scope)
    kind = collection_type(whole)
    if in_whole.offset < 0 and kind in (list, tuple, str) and len(offsets) <= MOST_ITEMS:
        # An item that the sequence has twice may be in the slice only once.
        return find(item, kind.__getitem__(whole, slice(*bounds)), text="")
    return find_in_range(in_whole.offset, offsets)


def wrapped_by(call: ast.Call) -> Any:
    """Return the node of `rows` in `list(rows)` or in `rows.copy()`."""
    return call.args[0] if call.args else getattr(call.func, "value", None)


def enumerated_offset(number: Any, call: ast.Call, scope: Scope) -> int:
    starts = call.args[1:] + [keyword.value for keyword in call.keywords if keyword.arg == "start"]
    start = evaluate(starts[0], scope) if starts else 0
    return number - start if is_number(number) and is_number(start) else NOT_FOUND


def rank(function: str, members: list[Position]) -> Position:
    """Find a tuple in the order of itertools, from the positions of its members in their pools."""
    if any(member.total is UNKNOWN for member in members):
        return NOWHERE
    if any(member.offset < 0 for member in members):
        return Position(NOT_FOUND, count_tuples(function, [member.total for member in members]))
    if function == "combinations":
        return rank_of_combination(members)
    # The members are the digits of a number. A permutation has one choice fewer for each digit.
    offset = 0
    total = 1
    used: list[int] = []
    for member in members:
        choices = member.total - len(used)
        digit = member.offset - sum(earlier < member.offset for earlier in used)
        offset = offset * choices + digit
        total *= choices
        if function == "permutations":
            used.append(member.offset)
    return Position(offset, total)


def count_tuples(function: str, pool_sizes: list[int]) -> int:
    """Count the tuples that a function of itertools gives, from the size of each member's pool."""
    if function == "product":
        return math.prod(pool_sizes)
    if function == "permutations":
        return math.perm(pool_sizes[0], len(pool_sizes))
    return math.comb(pool_sizes[0], len(pool_sizes))


def rank_of_combination(members: list[Position]) -> Position:
    """Count the combinations that come after this one, and take them from the total."""
    total = math.comb(members[0].total, len(members))
    later = 0
    for chosen, member in enumerate(members):
        later += math.comb(member.total - 1 - member.offset, len(members) - chosen)
    return Position(total - 1 - later, total)


def find(item: Any, whole: Any, text: str) -> Position:
    """Find an item in a value. One that is there twice has no one place."""
    if type(whole) is range:
        return find_in_range(item, whole)
    kind = collection_type(whole)
    if kind is None and type(item) is str and text.count("\n") < MOST_ITEMS:
        return find_line(item, text)  # it came from a file, or from a `split`
    if kind is None or size(whole) > MOST_ITEMS:
        return Position(NOT_FOUND, size(whole))
    items = list(kind.__iter__(whole))
    offsets = [offset for offset, other in enumerate(items) if other is item]
    if not offsets and type(item) is tuple and item:
        offsets = rows_unpacked_to(item, items)
    return Position(offsets[0] if len(offsets) == 1 else NOT_FOUND, len(items))


def find_in_range(item: Any, numbers: range) -> Position:
    total = max(0, -((numbers.start - numbers.stop) // numbers.step))  # too many for `len`
    if type(item) is int and item in numbers:
        return Position(numbers.index(item), total)
    return Position(NOT_FOUND, total)


def find_line(line: str, text: str) -> Position:
    lines = text.split("\n")
    line = line.rstrip("\n")
    return Position(lines.index(line), len(lines)) if lines.count(line) == 1 else NOWHERE


def rows_unpacked_to(members: tuple[Any, ...], rows: list[Any]) -> list[int]:
    """List the offsets of the rows that hold these very objects, as in `for x, y in rows`."""
    offsets = []
    for offset, row in enumerate(rows):
        is_row = (type(row) is tuple or type(row) is list) and row
        # The first member rules most rows out, at a fraction of the cost.
        if is_row and row[0] is members[0] and all(map(is_, row, members)):
            offsets.append(offset)
    return offsets
