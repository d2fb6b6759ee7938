"""Makes a likeness of the workspace, in which the input's file holds another text."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from aocrun.common.paths import folders_up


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
