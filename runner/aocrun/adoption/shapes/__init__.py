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
from aocrun.adoption.shapes.syntax import Unclear, is_python_2
from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Shape, Solution
from aocrun.files.text import decode, read_bytes, shown
from aocrun.workspace.discovery import tree_of

MENTIONS_PART_2 = re.compile(r"part[ _]?(2|two)|\bp2\b", re.IGNORECASE)


class LeftOut(Exception):
    """Holds the reason, and the line of aoc.toml that would lift it."""


def shape_of(solution: Solution, place: Place | None) -> Shape:
    second = place.part2(solution.root) if place else None
    files: dict[Path, tuple[int, ...]] = {solution.path: PARTS}
    if second and solution.root / second != solution.path:
        files = {solution.path: (1,), solution.root / second: (2,)}
    readings: dict[int, Reading] = {}
    for path, parts in files.items():
        try:
            if place and len(place.paths) > 1:
                raise LeftOut(f"{place.paths[1]} is for the same day", 'solution = "its path"')
            readings |= read_file(solution, path, parts, place)
        except LeftOut as error:
            reason, line = error.args
            remedy = f"\nTo run it, put {line} under [puzzle.{solution.id}] in aoc.toml."
            message = f"{shown(path)} is left out: {reason}.{remedy if line and place else ''}"
            return Shape({"refusal": message, "reason": reason, "remedy": line})
    own_input = any(each.own_input for each in readings.values())
    adapter = {
        "own_input": own_input,
        "parts": {str(part): each.plan for part, each in readings.items()},
        "input": str(solution.input_path),
        "argument": next(iter(readings.values())).argument,
    }
    return Shape(
        adapter,
        script=any(each.printed for each in readings.values()),
        own_input=own_input,
    )


def read_file(
    solution: Solution, path: Path, parts: tuple[int, ...], place: Place | None
) -> dict[int, Reading]:
    try:
        data = read_bytes(path)
        source = decode(data, shown(path), fallback="cp1252")
    except AocError:
        raise LeftOut("it cannot be read", None) from None
    if is_python_2(source):
        raise LeftOut("it is Python 2", None)
    tree = tree_of(source)
    reader = Reader(tree, path, solution.root) if tree else None
    sign = sign_of_submitting(reader.tree, reader.program) if reader else sign_in_text(source)
    if sign and not (place and place.allows_submit):
        raise LeftOut(f"it may submit an answer (it uses {sign})", "allow_submit = true")
    named_part = read_name(path.relative_to(solution.root).as_posix()).part
    common: dict[str, Any] = {
        "path": str(path),
        "checksum": zlib.crc32(data),
        "folder": working_folder(solution, path, source),
        "alone": parts == (2,) or (parts == (1,) and named_part == 1),
        "may_be_part_2": parts == PARTS
        and not (solution.day and solution.day.is_last)
        and bool(named_part == 2 or MENTIONS_PART_2.search(source)),
    }
    if reader is None:  # running it shows the mistake, or the user's Python is newer than ours
        plan = common | {"argv": "argv[1]" in source}
        return dict.fromkeys(parts, Reading(plan, printed=True))
    chosen, usual = (place.own.argument, place.layout.argument) if place else (None, "text")
    try:
        readings = reader.read(parts, chosen, usual)
    except (Unclear, RecursionError) as error:
        known = isinstance(error, Unclear) and error.args
        reason = str(error) if known else "nothing shows how its parts are called"
        kinds = '"text", "lines", "file" or "path"' if reason.endswith("takes") else '"script"'
        raise LeftOut(reason, f"argument = {kinds}") from None
    return {part: each._replace(plan=common | each.plan) for part, each in readings.items()}


def working_folder(solution: Solution, path: Path, source: str) -> str:
    """The folder from which a path in the file leads to its input; failing that, its own."""
    folders = folders_up(path, solution.root)
    names = files_named(source, *(solution.day or (0, 0)))
    for folder in folders:
        if any(os.path.normpath(f"{folder}/{name}") == str(solution.input_path) for name in names):
            return folder
    return folders[0]
