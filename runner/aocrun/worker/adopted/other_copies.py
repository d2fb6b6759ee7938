"""Tells whether a program that never reads its input's file may have the text all the same."""

from __future__ import annotations

import os
from contextlib import suppress

from aocrun.common.binaries import holds_text, is_binary
from aocrun.common.names import COMPILED_ENDINGS
from aocrun.common.programs import Command
from aocrun.worker.adopted.feed import is_written_in
from aocrun.worker.adopted.inputs import bytes_of, decode_as_saved, input_text


def may_have_own_copy(command: Command, sources: list[str], input_path: str, text: str) -> bool:
    """Say whether the text is in its code, may be compiled into it, or is in a file nearby."""
    if any(is_written_in(decode_as_saved(bytes_of(source)), text) for source in sources):
        return True

    # This process is in the program's folder by now.
    program = os.path.abspath(command.words[0])
    if os.path.dirname(command.words[0]) and is_binary(program):
        if holds_text(program, text):
            return True
    elif any(source.endswith(COMPILED_ENDINGS) for source in sources):
        return True  # what `cargo run` or a jar starts cannot be looked into

    folders = {os.getcwd(), *map(os.path.dirname, [input_path, *sources])}
    return any(has_copy(folder, input_path, text) for folder in folders)


def has_copy(folder: str, input_path: str, text: str) -> bool:
    """Say whether a file in the folder, other than the input, has this text."""
    for name in os.listdir(folder):
        path = os.path.join(folder, name)
        with suppress(OSError):  # a file that cannot be read is no copy
            has_its_size = len(text) <= os.path.getsize(path) <= 4 * len(text) + 100
            if not has_its_size or os.path.samefile(path, input_path):
                continue
            if input_text(bytes_of(path)) == text:
                return True
    return False
