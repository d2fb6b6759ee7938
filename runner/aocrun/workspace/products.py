"""Makes git ignore the data files that a run on a site's real input writes.

No search could find the input in every form, so what such a file holds is not asked. A cache is
ignored at any size and for any puzzle, as in a clone it would answer for broken code.
"""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from aocrun.common.binaries import is_binary, is_machine_code
from aocrun.common.stamps import stamp
from aocrun.core.listener import Listener
from aocrun.files.ignoring import real_path
from aocrun.files.text import fingerprint
from aocrun.workspace.holders import exposed_among, just_named, some_names, tracked_among
from aocrun.workspace.holders_memo import read_holders, write_holders
from aocrun.workspace.inputs import keep_inputs_private, untrack_command
from aocrun.workspace.known_inputs import LONGEST_EXAMPLE, has_examples_name
from aocrun.workspace.own_work import is_tracked, is_written_by_hand
from aocrun.workspace.products_memo import known_products, note_products
from aocrun.workspace.quotes import SHORTEST_QUOTE
from aocrun.workspace.root import Workspace
from aocrun.workspace.stray_tokens import MEANT_FOR_GIT

BEST_COMPRESSION = 20  # gzip shrinks a sparse grid nearly so many times
CACHE_WORD = re.compile("cache|memo(?!r)", re.IGNORECASE)
PICTURE_ENDINGS = (
    *(".png", ".apng", ".jpg", ".jpeg", ".gif", ".svg", ".bmp", ".webp", ".tif", ".tiff", ".pdf"),
    *(".pbm", ".pgm", ".ppm", ".mp4", ".webm", ".avi", ".mov"),
)
COMPILED_CODE_ENDINGS = (".pyc", ".class", ".jar", ".o", ".so", ".dylib", ".dll", ".exe", ".beam")


def keep_products_private(
    workspace: Workspace,
    written: Iterable[Path],
    text: str,
    listener: Listener,
    caches: Collection[Path] = (),
) -> None:
    """Ignore the caches, and the files that may hold much of this input, and name each once."""
    products = products_among(workspace, written, text, caches)
    if not products:
        return
    note_products(workspace, products, fingerprint(text))
    holders = read_holders(workspace)
    in_git = [path for path in products if is_tracked(real_path(path))]
    news = [path for path in products if path not in holders and path not in in_git]
    exposed = exposed_among(workspace, news)
    # A tracked file needs the rule as soon as the user untracks it.
    noted = [path for path in products if path in holders]
    keep_inputs_private(workspace, [*exposed, *in_git, *noted])
    marks = dict.fromkeys(news, fingerprint(text)) | {path: mark_of(path) for path in in_git}
    if not marks.items() <= holders.items():
        write_holders(workspace, holders | marks)
    if exposed:
        names = some_names(exposed)
        listener.warn(f"A run on a real input wrote {names}, so git now ignores that.")


def keep_moved_products_private(
    workspace: Workspace, files: Iterable[Path], listener: Listener
) -> None:
    """Ignore the new files that are a real run's data under another name."""
    known = known_products(workspace, files)
    paths = [path for path in sorted(known) if is_data(workspace, path)]
    paths = [path for path in paths if not is_tracked(real_path(path))]
    exposed = exposed_among(workspace, paths) if paths else []
    if not exposed:
        return
    keep_inputs_private(workspace, exposed)
    write_holders(workspace, read_holders(workspace) | {path: known[path] for path in exposed})
    just_named.update(exposed)
    listener.warn(f"There is a real run's data in {some_names(exposed)}, so git now ignores that.")


def keep_found_caches_private(
    workspace: Workspace, sought: Iterable[Path], listener: Listener
) -> None:
    """Ignore the files that a run was ready to do without, unless a person may have typed them."""
    inside = [path for path in sought if path.is_relative_to(workspace.root)]
    paths = [path for path in inside if looks_like_a_cache(path, workspace.root)]
    paths = [path for path in paths if is_data(workspace, path) and not is_tracked(real_path(path))]
    if exposed := exposed_among(workspace, sorted(paths)):
        keep_inputs_private(workspace, exposed)
        listener.warn(
            f"git now ignores {some_names(exposed)}, as that may be a cache.\n"
            "If it is data that a clone needs, use `git add -f FILE`."
        )


def looks_like_a_cache(path: Path, folder: Path) -> bool:
    """Say whether the file is binary, or is called a cache by its path from the folder."""
    return is_binary(str(path)) or bool(CACHE_WORD.search(str(path.relative_to(folder))))


def products_among(
    workspace: Workspace, written: Iterable[Path], text: str, caches: Collection[Path]
) -> list[Path]:
    """Return the caches, and the other data files if together they could hold the input."""
    sizes = {path: size_of_data(workspace, path) for path in written}
    data = {path: size for path, size in sizes.items() if size is not None}
    dumps = {path for path in data if data[path] >= SHORTEST_QUOTE}
    if sum(data[path] for path in dumps) < len(text) // BEST_COMPRESSION:
        dumps.clear()
    return sorted(dumps | (data.keys() & caches))


def name_tracked_products(
    workspace: Workspace, changed: Iterable[Path], listener: Listener
) -> None:
    """Name the files that no rule can guard, for as long as they are as a run has left them."""
    holders = read_holders(workspace)
    noted = set(changed).intersection(holders) - just_named
    products = {path: holders[path] for path in noted if holders[path] == mark_of(path)}
    if paths := list(tracked_among(workspace, products)):
        just_named.update(paths)
        listener.warn(
            f"A run on a real input wrote {some_names(paths)}, which git tracks and so cannot "
            f"ignore.\nBefore you commit, run `{untrack_command(map(real_path, paths))}`."
        )


def mark_of(path: Path) -> str:
    return f"product {stamp(str(path))}"


def size_of_data(workspace: Workspace, path: Path) -> int | None:
    """Return the file's size, or None if it is no data."""
    try:
        size = os.stat(path).st_size
    except OSError:  # it was only a draft
        return None
    if size <= LONGEST_EXAMPLE and has_examples_name(workspace, path):  # as a helper downloads
        return None
    return size if is_data(workspace, path) else None


def is_data(workspace: Workspace, path: Path) -> bool:
    if path.name in MEANT_FOR_GIT or path.name.startswith(".git"):
        return False
    if path.suffix.lower() in (*PICTURE_ENDINGS, *COMPILED_CODE_ENDINGS):
        return False
    if is_written_by_hand(workspace, path):
        return False
    return not is_machine_code(str(path))
