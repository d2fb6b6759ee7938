"""Refuses to start a compiled program that is older than its source."""

from __future__ import annotations

import io
import os
import re
import time
from collections.abc import Iterable

from aocrun.common.names import COMPILED_ENDINGS
from aocrun.common.paths import lies_in
from aocrun.common.programs import Command
from aocrun.worker.adopted.inputs import bytes_of
from aocrun.worker.solution.failure import ContractError

PROGRAM_ENDINGS = (".exe", ".dll", ".wasm")  # of a program that another one may start
CLASS_PATH_OPTIONS = ("-cp", "-classpath", "--class-path")
PROBE_BYTES = 1024


def refuse_if_outdated(command: Command, sources: Iterable[str], root: str) -> None:
    """Raise if every built file that the command starts is older than one of the sources."""
    for source in sources:
        if not source.endswith(COMPILED_ENDINGS) or not os.path.isfile(source):
            continue
        built = [path for path in built_files(command, source) if lies_in(path, root)]
        if not built:
            continue
        newest = max(built, key=os.path.getmtime)
        # No build could catch up with a source that is dated in the future.
        if os.path.getmtime(newest) < os.path.getmtime(source) <= time.time():
            program_name = os.path.relpath(newest, root).replace(os.sep, "/")
            source_name = os.path.relpath(source, root).replace(os.sep, "/")
            raise ContractError(
                f"{program_name} is older than {source_name}, so it was not run.\n"
                "Set `build` in aoc.toml to the command that writes that file. "
                "If it does so already, delete the file."
            )


def built_files(command: Command, source: str) -> list[str]:
    """Return the binaries, jars and classes that the command starts in place of the source."""
    paths = [os.path.abspath(os.path.join(command.cwd, word)) for word in command.words]
    if os.path.abspath(source) in paths:
        return []  # it is given the source, which it compiles itself

    built = class_files(command, source)
    if os.path.dirname(command.words[0]):
        built += filter(is_binary, [paths[0], f"{paths[0]}.exe"])
    for option, path in zip(command.words, paths[1:]):
        if option == "-jar" or path.endswith(PROGRAM_ENDINGS):
            built.append(path)
    return [path for path in built if os.path.isfile(path)]


def class_files(command: Command, source: str) -> list[str]:
    """Return where the class path may hold a class that the command names and the source makes."""
    if not source.endswith((".java", ".kt", ".scala")):
        return []
    stem, _ = os.path.splitext(os.path.basename(source))
    declared = re.findall(r"(?:class|object) +(\w+)", bytes_of(source).decode(errors="replace"))
    own_classes = {*declared, f"{stem[:1].upper()}{stem[1:]}Kt"}
    named = [word for word in command.words if word.rpartition(".")[2] in own_classes]

    class_path = command.env.get("CLASSPATH", ".")
    for option, value in zip(command.words, command.words[1:]):
        if option in CLASS_PATH_OPTIONS:
            class_path = value

    files = []
    for name in named:
        file_name = name.replace(".", "/") + ".class"
        for entry in class_path.split(os.pathsep):
            place = os.path.abspath(os.path.join(command.cwd, entry))
            is_jar_with_it = file_name.encode() in bytes_of(place)
            files.append(place if is_jar_with_it else os.path.join(place, file_name))
    return files


def is_binary(path: str) -> bool:
    """Tell a program from a script, which may well build before it runs."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with io.FileIO(path) as file:  # not `open`, which is listened to
        return b"\0" in file.read(PROBE_BYTES)
