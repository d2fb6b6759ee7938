"""Reads an adopted file's syntax tree, to tell the worker how to run it. Nothing is imported."""

import os
import re
import zlib
from pathlib import Path
from typing import Any

from aocrun.adoption.layout import Place
from aocrun.adoption.names import read_name
from aocrun.adoption.shapes.reach import folders_up
from aocrun.adoption.shapes.reading import Reader, Reading
from aocrun.adoption.shapes.sources import files_named
from aocrun.adoption.shapes.submitting import sign_in_text, sign_of_submitting
from aocrun.adoption.shapes.syntax import Unclear, UnclearArgument, is_python_2
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Entry, LeftOut, Solution
from aocrun.files.text import decode, read_bytes, shown
from aocrun.worker.protocol import Adopted
from aocrun.workspace.discovery import tree_of

MENTIONS_PART_2 = re.compile(r"part[ _]?(2|two)|\bp2\b", re.IGNORECASE)


class Unrunnable(Exception):
    """Holds the reason, and the line of aoc.toml that would lift it."""


def read_entry(entry: Entry, place: Place | None) -> Solution | LeftOut:
    second = place.part2(entry.root) if place else None
    files: dict[Path, tuple[int, ...]] = {entry.path: PARTS}
    if second and entry.root / second != entry.path:
        files = {entry.path: (1,), entry.root / second: (2,)}
    readings: dict[int, Reading] = {}
    for path, parts in files.items():
        try:
            if place and len(place.paths) > 1:
                raise Unrunnable(f"{place.paths[1]} is for the same day", 'solution = "its path"')
            readings |= read_file(entry, path, parts, place)
        except Unrunnable as error:
            reason, line = error.args
            remedy = f"\nTo run it, put {line} under [puzzle.{entry.id}] in aoc.toml."
            message = f"{shown(path)} is left out: {reason}.{remedy if line and place else ''}"
            return LeftOut(entry, reason, line, message)
    own_input = any(each.own_input for each in readings.values())
    adapter = {
        "own_input": own_input,
        "parts": {str(part): each.plan for part, each in readings.items()},
        "input": str(entry.input_path),
        "argument": next(iter(readings.values())).argument,
    }
    return Solution(
        entry, Adopted(adapter), any(each.printed for each in readings.values()), own_input
    )


def read_file(
    entry: Entry, path: Path, parts: tuple[int, ...], place: Place | None
) -> dict[int, Reading]:
    try:
        data = read_bytes(path)
        source = decode(data, shown(path), "replace")
    except AocError:
        raise Unrunnable("it cannot be read", None) from None
    if is_python_2(source):
        raise Unrunnable("it is Python 2", None)
    tree = tree_of(source)
    reader = Reader(tree, path, entry.root) if tree else None
    sign = sign_of_submitting(reader.tree, reader.program) if reader else sign_in_text(source)
    if sign and not (place and place.allows_submit):
        raise Unrunnable(f"it may submit an answer (it uses {sign})", "allow_submit = true")
    named_part = read_name(path.relative_to(entry.root).as_posix()).part
    common: dict[str, Any] = {
        "path": str(path),
        "checksum": zlib.crc32(data),
        "folder": working_folder(entry, path, source),
        "alone": parts == (2,) or (parts == (1,) and named_part == 1),
        "may_be_part_2": parts == PARTS
        and 2 in entry.puzzle.parts
        and bool(named_part == 2 or MENTIONS_PART_2.search(source)),
    }
    if reader is None:  # running it shows the mistake, or the user's Python is newer than ours
        plan = common | {"argv": "argv[1]" in source}
        return dict.fromkeys(parts, Reading(plan, printed=True))
    chosen, usual = (place.own.argument, place.layout.argument) if place else (None, "text")
    try:
        readings = reader.read(parts, chosen, usual)
    except UnclearArgument as error:
        raise Unrunnable(str(error), 'argument = "text", "lines", "file" or "path"') from None
    except (Unclear, RecursionError) as error:
        known = isinstance(error, Unclear) and error.args
        reason = str(error) if known else "nothing shows how its parts are called"
        raise Unrunnable(reason, 'argument = "script"') from None
    return {part: each._replace(plan=common | each.plan) for part, each in readings.items()}


def working_folder(entry: Entry, path: Path, source: str) -> str:
    """The folder from which a path in the file leads to its input; failing that, its own."""
    folders = folders_up(path, entry.root)
    names = files_named(source, entry.puzzle.event, entry.puzzle.number)
    for folder in folders:
        if any(os.path.normpath(f"{folder}/{name}") == str(entry.input_path) for name in names):
            return folder
    return folders[0]
