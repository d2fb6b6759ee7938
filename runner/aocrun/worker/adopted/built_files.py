"""Holds a command to one rule: of the built files that it runs, one must be as new as its source.

Its words may name those files. On Linux, the ones that it opens are seen too. The rule holds for
each module that they were made from as well.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator

from aocrun.common.binaries import is_binary, is_machine_code
from aocrun.common.names import COMPILED_ENDINGS
from aocrun.common.other_days import MAY_BE_ANOTHER_DAYS
from aocrun.common.paths import lies_in
from aocrun.common.programs import Command
from aocrun.worker.adopted.cargo_lists import is_left_out, rust_modules
from aocrun.worker.adopted.dates import was_put_back_after, was_saved_after
from aocrun.worker.adopted.dispatchers import module_name, unused_module
from aocrun.worker.adopted.file_use import Openings, watch_openings
from aocrun.worker.adopted.includes import C_ENDINGS, headers_of, objects_of
from aocrun.worker.adopted.inputs import bytes_of
from aocrun.worker.adopted.modules import (
    JVM_ENDINGS,
    Module,
    linked_modules,
    other_days_source,
    package_of,
    used_classes,
)
from aocrun.worker.adopted.own_folders import OwnFolders
from aocrun.worker.solution.failure import ContractError

PROGRAM_ENDINGS = (".exe", ".dll", ".wasm")  # of a program that another one may start
TRANSLATED_ENDINGS = (".ts", ".tsx", ".mts", ".cts", ".coffee")  # of sources that become scripts
SCRIPT_ENDINGS = (".js", ".mjs", ".cjs")
CLASS_PATH_OPTIONS = ("-cp", "-classpath", "--class-path")
SET_BUILD = "`build` in aoc.toml to a command that writes it whenever that source changes."
LEFT_OUT = (
    "The build succeeded, but seems to leave that file out. List it there, as in a Makefile, "
    "and see that `command` runs what `build` writes. "
    "If both are so, build from scratch, as after `make clean`."
)


class BuiltFiles:
    """Follows what is run for one source. Make it just before the command starts."""

    def __init__(self, command: Command, source: str, root: str) -> None:
        self.source = source
        self.root = root
        self.has_build = command.has_build
        self.folders = OwnFolders(root, source)
        self.headers = headers_of(source, self.folders)
        self.classes = classes_of(source)
        self.class_path = class_path_of(command)
        self.named_objects = [
            os.path.abspath(os.path.join(command.cwd, name)) for name in command.objects
        ]

        paths = paths_in(command)
        self.is_given_source = os.path.abspath(source) in paths
        self.has_runner = has_runner(command, source, root)
        self.named_files = self.own(paths)
        self.started: list[str] = []  # surely, so they are judged before the run
        self.passed: list[str] = []  # to a launcher, which may yet write them
        if not self.is_given_source:
            self.started = self.own(started_files(command, source, self.classes, root))
            if source.endswith(COMPILED_ENDINGS) and not self.classes:
                self.passed = list(filter(is_executable, self.own(paths[1:])))

        self.openings: Openings | None = None

    def begin_watching(self) -> None:
        if self.needs_watching() and sys.platform == "linux":
            self.openings = watch_openings(self.folders.all())

    def needs_watching(self) -> bool:
        if self.classes:
            return True  # its class path may hold a copy of the input too
        return self.source.endswith(COMPILED_ENDINGS) and not (self.started or self.passed)

    def is_named(self) -> bool:
        """Say whether the command's words name the source, its runner, or what was built of it."""
        return self.is_given_source or self.has_runner or bool(self.started or self.passed)

    def own(self, paths: Iterable[str]) -> list[str]:
        return [path for path in paths if lies_in(path, self.root) and os.path.isfile(path)]

    def refuse_if_outdated(self) -> None:
        """Raise if the command's words show that it would run an old program."""
        if not self.started:
            return
        programs = [*self.started, *self.passed]
        if omission := self.omission(programs):
            raise ContractError(omission)
        if outdated := self.outdated(programs):
            built, newer = outdated
            raise ContractError(
                f"{built} is older than {newer}, so it was not run.\n"
                + self.way_out(built, newer, f"Set {SET_BUILD}")
            )

    def complaint(self) -> str | None:
        """Return a message if the command has turned out to run an old program."""
        programs = [] if self.started else self.run_so_far()
        if omission := self.omission(programs):
            return omission
        outdated = self.outdated(programs)
        if not outdated:
            return None
        built, newer = outdated
        advice = f"If the compiler failed, mend the source. Else set {SET_BUILD}"
        return (
            f"It ran {built}, which is older than {newer}, so its answer is not used.\n"
            + self.way_out(built, newer, advice)
        )

    def omission(self, programs: list[str]) -> str | None:
        """Return a message if each of the programs was built without the source."""
        others = [other_days_source(path, self.source, self.folders) for path in programs]
        if others and all(others):
            return (
                f"{name_in(self.root, programs[-1])} was built from {others[-1]}, "
                f"so it gives no answer for {name_in(self.root, self.source)}.\n"
                + (LEFT_OUT if self.has_build else f"Set {SET_BUILD}")
            )
        if not programs or not all(is_left_out(self.source, path, self.root) for path in programs):
            return None
        module = module_name(self.source)
        return (
            f"{name_in(self.root, programs[-1])} was built without "
            f"{name_in(self.root, self.source)}, so it gives no answer for that file.\n"
            f"Add the file to the crate, as by `mod {module};`, and call it. "
            "If it is a program of its own, have `command` run that one."
        )

    def way_out(self, built: str, newer: str, without_build: str) -> str:
        """Return what to do about a program that is older than a file of its code."""
        if was_put_back_after(*(os.path.join(self.root, name) for name in (newer, built))):
            return f"That file was put back with an old date. Run `touch {newer}`, and build again."
        return LEFT_OUT if self.has_build else without_build

    def doubt(self) -> str | None:
        return self.doubt_about_dispatch() or self.doubt_about_headers()

    def doubt_about_dispatch(self) -> str | None:
        """Return a sentence if the program calls other days by name, and never this one."""
        unused = unused_module(self.source, self.code_around(), self.folders)
        if not unused:
            return None
        module, other = unused
        return (
            f"The program uses {other} but never uses {module}, {MAY_BE_ANOTHER_DAYS} "
            f"Call {module} where the day is chosen."
        )

    def code_around(self) -> list[str]:
        """Return the files of the program that may call the source."""
        if self.is_given_source:
            return []
        if self.source.endswith(SCRIPT_ENDINGS):
            return [path for path in self.named_files if path.endswith(SCRIPT_ENDINGS)]
        built = self.run_so_far() if self.source.endswith((".rs", *C_ENDINGS)) else []
        if not built:
            return []
        modules = self.other_modules(max(built, key=os.path.getmtime))
        sources = [path for module in modules for path in module.sources]
        headers = [matches[0] for path in sources for matches in headers_of(path, self.folders)]
        return list(dict.fromkeys(sources + headers))

    def doubt_about_headers(self) -> str | None:
        """Return a sentence if the program is older than one of several files for an include."""
        matches = [path for header in self.headers for path in header]
        built = self.run_so_far() if matches else []
        if not built:
            return None
        newest = max(built, key=os.path.getmtime)
        for path in matches:
            if was_saved_after(path, newest):
                return (
                    f"{name_in(self.root, newest)} is older than {name_in(self.root, path)}, "
                    "which it may include. Build it from scratch, as after `make clean`."
                )
        return None

    def outdated(self, built: list[str]) -> tuple[str, str] | None:
        """Return the names of the newest built file, and of a source that is newer still."""
        if not built:
            return None
        newest = max(built, key=os.path.getmtime)
        for module in [Module(newest, [self.source]), *self.other_modules(newest)]:
            faults = [self.older_than(source, module.built) for source in module.sources]
            if all(faults):
                return faults[0]
        return None

    def other_modules(self, program: str) -> list[Module]:
        if self.source.endswith(C_ENDINGS):
            return linked_modules(program, self.source, self.folders)
        if self.source.endswith(".rs"):
            return [Module(program, [path]) for path in self.own_rust_modules(program)]
        if not self.classes:
            return []
        class_path = [place_of(program, self.classes), *self.class_path]
        own = [place for place in class_path if lies_in(os.path.join(place, ""), self.root)]
        return used_classes(self.classes, list(dict.fromkeys(own)), self.source, self.folders)

    def own_rust_modules(self, program: str) -> Iterator[str]:
        for path in rust_modules(program, self.root):
            names = os.path.splitext(name_in(self.root, path))[0].split("/")
            if not any(map(self.folders.is_another_days, names)):
                yield path

    def older_than(self, source: str, built: str) -> tuple[str, str] | None:
        """Return the names of a product of the source, and of it or a header that is newer."""
        headers = self.headers if source == self.source else headers_of(source, self.folders)
        for product in [built, *self.linked_objects(source, has_headers=bool(headers))]:
            for matches in [[source], *headers]:
                if all(was_saved_after(path, product) for path in matches):
                    return name_in(self.root, product), name_in(self.root, matches[0])
        return None

    def linked_objects(self, source: str, *, has_headers: bool) -> list[str]:
        """Return the source's objects that the build names, or one that `make` could link."""
        objects = objects_of(source, self.folders) if has_headers or self.named_objects else []
        if named := [path for path in objects if path in self.named_objects]:
            return named
        # If it is older than the source itself, `make` has not used it.
        current = [path for path in objects if not was_saved_after(source, path)]
        return sorted(current, key=os.path.getmtime)[-1:]

    def run_so_far(self) -> list[str]:
        """Return the built files that the command names, or else has been seen to open."""
        if self.started or self.passed:
            return self.own([*self.started, *self.passed])
        opened = self.opened_files()
        if self.source in opened:
            # It compiles the source itself, and what it has opened before that are its tools.
            opened = opened[opened.index(self.source) :]
        return list(filter(self.may_be_its_product, opened))

    def opened_files(self) -> list[str]:
        return self.own(self.openings.files()) if self.openings else []

    def may_be_its_product(self, path: str) -> bool:
        if self.classes:
            return any(holds_class(path, name) for name in self.classes)
        if self.folders.is_another_days(stem_of(path)):  # which may be running meanwhile
            return False
        return path.endswith(PROGRAM_ENDINGS) or is_executable(path)

    def all_that_it_loaded(self) -> list[str] | None:
        """Return the files that a program for the JVM has opened, or None if they are not known."""
        opened = self.opened_files() if self.classes else []
        has_its_code = self.is_given_source or any(map(self.may_be_its_product, opened))
        return opened if opened and has_its_code else None


