"""Tells when a program for all days declares a day's module, and then uses only other days'."""

from __future__ import annotations

import os
import re

from aocrun.common.binaries import contents
from aocrun.worker.adopted.includes import COMMENT_OR_STRING
from aocrun.worker.adopted.own_folders import OwnFolders

FOLDERS_OWN_FILES = ("mod", "index")
# Each of these only makes a name known. One that gives it another name counts as a use.
DECLARATIONS = (
    r"\bmod\s+{name}\s*;",
    r"^[ \t]*(?!return|else)(?:[\w:<>]+[ \t*&]+)+{name}\w*\([^;(){{}}]*\)\s*;",  # a prototype
    r"\b(?:const|let|var)\s+{name}\s*=\s*require\([^)]*\)",
    r"\bimport\s+(?:\*\s*as\s+)?{name}\s+from\s*\S+",
)
# Code with these may reach a day without spelling its name.
PASTES_NAMES = re.compile(
    r"##|\[<|\b(?:paste|seq|concat_idents|include)!|\b(?:dlsym|eval)\(|\brequire\((?!['\"][^+)]*\))"
    r"|\bimport\(|#\[path"
)
# And a day with these needs nobody to name it.
STARTS_ITSELF = re.compile(
    r"\b(?:fn|int)\s+main\b|#\[(?:aoc|ctor|distributed_slice|no_mangle)|\bsubmit!|\(\(constructor"
    r"|\bimpl\b[^{;]*\bfor\s+\w+<\s*\d"
)


def unused_module(source: str, files: list[str], folders: OwnFolders) -> tuple[str, str] | None:
    """Return the names of the day's module and of another day's, if the files use only others."""
    module = module_name(source)
    numbered = re.fullmatch(r"([A-Za-z_]+)([0-9]{1,2})(?![0-9])\w*", module)
    shared = [path for path in files if is_shared(path, source, module, folders)]
    if not numbered or not shared:
        return None
    code = "\n".join(map(code_of, shared))
    if PASTES_NAMES.search(code) or STARTS_ITSELF.search(code_of(source)):
        return None

    word = numbered[1]
    day = int(numbered[2])
    any_day = rf"{word}([0-9]{{1,2}})(?![0-9])\w*"
    declaration = re.compile("|".join(DECLARATIONS).format(name=any_day), re.MULTILINE)
    declared = {int("".join(numbers)) for numbers in declaration.findall(code)}
    rest = declaration.sub("", code)
    used = {int(use[1]): use[0] for use in re.finditer(any_day, rest, re.IGNORECASE)}
    others = sorted(declared & used.keys())
    if day not in declared or day in used or not others:
        return None
    return module, used[others[-1]]


def module_name(source: str) -> str:
    """Return the name by which other code knows the file. For `mod.rs`, that is its folder's."""
    stem = os.path.splitext(os.path.basename(source))[0]
    return os.path.basename(os.path.dirname(source)) if stem in FOLDERS_OWN_FILES else stem


def is_shared(path: str, source: str, module: str, folders: OwnFolders) -> bool:
    """Say whether the file belongs to no one day, nor to another year."""
    names = os.path.splitext(os.path.relpath(path, folders.root))[0].split(os.sep)
    return path != source and module not in names and not any(map(folders.is_another_days, names))


def code_of(path: str) -> str:
    """Return the text without its comments, and without strings where none can load a module."""
    text = contents(path).decode(errors="replace").replace("'\"'", "' '")
    may_load = path.endswith(("js", "ts"))
    return re.sub(COMMENT_OR_STRING, lambda match: (may_load and match[1]) or " ", text)
