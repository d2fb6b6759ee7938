"""Suggests the `build` and the `command` for a layout in another language."""

import posixpath
from pathlib import Path

from aocrun.common.names import COMPILED_ENDINGS

BINARY = "{folder}/{stem}"
COMPILERS = {  # each takes the binary's path after -o, and then the source
    ".c": "cc -O2",
    ".cc": "c++ -O2",
    ".cpp": "c++ -O2",
    ".go": "go build",
    ".hs": "ghc -O2",
    ".rs": "rustc -O --edition 2021",
}


def sample_keys(root: Path, program: str, pattern: str) -> dict[str, str]:
    """Return the keys that would run the layout's `pattern`, given one of its programs."""
    _, ending = posixpath.splitext(program)
    crate = crate_pattern(root, program, pattern) if ending == ".rs" else None
    if crate:
        name = cargo_binary(pattern)
        options = f"--manifest-path {crate}/Cargo.toml --target-dir {crate}/target"
        if name:  # or a day that is still unfinished would fail every day's build
            options += f" --bin {name}"
        return {
            "build": f"cargo build --release {options}",
            "command": f"{crate}/target/release/{name or 'PROGRAM'} {{input}}",
        }
    if ending in COMPILERS:
        return {
            "build": f"{COMPILERS[ending]} -o {BINARY} {{solution}}",
            "command": f"{BINARY} {{input}}",
        }
    if ending in COMPILED_ENDINGS:
        return {"build": "COMPILER {solution}", "command": "PROGRAM {input}"}
    return {"command": "INTERPRETER {solution} {input}"}


def cargo_binary(pattern: str) -> str | None:
    """Return the name that cargo gives to a program in src/bin/, or None for any other."""
    _, bin_folder, inner = pattern.rpartition("/bin/")
    if not bin_folder:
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