def name_in(root: str, path: str) -> str:
    return os.path.relpath(path, root).replace(os.sep, "/")


def stem_of(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def paths_in(command: Command) -> list[str]:
    """Return the path that each of the command's words would be."""
    return [os.path.abspath(os.path.join(command.cwd, word)) for word in command.words]


def has_runner(command: Command, source: str, root: str) -> bool:
    """Say whether the command starts a script in the source's language, which builds nothing."""
    ending = os.path.splitext(source)[1]
    if not ending or ending in COMPILED_ENDINGS:
        return False
    if ending == ".py" and command.words[0] in ("python", "python3"):  # as with `-m`
        return True
    scripts = [path for path in paths_in(command) if path.endswith(ending)]
    return any(lies_in(path, root) and os.path.isfile(path) for path in scripts)


def is_executable(path: str) -> bool:
    """Say whether the file is a program in machine code, and no library or script."""
    if re.search(r"\.(so|dylib|class)\b", os.path.basename(path)) or not os.access(path, os.X_OK):
        return False
    return is_machine_code(path)


def started_files(command: Command, source: str, classes: list[str], root: str) -> list[str]:
    """Return the built files that the command's words are sure to start in place of the source."""
    if source.endswith(TRANSLATED_ENDINGS):
        return generated_scripts(command, source, root)
    if not source.endswith(COMPILED_ENDINGS):
        return []
    paths = paths_in(command)
    built = class_files(command, classes)
    if os.path.dirname(command.words[0]):
        built += filter(is_binary, [paths[0], f"{paths[0]}.exe"])
    for option, path in zip(command.words, paths[1:]):
        if option == "-jar" or path.endswith(PROGRAM_ENDINGS):
            built.append(path)
    return built


def generated_scripts(command: Command, source: str, root: str) -> list[str]:
    """Return the scripts that the command names, and that have the source's name and number.

    The number tells the day's own `day01/index.js` from an `index.js` that serves all days.
    """
    last_number = re.findall(r"\d+", name_in(root, source))[-1:]

    scripts = []
    for path in paths_in(command)[1:]:
        script = path if path.endswith(SCRIPT_ENDINGS) else f"{path}.js"  # as Node completes it
        has_name = stem_of(script) == stem_of(source)
        if not has_name or not os.path.isfile(script):
            continue
        if re.findall(r"\d+", name_in(root, script))[-1:] == last_number:
            scripts.append(script)
    return scripts


def classes_of(source: str) -> list[str]:
    """Return the full names of the classes that a source for the JVM gives."""
    if not source.endswith(JVM_ENDINGS):
        return []
    code = bytes_of(source).decode(errors="replace")
    stem = stem_of(source)
    # Another day may declare a `Point` too, so the class that is named for the file stands alone.
    declared = re.findall(r"(?:class|object) +(\w+)", code)
    names = [stem] if stem in declared else declared
    names.append(f"{stem[:1].upper()}{stem[1:]}Kt")
    package = package_of(source)
    return [".".join([*package, name]) for name in names]


def class_file_name(name: str) -> str:
    return name.replace(".", "/") + ".class"


def holds_class(path: str, name: str) -> bool:
    """Say whether the file is that class, or a jar with it."""
    if path.endswith(".jar"):
        return class_file_name(name).encode() in bytes_of(path)
    return path.endswith(f"/{class_file_name(name)}")


def place_of(path: str, classes: list[str]) -> str:
    """Return the jar or the folder that a class path would name for this file."""
    for name in classes:
        if path.replace(os.sep, "/").endswith(f"/{class_file_name(name)}"):
            return path[: -len(f"/{class_file_name(name)}")]
    return path


def class_path_of(command: Command) -> list[str]:
    class_path = command.env.get("CLASSPATH", ".")
    for option, value in zip(command.words, command.words[1:]):
        if option in CLASS_PATH_OPTIONS:
            class_path = value
    entries = class_path.split(os.pathsep)
    return [os.path.abspath(os.path.join(command.cwd, entry)) for entry in entries]


def class_files(command: Command, classes: list[str]) -> list[str]:
    """Return where the command's class path may hold these classes."""
    short_names = {name.rpartition(".")[2] for name in classes}
    names = [word for word in command.words if word.rpartition(".")[2] in short_names]
    if any(word in CLASS_PATH_OPTIONS for word in command.words):
        names = names or classes  # another class starts them

    files = []
    for name in names:
        for place in class_path_of(command):
            in_folder = os.path.join(place, class_file_name(name))
            files.append(place if holds_class(place, name) else in_folder)
    return files
