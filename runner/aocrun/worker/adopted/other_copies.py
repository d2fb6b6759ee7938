"""Tells whether a program that never reads its input's file may have the text all the same."""

from __future__ import annotations

import io
import os
import re
from contextlib import suppress

from aocrun.common.binaries import holds_text, is_binary
from aocrun.common.names import COMPILED_ENDINGS
from aocrun.common.programs import Command
from aocrun.worker.adopted.built_files import BuiltFiles, name_in
from aocrun.worker.adopted.feed import is_written_in
from aocrun.worker.adopted.inputs import bytes_of, decode_as_saved, input_text


def binaries_run(command: Command, built: list[BuiltFiles]) -> list[str]:
    """Return the binaries that the command has started, itself or by a launcher, if that shows."""
    program = os.path.abspath(command.words[0])  # this process is in the program's folder by now
    if os.path.dirname(command.words[0]) and is_binary(program):
        return [program]
    products = [path for files in built if not files.classes for path in files.run_so_far()]
    return list(filter(is_binary, products))


def may_have_own_copy(
    binaries: list[str], built: list[BuiltFiles], input_path: str, text: str
) -> bool:
    """Say whether the text is in its code, may be compiled into it, or is in a file nearby."""
    sources = [files.source for files in built]
    if any(is_written_in(decode_as_saved(bytes_of(source)), text) for source in sources):
        return True

    for files in built:
        if loaded := files.all_that_it_loaded():
            return any(may_hold(path, input_path, text) for path in loaded)

    if any(holds_text(binary, text) for binary in binaries):
        return True
    if not binaries and any(may_be_compiled_in(files, input_path) for files in built):
        return True

    # A build may copy the input beside its binary, as that of .NET does.
    folders = {os.getcwd(), *map(os.path.dirname, [input_path, *sources, *binaries])}
    return any(has_copy(folder, input_path, text) for folder in folders)


def may_be_compiled_in(files: BuiltFiles, input_path: str) -> bool:
    """Say whether a launcher may have started an unseen binary that holds the input."""
    if not files.source.endswith(COMPILED_ENDINGS):
        return False
    if not files.is_given_source:  # as for `stack run`
        return True
    # `zig run` keeps a binary in its cache, but that holds only the files that the source names.
    code = decode_as_saved(bytes_of(files.source))
    folders = (os.path.dirname(files.source), files.root)
    return any(has_path(code, name_in(folder, input_path)) for folder in folders)


def has_path(code: str, path: str) -> bool:
    """Say whether the code has this relative path, and not just as the end of a longer one."""
    return re.search(rf"(?<![\w./-])(\.?/)?{re.escape(path)}(?![\w.])", code) is not None


def may_hold(path: str, input_path: str, text: str) -> bool:
    """Say whether a file that the JVM has opened, or one inside that jar, may have the text."""
    if not path.endswith(".jar"):
        return holds_text(path, text) or input_text(bytes_of(path)) == text
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(bytes_of(path))) as jar:  # our read is not the job's
            name = os.path.basename(input_path)
            copies = [entry for entry in jar.namelist() if os.path.basename(entry) == name]
            return not copies or any(input_text(jar.read(entry)) == text for entry in copies)
    except (OSError, zipfile.BadZipFile):
        return True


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
