"""Tells by its name a copy of a solution that a file manager, a sync tool or git has left."""

import re
from pathlib import Path

# These say what they are, so the original need not be there.
CONFLICT = re.compile(
    r" ?\([^)]*conflict[^)]*\)"  # Dropbox, Nextcloud
    r"|\.sync-conflict-"  # Syncthing
    r"|_(BACKUP|BASE|LOCAL|REMOTE)_[0-9]+$"  # git mergetool
)
# These are copies only beside their originals.
COPY_OF = re.compile(
    r"Copy of (?P<after_a_prefix>.+)"
    r"|(?P<before_a_suffix>.+?)(?:"
    r"(?: -)? [Cc]opy"  # Finder, Explorer, VS Code
    r"| [0-9]+"  # iCloud
    r"| ?\([^()]+\)"  # browsers, Google Drive
    r"|-(?:DESKTOP|LAPTOP)-\w+"  # OneDrive
    r")+"
)


def is_stray_copy(path: Path) -> bool:
    if CONFLICT.search(path.stem):
        return True
    copy = COPY_OF.fullmatch(path.stem)
    if copy is None:
        return False
    original = copy["after_a_prefix"] or copy["before_a_suffix"]
    return path.with_stem(original).exists()
