"""Tells which of the sought files may be caches, where no record says who wrote them.

Plain `python FILE` leaves such files. Their dates prove nothing, so only `proofs.py` clears them.
"""

import contextlib
import os
import re
from pathlib import Path

from aocrun.common.binaries import contents, is_binary, is_machine_code
from aocrun.common.names import EXAMPLE, NAMED_FOR_A_TOKEN
from aocrun.core.errors import AocError
from aocrun.core.model import Solution
from aocrun.files.git import repository_of, tracked
from aocrun.files.secrets import has_token, is_secret_file

INSTALLED = re.compile(r"/(?:usr/(?:local/)?(?:share|lib)|etc|System|Library|nix/store)/")
WRITING = re.compile(
    rb"""open\(.*["'][wax][bt+]*["'] | write_(text|bytes) | \b(dump|save\w*|to_pickle|to_csv)\(
    | \b(shelve|dbm|joblib|diskcache)\b | \bcommit\(""",
    re.VERBOSE,
)


def may_be_a_cache(path: str, solution: Solution) -> bool:
    """Say whether the file is none of those that code seeks for other ends."""
    if INSTALLED.match(path) and not Path(path).is_relative_to(solution.root):
        return False
    if not contents(path, 1) or is_machine_code(path) or is_secret_file(Path(path)):
        return False
    if is_binary(path):
        return True
    name = os.path.basename(path)
    return not (EXAMPLE.search(name) or NAMED_FOR_A_TOKEN.search(name) or has_token(Path(path)))


def may_write_files(code_files: list[str]) -> bool:
    return any(WRITING.search(contents(path)) for path in code_files)


def in_git(paths: list[str], root: Path) -> list[str]:
    """Return those of the files that git tracks."""
    with contextlib.suppress(AocError):
        if top := repository_of(root.resolve()):
            files = tracked(top)
            return [path for path in paths if Path(os.path.realpath(path)) in files]
    return []
