"""Reads an adopted file's syntax tree, to tell the worker how to run it. Nothing is imported."""

import os
import zlib
from pathlib import Path

from aocrun.adoption.layout import Place
from aocrun.adoption.names import read_name
from aocrun.adoption.shapes.calls import Unclear
from aocrun.adoption.shapes.outline import Setting, outline_of
from aocrun.adoption.shapes.reach import Reach
from aocrun.adoption.shapes.sources import files_named
from aocrun.adoption.shapes.submitting import sign_in_text, sign_of_submitting
from aocrun.adoption.shapes.syntax import is_python_2, lenient_tree, strings_in
from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.files.text import decode, read_bytes, shown
from aocrun.worker.adopted.script import folders_up
from aocrun.worker.protocol import Outline
from aocrun.workspace.discovery import tree_of


def read_file(entry: Entry, path: Path, parts: list[int], place: Place | None) -> Outline:
    try:
        data = read_bytes(path)
        source = decode(data, shown(path), "replace")
    except AocError:
        raise Unclear("it cannot be read", None) from None
    if is_python_2(source):
        raise Unclear("it is Python 2", None)
    tree = lenient_tree(source)
    reach = Reach(tree, path, entry.root)
    sign = sign_of_submitting(tree, reach) or (None if tree_of(source) else sign_in_text(source))
    if sign and not (place and place.rule.allow_submit):
        raise Unclear(f"it may submit an answer (it uses {sign})", "allow_submit")
    year, day = entry.puzzle.event, entry.puzzle.number
    names = files_named(source, year, day)
    own = read_name(path.relative_to(entry.root).as_posix(), place and place.rule.site).parts
    own = [] if own == [day] and "part" not in path.name.lower() else own  # as in 02/main2.py
    named = parts if place and len(place.files(entry.root)) > 1 else own
    setting = Setting(
        path=str(path),
        checksum=zlib.crc32(data),
        folder=working_folder(entry, path, names, strings_in(reach.reached(tree.body))),
        parts=parts,
        named=named[0] if len(named) == 1 and named[0] in parts else None,
        chosen=place and place.own.argument,
        usual=place.layout.argument if place else "text",
        numbers={"year": year, "day": day},
        files=names,
    )
    try:
        return outline_of(tree, reach, setting)
    except RecursionError:
        raise Unclear("it is nested too deeply to be read", "command") from None


def working_folder(entry: Entry, path: Path, names: list[str], texts: list[str]) -> str:
    """The folder from which a path in the file leads to its input; failing that, its own."""
    folders = folders_up(path, entry.root)
    for folder in folders:
        if any(os.path.normpath(f"{folder}/{name}") == str(entry.input_path) for name in names):
            return folder
    starts = {text.removeprefix("./").partition("/")[0] for text in texts}
    tops = (f for f in folders if os.path.relpath(entry.input_path, f).split(os.sep)[0] in starts)
    return next(tops, folders[0])
