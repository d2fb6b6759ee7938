"""Puts what a file's syntax tree shows into the outline by which the worker runs and watches it."""

import ast
import contextlib
from typing import NamedTuple

from aocrun.adoption.shapes.calls import Caller, Parts, Unclear, parts_of
from aocrun.adoption.shapes.reach import Reach
from aocrun.adoption.shapes.sources import sources_in
from aocrun.adoption.shapes.syntax import DEFINITIONS, name_of, names_in, parameters, prints
from aocrun.adoption.shapes.usage import Usage
from aocrun.worker.adopted.feed import EXAMPLE
from aocrun.worker.protocol import Outline


class Setting(NamedTuple):
    """What is known of a file from outside its text."""

    path: str
    checksum: int
    folder: str
    parts: list[int]
    named: int | None
    chosen: str | None  # `argument` in the puzzle's own table
    usual: str | None  # and in its layout
    numbers: dict[str, int]  # its year and its day
    files: list[str]  # the data files that it names


def outline_of(tree: ast.Module, reach: Reach, setting: Setting) -> Outline:
    wanted, chosen, usual, numbers = setting.parts, setting.chosen, setting.usual, setting.numbers
    script = (chosen or usual) == "script"
    parts = Parts(None, {}, {}) if script else parts_of(tree, wanted)
    top = [node for node in tree.body if "VARIANTS" not in names_in(node, ast.Store)]
    run = reach.reached(node for node in top if not isinstance(node, DEFINITIONS))
    functions = {name: part for part, names in parts.names.items() for name in names}
    starts = {*functions, parts.owner.name} if parts.owner else set(functions)
    refers = not starts.isdisjoint(map(name_of, run))
    has_first = wanted[0] in parts.names and not parts.doubtful
    logs = not prints(run) and not parts.names and any(map(is_logging, run))
    driven = script or (not chosen and (refers or logs or (prints(run) and not has_first)))
    caller = Caller(parts, reach, chosen, usual)
    calls, together = {}, False
    try:
        if not (driven or parts.names):
            solver, together = caller.solver(len(wanted) == 1)
            calls = dict.fromkeys(map(str, wanted), caller.call([solver], numbers))
        for part, names in parts.names.items():
            with contextlib.suppress(*[Unclear] if driven else []):
                calls[str(part)] = caller.call(names, numbers)
    except Unclear:
        if not prints(run):
            raise
        driven, calls, together = True, {}, False
    usage = Usage(tree, functions)
    bodies = [parts.functions[name] for name in functions] + ([parts.owner] if parts.owner else [])
    everything = [*top, *reach.on_import] if calls else [*bodies, *reach.on_import]
    sources = sources_in(run + reach.reached(everything))
    files = [name for name in setting.files if not EXAMPLE.search(name)]
    takes_any = sources.argv or sources.aocd or (sources.stdin and not sources.files)
    return {
        "path": setting.path,
        "checksum": setting.checksum,
        "folder": setting.folder,
        "parts": wanted,
        "named": setting.named,
        "driven": driven,
        "functions": functions,
        "calls": calls,
        "together": together,
        "borrowed": borrowed(parts, usage) if driven else {},
        "argument": None if driven else caller.kind,
        "argv": sources.argv and (driven or not caller.kind),
        "stands_for": files[0] if functions and len(files) == 1 and not takes_any else None,
        "reads_nothing": not any(sources) and (driven or not caller.kind),
        "reads_only_examples": driven and sources.examples and sum(sources) == 1,
        "logs": logs,
        "offers": "generate" in parts.functions or len(top) < len(tree.body),
        "example_lines": sorted(usage.example_lines) if any(sources) else [],
        "check_lines": usage.check_lines(),
        "plain_calls": usage.plain_calls(),
        "last_calls": usage.last_calls(),
        "last_prints": usage.last_prints(wanted),
    }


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
