"""Finds the lines of a file that the worker treats specially while it watches the file run."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Callable

from aocrun.adoption.trees.checks import find_checks, only_asserts
from aocrun.adoption.trees.clocks import Clocks
from aocrun.adoption.trees.expectations import find_expectations
from aocrun.adoption.trees.literals import literals_by_line
from aocrun.adoption.trees.shown_values import flows_in, parts_labelled_otherwise, pieces_of
from aocrun.adoption.trees.syntax import (
    PRINTS,
    calls_in,
    inside,
    line_span,
    name_of,
    strings_in,
)
from aocrun.adoption.trees.tried_values import tried_values_in
from aocrun.adoption.trees.usage import Usage, uses_of
from aocrun.common.names import labels_in
from aocrun.common.programs import LineRoles

SHOWING_FUNCTION = re.compile(r".*(print|submit).*|info|debug|log|s?echo|write")
PASSED = re.compile(r"\b(ok|okay|pass(ed|es)?|good|success|correct|done)\b", re.IGNORECASE)
CONVERSIONS = ("str", "int", "format")
WRAPPERS = (ast.FormattedValue, ast.JoinedStr, ast.Tuple, ast.keyword)


def read_line_roles(usage: Usage, wanted: list[int], *, reads_anything: bool) -> LineRoles:
    """Return the roles of the lines of a file that is to answer the `wanted` parts."""
    clocks = Clocks(usage.tree)
    prints = real_prints(usage)
    passes = [call for call in prints if says_a_test_passed(call, usage)]
    others = [call for call in prints if call not in passes and not clocks.shows_only_times(call)]
    printed = parts_printed(others, usage, wanted)
    answers = answer_nodes(usage, printed)
    shown = list(answers.values()) or list(others[-1:])
    tried = tried_values_in(usage)
    tests = tried.tests() if reads_anything else {}
    checks = find_checks(usage, answers, shown, tests, reads_anything=reads_anything)
    return {
        # In a file that reads nothing, what looks like an example may be the input.
        "examples": sorted(usage.example_lines) if reads_anything else [],
        "checks": checks,
        "tried_values": tried.places() if reads_anything else [],
        "expectations": find_expectations(usage, checks, shown),
        "shown_calls": shown_calls(usage),
        "kept_calls": kept_calls(usage),
        "last_calls": last_calls(usage),
        "last_prints": last_prints(usage, printed),
        "pass_prints": lines_where_all(prints, passes.__contains__),
        "time_prints": lines_where_all(prints, clocks.shows_only_times),
        "timed_prints": lines_where_all(others, clocks.ends_in_a_time),
        "literals": literals_by_line(usage.tree),
    }


def lines_where_all(prints: list[ast.Call], test: Callable[[ast.Call], bool]) -> list[int]:
    """Return the lines on which every print passes the test."""
    passing: set[int] = set()
    failing: set[int] = set()
    for call in prints:
        lines = passing if test(call) else failing
        lines.update(line_span(call))
    return sorted(passing - failing)


def says_a_test_passed(call: ast.Call, usage: Usage) -> bool:
    """Return whether it is like `print("ok")`: such words, no label, just below an assertion."""
    words = strings_in(call.args)
    if not words or len(words) < len(call.args) or call.keywords or parts_labelled(call):
        return False
    statement = usage.parents[call]
    block = getattr(usage.parents[statement], "body", None)
    if not isinstance(block, list) or statement not in block[1:]:
        return False
    above = block[block.index(statement) - 1]
    return only_asserts(above, usage) and PASSED.search(" ".join(words)) is not None


def answer_nodes(usage: Usage, printed: dict[ast.Call, set[int]]) -> dict[int, ast.expr]:
    """Return the last print or call of each part that has one."""
    places: list[tuple[ast.expr, int]] = [(use, usage.part_of(use)) for use in usage.real_uses]
    places += [(call, part) for call, parts in printed.items() for part in parts]
    places.sort(key=lambda place: place[0].lineno)
    return {part: node for node, part in places}


def shown_calls(usage: Usage) -> list[list[int]]:
    """Return the line and the part of each call whose value is shown as it is."""
    pairs = []
    for use in usage.uses:
        call = usage.call_of(use)
        if call is None:
            continue
        # Where the value is thrown away, a part that prints has shown its answer in another way.
        may_be_dropped = name_of(use) not in usage.printing_parts
        if is_shown(call, usage, may_be_dropped=may_be_dropped):
            pairs += [[line, usage.part_of(use)] for line in line_span(use)]
    return pairs


def kept_calls(usage: Usage) -> list[list[int]]:
    """Return the line and the part of each call whose value nothing is seen to show."""
    pairs = []
    for use in usage.uses:
        call = usage.call_of(use)
        if call and is_only_kept(call, usage):
            pairs += [[line, usage.part_of(use)] for line in line_span(use)]
    return pairs


def is_only_kept(call: ast.Call, usage: Usage) -> bool:
    """Return whether the value is dropped, or goes into a variable that is shown nowhere."""
    parent = usage.parents[as_passed_on(call, usage)]
    if not isinstance(parent, (ast.Expr, ast.Assign, ast.AnnAssign)):
        return False
    names = {name for name, value in flows_in(parent) if call in inside(value)}
    return not any(is_shown(read, usage) for read in uses_of(names, usage.nodes))


def is_shown(
    value: ast.AST, usage: Usage, *, may_be_dropped: bool = False, in_variable: bool = False
) -> bool:
    """Return whether the value ends up printed, returned or compared, with no more arithmetic.

    `in_variable` says that the value is a use of the variable that a part's result was put in.
    """
    value = as_passed_on(value, usage)
    parent = usage.parents[value]
    if isinstance(parent, ast.Call) and value is not parent.func:
        if in_variable and name_of(parent) in usage.part_by_name:
            return True  # part 1's answer is handed to part 2
        return SHOWING_FUNCTION.fullmatch(name_of(parent)) is not None
    if isinstance(parent, (ast.Return, ast.Yield, ast.Compare)):
        return True
    if isinstance(parent, ast.Expr):
        return may_be_dropped
    if isinstance(parent, (ast.Assign, ast.AnnAssign)) and not in_variable:
        target = parent.targets[0] if isinstance(parent, ast.Assign) else parent.target
        return is_kept_to_be_shown(value, target, usage)
    return False


def as_passed_on(value: ast.AST, usage: Usage) -> ast.AST:
    """Return the largest expression that only passes the value on."""
    while passes_on_unchanged(usage.parents[value], value):
        value = usage.parents[value]
    return value


def passes_on_unchanged(parent: ast.AST, value: ast.AST) -> bool:
    """Return whether the parent only converts or wraps the value, or joins it to a string."""
    if isinstance(parent, ast.Call):
        return value is not parent.func and name_of(parent) in CONVERSIONS
    if isinstance(parent, ast.BinOp):
        return bool(strings_in([parent.left, parent.right]))
    if isinstance(parent, ast.IfExp):
        return value is not parent.test
    return isinstance(parent, WRAPPERS)


def is_kept_to_be_shown(value: ast.AST, target: ast.expr, usage: Usage) -> bool:
    """Return whether `target = value` keeps the value only to show it later."""
    if isinstance(target, ast.Attribute):
        return True
    if not isinstance(target, ast.Tuple):
        return is_only_shown(target, usage)
    if not isinstance(value, ast.Tuple):
        return False  # the value is taken apart
    return all(is_only_shown(variable, usage) for variable in target.elts)


def is_only_shown(variable: ast.expr, usage: Usage) -> bool:
    """Return whether the variable is never added to, and is shown wherever it is read."""
    name = name_of(variable)
    uses = [node for node in usage.nodes if isinstance(node, ast.Name) and node.id == name]
    if any(isinstance(usage.parents[use], ast.AugAssign) for use in uses):
        return False
    reads = [use for use in uses if isinstance(use.ctx, ast.Load)]
    return bool(reads) and all(is_shown(use, usage, in_variable=True) for use in reads)


def last_calls(usage: Usage) -> list[list[int]]:
    """Return the line and the part of each call that is its part's only one outside the tests.

    It is left out if the part's label may show another value, since that one would count.
    """
    uses_by_part = defaultdict(list)
    for use in usage.real_uses:
        uses_by_part[usage.part_of(use)].append(use)
    contested = parts_labelled_otherwise(usage)
    pairs = []
    for part, uses in uses_by_part.items():
        if len(uses) == 1 and usage.runs_once(uses[0]) and part not in contested:
            pairs += [[line, part] for line in line_span(uses[0])]
    return pairs


def real_prints(usage: Usage) -> list[ast.Call]:
    """Return the file's prints outside its self-tests, from the top."""
    calls = [call for call in calls_in(usage.tree) if name_of(call) in PRINTS]
    calls = [call for call in calls if call not in usage.test_nodes]
    return sorted(calls, key=lambda call: (call.lineno, call.col_offset))


