"""Makes a likeness of the workspace, in which the input's file holds another text."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from aocrun.common.names import COMPILED_ENDINGS
from aocrun.common.paths import folders_up
from aocrun.worker.adopted.built_files import SCRIPT_ENDINGS
from aocrun.worker.adopted.own_folders import OwnFolders

MOST_SCRIPTS = 500
LARGEST_SCRIPT = 2**18  # bytes


def scripts_near(source: str, folders: OwnFolders) -> list[str]:
    """Return the small files of code that the source may load as it runs, the uppermost first."""
    if source.endswith(COMPILED_ENDINGS):
        return []
    endings = {os.path.splitext(source)[1], *SCRIPT_ENDINGS} - {""}
    scripts = []
    for folder in sorted(folders.all(), key=lambda path: path.count(os.sep)):
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if os.path.splitext(entry.name)[1] in endings and is_small_file(entry):
                    scripts.append(entry.path)
    return scripts[:MOST_SCRIPTS]


def is_small_file(entry: os.DirEntry[str]) -> bool:
    if not entry.is_file(follow_symlinks=False) or not os.access(entry.path, os.R_OK):
        return False
    return entry.stat().st_size <= LARGEST_SCRIPT


@contextmanager
def mirror_of(root: str, cwd: str, own_files: dict[str, bytes]) -> Iterator[str]:
    """Yield the root of a temporary folder that has these files, and links to all the others.

    Only the folders on the way to them and to `cwd` are made anew. All of them lie in the root.
    """
    scratch = os.path.join(os.environ["AOCD_DIR"], os.urandom(8).hex())  # the runner sweeps it too
    mirror = os.path.join(scratch, os.path.basename(root))

    def mirrored(path: str) -> str:
        return os.path.normpath(os.path.join(mirror, os.path.relpath(path, root)))

    folders = {cwd}
    for path in [cwd, *own_files]:
        if path != root:
            folders.update(folders_up(path, root))
    try:
        for folder in folders:
            os.makedirs(mirrored(folder), exist_ok=True)
        # These come before any link, so that nothing can be written through one.
        for path, data in own_files.items():
            with open(mirrored(path), "xb") as file:
                file.write(data)
            # With a new date, a program might refresh what it keeps of the real input from it.
            shutil.copystat(path, mirrored(path))
        for folder in folders:
            link_the_rest(folder, mirrored(folder))
        yield mirror
    finally:
        shutil.rmtree(scratch, ignore_errors=True)  # which follows no link


def link_the_rest(folder: str, likeness: str) -> None:
    for name in os.listdir(folder):
        link = os.path.join(likeness, name)
        if not os.path.lexists(link):
            os.symlink(os.path.join(folder, name), link)
