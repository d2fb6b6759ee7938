"""Finds the other modules that a built program was made from, as the program itself tells them."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from aocrun.common.paths import lies_in_cache
from aocrun.worker.adopted.includes import C_ENDINGS
from aocrun.worker.adopted.inputs import bytes_of
from aocrun.worker.adopted.own_folders import OwnFolders

JVM_ENDINGS = (".java", ".kt", ".scala")
SHORT_CONSTANT = re.compile(rb"(?s)\x01\x00(?=(.)([\w/$.-]+))")  # its length, and its text


class Module(NamedTuple):
    built: str  # the file that holds its code
    sources: list[str]  # one of which it was made from


def linked_modules(program: str, source: str, folders: OwnFolders) -> list[Module]:
    """Return the C and C++ files that the binary's symbols name, but for the days' own."""
    symbols = bytes_of(program)
    modules = []
    for name, paths in sources_by_name(folders, C_ENDINGS).items():
        is_a_days = source in paths or folders.is_another_days(os.path.splitext(name)[0])
        if not is_a_days and b"\0%b\0" % os.fsencode(name) in symbols:
            modules.append(Module(program, paths))
    return modules


def other_days_source(program: str, source: str, folders: OwnFolders) -> str | None:
    """Return another day's C or C++ file that the binary's symbols name in place of this one."""
    symbols = bytes_of(program) if source.endswith(C_ENDINGS) else b""
    if not symbols or os.fsencode(os.path.basename(source)) + b"\0" in symbols:
        return None
    for name in sources_by_name(folders, C_ENDINGS):
        is_a_days = folders.is_another_days(os.path.splitext(name)[0])
        if is_a_days and b"\0%b\0" % os.fsencode(name) in symbols:
            return name
    return None


def used_classes(
    classes: list[str], class_path: list[str], source: str, folders: OwnFolders
) -> list[Module]:
    """Return the workspace's classes that these use, directly or through one another."""
    sources = sources_by_name(folders, JVM_ENDINGS)
    top = os.path.dirname(source) + "/.." * len(package_of(source))
    places = [ClassPlace(path) for path in class_path]

    modules = []
    names = [name.replace(".", "/") for name in classes]
    for name in names:  # the list grows meanwhile
        place = next((place for place in places if place.has(name)), None)
        if place is None:
            continue
        constants = list(constants_in(place.read(name)))
        matches = sources_of_class(name, constants, top, sources)
        if not matches:  # a library's
            continue
        if source not in matches:
            modules.append(Module(place.file_of(name), matches))
        names += [text for text in constants if text not in names and "." not in text]
    return modules


def sources_of_class(
    name: str, constants: list[str], top: str, sources: dict[str, list[str]]
) -> list[str]:
    """Return the files that a class may be compiled from: by its package, and the file it names."""
    file_name = next((text for text in constants if text.endswith(JVM_ENDINGS)), "")
    package = name.split("/")[:-1]
    usual = os.path.normpath(os.path.join(top, *package, file_name))
    namesakes = [usual] if os.path.isfile(usual) else sources.get(file_name, [])
    return [path for path in namesakes if package_of(path) == package]


class ClassPlace:
    """Reads the classes of one entry of a class path, which is a folder or a jar."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.jar = None
        self.entries: set[str] = set()
        if os.path.isfile(path):
            import zipfile

            try:
                self.jar = zipfile.ZipFile(io.BytesIO(bytes_of(path)))
            except zipfile.BadZipFile:  # which the JVM reports, if it matters
                return
            self.entries = set(self.jar.namelist())

    def file_of(self, name: str) -> str:
        return self.path if self.jar else os.path.join(self.path, f"{name}.class")

    def has(self, name: str) -> bool:
        return f"{name}.class" in self.entries if self.jar else os.path.isfile(self.file_of(name))

    def read(self, name: str) -> bytes:
        return self.jar.read(f"{name}.class") if self.jar else bytes_of(self.file_of(name))


def constants_in(class_file: bytes) -> Iterator[str]:
    """Yield the texts that may be the name of a class that it uses, or of its own source."""
    for length, text in SHORT_CONSTANT.findall(class_file):
        if len(text) >= ord(length):
            yield text[: ord(length)].decode()


def package_of(source: str) -> list[str]:
    """Return the words of the package that a source for the JVM declares."""
    declared = re.search(r"(?m)^\s*package\s+([\w.]+)", bytes_of(source).decode(errors="replace"))
    return declared[1].split(".") if declared else []


def sources_by_name(folders: OwnFolders, endings: tuple[str, ...]) -> dict[str, list[str]]:
    sources: dict[str, list[str]] = {}
    for path in folders.files():
        if path.endswith(endings) and not lies_in_cache(path, folders.root):
            sources.setdefault(os.path.basename(path), []).append(path)
    return sources
