"""Puts what a file's syntax tree shows into the outline by which the worker runs and watches it."""

import ast
import os
import zlib

from aocrun.adoption.layout import Place
from aocrun.adoption.names import read_name
from aocrun.adoption.shapes import Unrunnable
from aocrun.adoption.shapes.calls import CallPlanner, Parts, parts_of
from aocrun.adoption.shapes.reach import Reach
from aocrun.adoption.shapes.reads import files_named, reads_in
from aocrun.adoption.shapes.submitting import sign_of_submitting
from aocrun.adoption.shapes.syntax import (
    DEFINITIONS,
    is_python_2,
    name_of,
    names_in,
    parameters,
    prints,
    strings_in,
)
from aocrun.adoption.shapes.usage import Usage
from aocrun.common.names import EXAMPLE
from aocrun.common.paths import folders_up
from aocrun.common.programs import Outline
from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.files.text import decode, read_bytes, shown


def read_outline(entry: Entry, place: Place, wanted: list[int]) -> Outline:
    """Of the entry's file, which is to answer the `wanted` parts."""
    if entry.path.suffix != ".py":
        raise Unrunnable("it is not a Python file", "command")
    try:
        data = read_bytes(entry.path)
        source = decode(data, shown(entry.path), "replace")
    except AocError:
        raise Unrunnable("it cannot be read") from None
    if is_python_2(source):
        raise Unrunnable("it is Python 2")
    try:
        reach = Reach(source, entry.path, entry.root)
        if not place.rule.allow_submit and (sign := sign_of_submitting(reach)):
            raise Unrunnable(f"it may submit an answer (it uses {sign})", "allow_submit")
        files = files_named(source, entry.puzzle.event, entry.puzzle.number)
        return outline_of(entry, place, wanted, reach, files, zlib.crc32(data))
    except RecursionError:
        raise Unrunnable("it is nested too deeply to be read", "command") from None


def outline_of(
    entry: Entry, place: Place, wanted: list[int], reach: Reach, files: list[str], checksum: int
) -> Outline:
    """`files` are the data files that its text names."""
    tree, script = reach.tree, place.rule.argument == "script"
    parts = Parts(None, {}, {}) if script else parts_of(tree, wanted)
    functions = {name: part for part, names in parts.names.items() for name in names}
    owners = [parts.owner] if parts.owner else []
    top = [node for node in tree.body if "VARIANTS" not in names_in(node, ast.Store)]
    run = reach.reached(node for node in top if not isinstance(node, DEFINITIONS))

    uses_parts = not {*functions, *(each.name for each in owners)}.isdisjoint(map(name_of, run))
    has_first = wanted[0] in parts.names and not parts.may_be_helpers
    logs = not prints(run) and not parts.names and any(map(is_logging, run))
    answers_itself = uses_parts or logs or (prints(run) and not has_first)
    picked = bool(place.rule.printed) and prints(run)
    driven = script or ((answers_itself or picked) and not place.own.argument)
    plan = CallPlanner(parts, reach, place)
    try:
        calls, together = (plan.clear_calls(), False) if driven else plan.all_calls(wanted)
    except Unrunnable:
        if not prints(run):
            raise
        driven, calls, together = True, {}, False
    argument = None if driven else plan.kind

    usage = Usage(tree, functions)
    bodies = top if calls else [*(parts.functions[name] for name in functions), *owners]
    reads = reads_in(run + reach.reached([*bodies, *reach.on_import]))
    takes_any = reads.argv or reads.aocd or (reads.stdin and not reads.files)
    inputs = [name for name in files if not EXAMPLE.search(name)]
    return {
        "path": str(entry.path),
        "checksum": checksum,
        "folder": working_folder(entry, files, strings_in(reach.reached(tree.body))),
        "parts": wanted,
        "named": named_part(entry, place, wanted),
        "driven": driven,
        "functions": functions,
        "planned_calls": calls,
        "together": together,
        "borrowed": borrowed(parts, usage) if driven and not picked else {},
        "argument": argument,
        "argv": reads.argv and not argument,
        "stands_for": inputs[0] if functions and len(inputs) == 1 and not takes_any else None,
        "reads_nothing": not any(reads) and not argument,
        "names_input": entry.input_path.name in map(os.path.basename, files),
        "logs": logs,
        "offers": "generate" in parts.functions or len(top) < len(tree.body),
        "example_lines": sorted(usage.example_lines) if any(reads) else [],
        "check_lines": usage.check_lines(),
        "shown_calls": usage.shown_calls(),
        "last_calls": usage.last_calls(),
        "last_prints": usage.last_prints(wanted),
    }


def named_part(entry: Entry, place: Place, wanted: list[int]) -> int | None:
    """The one part that aoc.toml or the file's name gives it."""
    named = read_name(entry.path.relative_to(entry.root).as_posix(), place.rule.site).parts
    if len(place.files(entry.root)) > 1:
        named = wanted
    elif named == [entry.puzzle.number] and "part" not in entry.path.name.lower():
        return None  # as in 02/main2.py
    return named[0] if len(named) == 1 and named[0] in wanted else None


def working_folder(entry: Entry, files: list[str], texts: list[str]) -> str:
    """The folder from which a path in the file leads to its input; failing that, its own."""
    folders = folders_up(entry.path, entry.root)
    for folder in folders:
        if any(os.path.normpath(f"{folder}/{name}") == str(entry.input_path) for name in files):
            return folder
    starts = {text.removeprefix("./").partition("/")[0] for text in texts}
    tops = (f for f in folders if os.path.relpath(entry.input_path, f).split(os.sep)[0] in starts)
    return next(tops, folders[0])


def is_logging(node: ast.AST) -> bool:
    owner = name_of(getattr(node, "value", None)).lower()
    return name_of(node) in ("info", "warning", "success") and "log" in owner


def borrowed(parts: Parts, usage: Usage) -> dict[str, str]:
    """The parts whose call is commented out, and which plainly take what another part is given."""
    calls = [usage.call_of(use) for use in usage.real_uses]
    called = {usage.parts[name_of(use)] for use in usage.real_uses}
    parsers = [name for name in parts.functions if "parse" in name and "line" not in name]
    if not calls or len(parsers) > 1:
        return {}
    for call in calls:
        settings = [*call.args[1:], *(each.value for each in call.keywords)] if call else []
        if call is None or any(isinstance(each, ast.Constant) for each in settings):
            return {}

    def takes(name: str) -> list[str]:
        return [each.arg for each in parameters(parts.functions[name])]

    return {
        str(part): names[0]
        for part, names in parts.names.items()
        if part not in called and all(takes(names[0]) == takes(name_of(call)) for call in calls)
    }
