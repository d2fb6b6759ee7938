"""Makes a workspace. Whatever is there already stays as it is."""

from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.files.formats import TOML_HEADER
from aocrun.files.storage import cannot_write, write_file
from aocrun.workspace.root import Workspace, find_workspace

IGNORED = [".env", ".aoc/", "__pycache__/", "/inputs/aoc*"]
ENV_EXAMPLE = """\
# Copy this file to .env, which stays out of git.

# Your login token. Log in at adventofcode.com, open the browser's developer tools (F12), and
# look under Application (Chrome) or Storage (Firefox, Safari), then Cookies. Copy the value of
# the cookie named "session". It is as good as your password, and it expires.
AOC_SESSION=

# For Everybody Codes: the session cookie that your profile there shows.
EC_SESSION=

# How the site's owner can reach you, such as an email address. It goes into the User-Agent.
AOC_CONTACT=
"""


def refuse_inner_folder(folder: Path) -> None:
    outer = find_workspace(folder)
    names = ("solutions", "inputs")
    if not outer.bundled and any(folder.is_relative_to(outer.root / name) for name in names):
        raise AocError(f"This folder is part of the workspace at {outer.root}. Run it there.")
    if outer.settings.adopted and outer.root != folder:
        raise AocError(f"This folder is part of the repo adopted at {outer.root}. Run it there.")


def make_workspace(folder: Path) -> list[str]:
    """Returns the names of what it made."""
    made = []
    for path in (folder / name for name in ("solutions", "inputs")):
        if not path.is_dir():
            try:
                path.mkdir(exist_ok=True)
            except OSError as error:
                raise cannot_write(path, error) from None
            made.append(f"{path.name}/")
    files = {".env.example": ENV_EXAMPLE}
    if find_workspace(folder).root != folder:  # an aoc.toml further up would win
        files["aoc.toml"] = TOML_HEADER
    for name, text in files.items():
        if not (folder / name).exists():
            write_file(folder / name, text)
            made.append(name)
    if Workspace(folder).ignore_in_git(IGNORED):
        made.append("the rules in .gitignore")
    return made
