"""Finds the code outside the workspace that a program names, as in `require("../common/x.js")`."""

from __future__ import annotations

import os
import re

from aocrun.common.binaries import contents
from aocrun.common.names import SOURCE_ENDINGS
from aocrun.common.paths import lies_in

RELATIVE_PATH = re.compile(r"(?<![\w.])\.\.?/[\w./-]+")


def outside_helpers(sources: list[str], cwd: str, root: str) -> list[str]:
    """Return those that the sources name by a relative path, even through another helper."""
    files = list(sources)
    for path in files:  # the list grows meanwhile
        files += sorted(code_named_in(path, cwd).difference(files))
    return [path for path in files[len(sources) :] if not lies_in(path, root)]


def code_named_in(path: str, cwd: str) -> set[str]:
    ending = os.path.splitext(path)[1]
    named = {
        os.path.normpath(os.path.join(start, name + left_off))
        for name in RELATIVE_PATH.findall(contents(path).decode(errors="replace"))
        for start in (os.path.dirname(path), cwd)
        for left_off in ("", ending, f"/index{ending}")
    }
    endings = (*SOURCE_ENDINGS, ".cjs", ending) if ending else SOURCE_ENDINGS
    return {file for file in named if file.endswith(endings) and os.path.isfile(file)}
