"""Refuses a built program that is older than its source."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterable
from itertools import product

from aocrun.common.binaries import is_binary
from aocrun.common.names import COMPILED_ENDINGS
from aocrun.common.paths import lies_in
from aocrun.common.programs import Command
from aocrun.worker.adopted.file_use import Witness, witness_for_users_file
from aocrun.worker.adopted.includes import with_headers
from aocrun.worker.adopted.inputs import bytes_of
from aocrun.worker.solution.failure import ContractError

PROGRAM_ENDINGS = (".exe", ".dll", ".wasm")  # of a program that another one may start
TRANSLATED_ENDINGS = (".ts", ".tsx", ".mts", ".cts", ".coffee")  # of sources that become scripts
SCRIPT_ENDINGS = (".js", ".mjs", ".cjs")
OUTPUT_FOLDERS = (".", "bin", "build", "out")
CLASS_PATH_OPTIONS = ("-cp", "-classpath", "--class-path")


def refuse_if_outdated(command: Command, sources: Iterable[str], root: str) -> None:
    """Raise if every built file that the command starts is older than one of the sources."""
    for source in sources:
        if source.endswith(COMPILED_ENDINGS):
            built = built_files(command, source)
        elif source.endswith(TRANSLATED_ENDINGS):
            built = generated_scripts(command, source, root)
        else:
            continue
        built = [path for path in built if lies_in(path, root)]
        if not built:
            continue
        newest = max(built, key=os.path.getmtime)
        if newer := newer_source(newest, source, root):
            raise ContractError(
                f"{name_in(root, newest)} is older than {name_in(root, newer)}, "
                "so it was not run.\n"
                "Set `build` in aoc.toml to a command that writes it whenever that source changes. "
                "If it does so already, delete the built file."
            )


class OldBinaries:
    """Sees whether a script starts an outdated binary, as it may after its compiler has failed."""

    def __init__(self, command: Command, sources: Iterable[str], root: str) -> None:
        self.root = root
        self.watched: list[tuple[str, str, Witness]] = []  # a binary, its source, and its witness
        for source in sources:
            for binary in usual_binaries(command, source):
                if not lies_in(binary, root) or not newer_source(binary, source, root):
                    continue
                if was_used := witness_for_users_file(binary):
                    self.watched.append((binary, source, was_used))

    def complaint(self) -> str | None:
        """Return a message if one of them has been started, and is still outdated."""
        for binary, source, was_used in self.watched:
            if not was_used() or not os.path.isfile(binary):
                continue
            if newer := newer_source(binary, source, self.root):
                return (
                    f"It ran {name_in(self.root, binary)}, which is older than "
                    f"{name_in(self.root, newer)}, so its answer is not used.\n"
                    "If the compiler failed, mend the source. "
                    "Else set `build` in aoc.toml to the command that compiles it."
                )
        return None


def newer_source(built: str, source: str, root: str) -> str | None:
    """Return the source, or a header of it, if that was changed after the file was built."""
    for path in filter(os.path.isfile, with_headers(source, root)):
        # No build could catch up with a source that is dated in the future.
        if os.path.getmtime(built) < os.path.getmtime(path) <= time.time():
            return path
    return None


def name_in(root: str, path: str) -> str:
    return os.path.relpath(path, root).replace(os.sep, "/")


def usual_binaries(command: Command, source: str) -> list[str]:
    """Return the binaries that lie where a script would put the one that the source gives."""
    if not source.endswith(COMPILED_ENDINGS):
        return []
    stem, _ = os.path.splitext(os.path.basename(source))
    folders = (os.path.dirname(source), command.cwd)
    names = (stem, f"{stem}.out", "a.out", "main")
    places = product(folders, OUTPUT_FOLDERS, names)
    paths = {os.path.abspath(os.path.join(*place)) for place in places}
    return sorted(filter(is_binary, paths))


def generated_scripts(command: Command, source: str, root: str) -> list[str]:
    """Return the scripts that the command names, and that have the source's name and number.

    The number tells the day's own `day01/index.js` from an `index.js` that serves all days.
    """
    paths = [os.path.abspath(os.path.join(command.cwd, word)) for word in command.words]
    if os.path.abspath(source) in paths:
        return []
    stem, _ = os.path.splitext(os.path.basename(source))
    last_number = re.findall(r"\d+", name_in(root, source))[-1:]

    scripts = []
    for path in paths[1:]:
        script = path if path.endswith(SCRIPT_ENDINGS) else f"{path}.js"  # as Node completes it
        has_name = os.path.splitext(os.path.basename(script))[0] == stem
        if not has_name or not os.path.isfile(script):
            continue
        if re.findall(r"\d+", name_in(root, script))[-1:] == last_number:
            scripts.append(script)
    return scripts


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
