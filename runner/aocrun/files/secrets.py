"""Knows the secrets, so that none reaches a child process, a file or the screen.

Every command loads this, so it reads the few files that can hold one without parsing them.
"""

import os
import re
from functools import cache
from pathlib import Path

VARIABLES = r"(?:AOC|EC)_SESSION(?:_\w+)?|ECD_TOKEN"
SHORTEST_TOKEN = 16  # a shorter text could turn up anywhere by chance, so it is not hidden
TOKEN = rf"[\w.-]{{{SHORTEST_TOKEN},}}"
# What the sites hand out, as against a placeholder: many hex digits, or a JSON web token.
REAL_TOKEN = r"(?=[a-f-]*[0-9])(?=[0-9-]*[a-f])[0-9a-f-]{32,}|eyJ[\w-]+\.[\w-]+\.[\w-]+"
HIDDEN = "<secret>"
LARGEST_TOKEN_FILE = 2**20


def aocd_folder(*, config: bool = False) -> Path:
    """Where advent-of-code-data keeps its cache, or its tokens."""
    folder = os.environ.get("AOCD_DIR") or "~/.config/aocd"
    return Path(os.path.expanduser((config and os.environ.get("AOCD_CONFIG_DIR")) or folder))


def ecd_token_file() -> Path:
    return Path(os.path.expanduser("~/.config/ecd/token"))


def token_files() -> dict[Path, str]:
    """Other tools' files of tokens, each with the pattern that finds them."""
    return {
        aocd_folder(config=True) / "token": f"({TOKEN})",
        aocd_folder(config=True) / "tokens.json": rf':\s*"({TOKEN})"',
        aocd_folder(config=True) / "token2id.json": rf'"({TOKEN})"\s*:',
        ecd_token_file(): f"({TOKEN})",
    }


@cache
def known() -> set[str]:
    found: set[str] = set()
    for name in filter(is_secret_variable, os.environ):
        found.update(re.findall(TOKEN, os.environ[name]))
    for path, pattern in token_files().items():
        found.update(found_in(path, pattern))
    return found


def is_secret_variable(name: str) -> bool:
    return name.startswith(("AOC_", "EC")) and re.fullmatch(VARIABLES, name) is not None


def found_in(path: Path, pattern: str) -> list[str]:
    try:
        if not path.is_file():
            return []
        with path.open("rb") as file:
            data = file.read(LARGEST_TOKEN_FILE)
    except OSError:
        return []
    # Tokens are ASCII, so without its zeros UTF-16 reads like any other encoding.
    return re.findall(pattern, data.replace(b"\0", b"").decode("ascii", "replace"), re.ASCII)


def keep_secret(secret: str) -> None:
    """Add one that came some other way, such as a leaderboard's key."""
    known().add(secret)


def keep_secrets_of(env_file: Path) -> None:
    """Add the tokens in a .env, even where a line is commented out or broken."""
    known().update(found_in(env_file, rf"(?:{VARIABLES})['\"]? *[=:][^\r\n#]{{0,40}}?({TOKEN})"))


def secrets_in(text: str) -> set[str]:
    return {secret for secret in known() if secret in text}


def without_secrets(text: str) -> str:
    for secret in sorted(secrets_in(text), key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    for secret in known():
        text = without_pieces(text, secret)
    return text


def without_pieces(text: str, secret: str) -> str:
    """Hide what is left of a secret that was cut short. A worker cuts text, and knows no secret."""
    half = SHORTEST_TOKEN // 2
    blocks = (secret[start : start + half] for start in range(0, len(secret) - half + 1, half))
    if not any(block in text for block in blocks):  # any piece that counts holds a whole block
        return text
    starts = range(len(secret) - SHORTEST_TOKEN + 1)
    pieces = {re.escape(secret[start : start + SHORTEST_TOKEN]) for start in starts}
    if not pieces:
        return text
    kept: list[str] = []
    end = 0
    for match in re.finditer(f"(?={'|'.join(pieces)})", text):
        if not kept or match.start() > end:
            kept += [text[end : match.start()], HIDDEN]
        end = match.start() + SHORTEST_TOKEN
    return "".join(kept) + text[end:]


def variable_with_token(text: str, names: str = r"\w+") -> str | None:
    """Return the name in the first `NAME=value` whose value is a real token, and hide that."""
    match = re.search(rf"({names})['\"]? *[=:][^\r\n#]{{0,40}}?({REAL_TOKEN})", text, re.ASCII)
    if match is None:
        return None
    keep_secret(match[2])
    return match[1]


def is_secret_file(path: Path) -> bool:
    real = os.path.realpath(path)
    names = {path.name.lower(), os.path.basename(real).lower()}
    return ".env" in names or real in map(os.path.realpath, token_files())


def public_environment() -> dict[str, str]:
    """This process's variables, but for those that name or hold a secret."""
    return {
        name: value
        for name, value in os.environ.items()
        if not is_secret_variable(name) and not secrets_in(value)
    }