def last_prints(usage: Usage, parts_by_call: dict[ast.Call, set[int]]) -> list[list[int]]:
    """Return the line and the part of each print that is its part's only one."""
    print_counts = Counter(part for parts in parts_by_call.values() for part in parts)
    pairs = []
    for call, parts in parts_by_call.items():
        for part in parts:
            if print_counts[part] == 1 and usage.runs_once(call):
                pairs.append([call.lineno, part])
    return pairs


def parts_printed(
    calls: list[ast.Call], usage: Usage, wanted: list[int]
) -> dict[ast.Call, set[int]]:
    """Return the parts that each print is for: by its label, or else by its place in the file."""
    by_label = {call: parts_labelled(call) for call in calls}
    is_one_for_each_part = len(calls) == len(wanted)
    are_side_by_side = len({call.col_offset for call in calls}) == 1
    are_of_one_form = len(set(map(prints_a_sentence, calls))) == 1
    are_in_parallel = is_one_for_each_part and are_side_by_side and are_of_one_form
    parts_used = list(map(usage.part_of, usage.real_uses))
    uses_one_twice = len(set(parts_used)) < len(parts_used)  # so one value may be a trial's
    if any(by_label.values()) or not are_in_parallel or uses_one_twice:
        return by_label
    by_place = dict(zip(calls, wanted, strict=True))
    for call, part in by_place.items():
        names = set(map(name_of, inside(call))) & usage.part_by_name.keys()
        parts_named = {usage.part_by_name[name] for name in names}
        if parts_named and part not in parts_named:  # so the places mean nothing
            return by_label
    return {call: {part} for call, part in by_place.items() if len(call.args) == 1}


def prints_a_sentence(call: ast.Call) -> bool:
    """Return whether the call has words around its value, as in `print(f"{count} lines")`."""
    return any(" " in text or "=" in text for text in strings_in(pieces_of(call)))


def parts_labelled(call: ast.Call) -> set[int]:
    """Return the parts that the strings in the call name, as "Part 1:" does."""
    parts: set[int] = set()
    for text in strings_in(inside(call)):
        parts.update(labels_in(f"{text} 0"))  # some labels count only if an answer follows
    return parts
