"""Suggests the `cwd`, `build` and `command` for a layout in another language."""

import itertools
import posixpath
import re
from pathlib import Path

from aocrun.common.binaries import is_machine_code
from aocrun.common.names import COMPILED_ENDINGS
from aocrun.common.working_folders import folder_expected_by

COMPILERS = {  # each takes the binary's path after -o, and then the source
    ".c": "cc -O2",
    ".cc": "c++ -O2",
    ".cpp": "c++ -O2",
    ".go": "go build",
    ".hs": "ghc -O2",
    ".rs": "rustc -O -C overflow-checks=on --edition 2021",
}
INTERPRETERS = {  # each takes the source, and then the program's arguments
    ".java": "java",
    ".jl": "julia",
    ".js": "node",
    ".lua": "lua",
    ".mjs": "node",
    ".php": "php",
    ".pl": "perl",
    ".rb": "ruby",
}
PLACEHOLDER = re.compile(r"\b(?:INTERPRETER|COMPILER|PROGRAM)\b")
# Without them, a release build gives a wrapped number where `cargo run` would panic.
OVERFLOW_CHECKS = "--config profile.release.overflow-checks=true"


def sample_keys(root: Path, program: str, pattern: str) -> dict[str, str]:
    """Return the keys that would run the layout's `pattern`, given one of its programs."""
    folder = folder_expected_by(str(root / program), cwd=str(root), root=str(root))
    if folder is None:
        return command_keys(root, program, pattern, cwd=None)
    cwd = "/".join(pattern.split("/")[: folder.count("/") + 1])
    keys = command_keys(root, program, pattern, cwd)
    if cwd == posixpath.dirname(pattern):
        return {"cwd": "{folder}", **keys}
    if "*" in cwd:  # which only a `solution` may have
        return command_keys(root, program, pattern, cwd=None)
    return {"cwd": cwd, **keys}


def command_keys(root: Path, program: str, pattern: str, cwd: str | None) -> dict[str, str]:
    """Return the `build` and the `command`, with their paths from `cwd`."""
    _, ending = posixpath.splitext(program)
    crate = crate_pattern(root, program, pattern) if ending == ".rs" else None
    if crate:
        if cwd:
            crate = posixpath.relpath(f"/{crate}", f"/{cwd}")
        if "*" in crate:
            crate = "{folder}/" + posixpath.relpath(f"/{crate}", f"/{posixpath.dirname(pattern)}")
        name = cargo_binary(pattern)
        options = f"--manifest-path {crate}/Cargo.toml --target-dir {crate}/target"
        options += f" {OVERFLOW_CHECKS}"
        if name:  # or a day that is still unfinished would fail every day's build
            options += f" --bin {name}"
        return {
            "build": f"cargo build --release {options}",
            "command": f"{crate}/target/release/{name or 'PROGRAM'} {{input}}",
        }
    if ending in COMPILERS:
        binary = "./{stem}" if cwd else "{folder}/{stem}"
        binary += free_ending(root, pattern, cwd)
        return {
            "build": f"{COMPILERS[ending]} -o {binary} {{solution}}",
            "command": f"{binary} {{input}}",
        }
    if ending in INTERPRETERS:
        return {"command": f"{INTERPRETERS[ending]} {{solution}} {{input}}"}
    if ending in COMPILED_ENDINGS:
        return {"build": "COMPILER {solution}", "command": "PROGRAM {input}"}
    return {"command": "INTERPRETER {solution} {input}"}


def free_ending(root: Path, pattern: str, cwd: str | None) -> str:
    """Return an ending with which no day's binary takes the name of anything but a program."""

    def files_in(folders: str) -> list[Path]:
        return list(root.glob(re.sub(r"(\{[^}]*\}|\*)+", "*", posixpath.join(folders, "*"))))

    def shape(name: str) -> str:  # which the days that are still to be written share
        return re.sub(r"\d+", "0", name.lower())

    folders = posixpath.dirname(pattern)
    source_ending = posixpath.splitext(pattern)[1]
    stems = {path.stem for path in files_in(folders) if path.suffix == source_ending}
    beside = files_in(cwd or folders)
    taken = {shape(path.name) for path in beside if not is_machine_code(str(path))}
    longer = ("-" * length + "program" for length in itertools.count(1))
    endings = itertools.chain(["", ".bin"], longer)

    def is_free(ending: str) -> bool:
        return taken.isdisjoint(shape(stem + ending) for stem in stems)

    return next(filter(is_free, endings))


def cargo_binary(pattern: str) -> str | None:
    """Return the name that cargo gives to a program in src/bin/, or None for any other."""
    _, bin_folder, inner = pattern.rpartition("/bin/")
    if not bin_folder or "*" in posixpath.dirname(inner):
        return None
    own_folder, slash, _ = inner.partition("/")
    return own_folder if slash else "{stem}"


def crate_pattern(root: Path, program: str, pattern: str) -> str | None:
    """Return the pattern of the nearest folder above the program that has a Cargo.toml."""
    while program:
        program = posixpath.dirname(program)
        pattern = posixpath.dirname(pattern)
        if (root / program / "Cargo.toml").is_file():
            return pattern or "."
    return None
