"""Has `make` write anew the programs and objects that are older than their makefile.

A makefile holds the compiler's flags, yet `make` does not count it among a program's sources. Those
files are therefore dated back, for all days at once, as one build may serve them all.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.common.paths import folders_up, lies_in, lies_in_cache
from aocrun.common.programs import Building, Command, Program
from aocrun.worker.adopted.built_files import is_executable, stem_of
from aocrun.worker.adopted.dates import was_saved_after
from aocrun.worker.adopted.own_folders import OwnFolders

MAKES = ("make", "gmake", "mingw32-make")
USUAL_NAMES = ("GNUmakefile", "makefile", "Makefile")  # in the order in which make tries them
INCLUDE = re.compile(r"(?m)^ *[-s]?include[ \t]+([^#\n]+)")
LONG_AGO = 946_684_800  # the year 2000, before any day's code


def date_back_made(root: Path, program: Program) -> None:
    """Date back what is older than its makefile, if the program that is about to run is make."""
    if not isinstance(program, Building | Command) or stem_of(program.words[0]) not in MAKES:
        return
    top = os.path.realpath(root)
    folders = option_values(program.words, "-C", "--directory")
    folder = os.path.realpath(root.joinpath(program.cwd, *folders))
    names = option_values(program.words, "-f", "--file")
    makefiles = [os.path.join(folder, name) for name in names] or usual_makefile(folder)
    if not makefiles or not lies_in(os.path.join(folder, ""), top):
        return
    makefiles += included_by(makefiles, folder)
    for path in compiled_files(folder, makefiles[0]):
        # A makefile further in is one that this make may start.
        inner = [file for place in folders_up(path, folder) for file in usual_makefile(place)]
        inner = [file for file in inner if os.path.dirname(file) != folder]
        with suppress(OSError):
            if any(was_saved_after(makefile, path) for makefile in makefiles + inner):
                os.utime(path, (LONG_AGO, LONG_AGO))


def option_values(words: list[str], short: str, long: str) -> list[str]:
    values = []
    for before, word in pairwise(words):
        if before in (short, long):
            values.append(word)
        elif joined := re.fullmatch(f"(?:{short}|{long}=)(.+)", word):
            values.append(joined[1])
    return values


def usual_makefile(folder: str) -> list[str]:
    paths = [os.path.join(folder, name) for name in USUAL_NAMES]
    return list(filter(os.path.isfile, paths))[:1]


def included_by(makefiles: list[str], folder: str) -> list[str]:
    """Return the files that they include by name, but for the compiler's lists of headers."""
    text = "\n".join(os.fsdecode(contents(path)) for path in makefiles)
    names = " ".join(INCLUDE.findall(text)).split()
    return [os.path.join(folder, name) for name in names if not name.endswith((".d", "depend"))]


def compiled_files(folder: str, makefile: str) -> Iterator[str]:
    for path in OwnFolders(folder, makefile).files():  # a makefile is no day's, so these are all
        is_compiled = path.endswith((".o", ".obj")) or is_executable(path)
        if is_compiled and not lies_in_cache(path, folder):
            yield path
