"""Knows the secrets, so that none reaches a child process, a file or the screen.

It knows no site: importing `aocrun.sites` declares where each site's tokens are kept.
Every command loads this, so it reads the few files that can hold one without parsing them.
"""

import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

SHORTEST_TOKEN = 16  # a shorter text could turn up anywhere by chance, so it is not hidden
TOKEN = rf"[\w.-]{{{SHORTEST_TOKEN},}}"
# What the sites hand out, as against a placeholder: many hex digits, or a JSON web token.
REAL_TOKEN = r"(?=[a-f-]*[0-9])(?=[0-9-]*[a-f])[0-9a-f-]{32,}|eyJ[\w-]+\.[\w-]+\.[\w-]+"
# What may stand between a name and its value, even on a broken line.
IS_SET_TO = r"""['"]?(?:[ \t]*[?+]?[=:]|\t)[^\r\n#]{0,40}?"""
# Under a name such as "session", only a value too long for a checksum or a UUID counts.
TOKEN_NAMES = ("session", "cookie", "token")
ASSIGNED_TOKEN = (
    f"(?i:{'|'.join(TOKEN_NAMES)})"
    r"\w{0,20}(?:[: ][\w&' ]{1,20}(?==))?"  # the rest of the name, and a type
    r"[^\w\r\n/]{1,40}"  # any language's way to assign
    r"((?=[a-f]*[0-9])(?=[0-9]*[a-f])[0-9a-f]{96,}|eyJ[\w-]+\.[\w-]+\.[\w-]+)"
)
# A token that starts with "Salted__" in hex needs no name. A placeholder has zeros or dots.
SALTED = b"Salted__".hex()
SALTED_TOKEN = rf"{SALTED}(?=[a-f]*[0-9])(?=[0-9]*[a-f])[0-9a-f]{{80,}}"
HIDDEN = "<secret>"
LARGEST_TOKEN_FILE = 2**20


class TokenPlaces(NamedTuple):
    """Where one site's tokens are kept."""

    variable: str  # ours; another user's has a suffix, as in NAME_ADA
    other_variables: tuple[str, ...]  # those of other clients
    files: Callable[[], dict[Path, str]]  # other clients', each with a pattern for its tokens


_places: list[TokenPlaces] = []
_kept: set[str] = set()  # the secrets that came some other way


def declare_tokens(places: TokenPlaces) -> None:
    """Treat whatever is kept in these places as a secret from now on."""
    _places.append(places)
    _tokens_in_places.cache_clear()


def token_variables() -> str:
    """Return a pattern for the name of any variable that holds a token."""
    names: list[str] = []
    for places in _places:
        names.append(rf"{places.variable}(?:_\w+)?")
        names += places.other_variables
    return "|".join(names)


def is_secret_variable(name: str) -> bool:
    for places in _places:
        if name == places.variable or name in places.other_variables:
            return True
        if name.startswith(f"{places.variable}_"):
            return True
    return False


def token_files() -> dict[Path, str]:
    files: dict[Path, str] = {}
    for places in _places:
        files.update(places.files())
    return files


def known_secrets() -> set[str]:
    return _tokens_in_places() | _kept


@cache
def _tokens_in_places() -> set[str]:
    tokens: set[str] = set()
    for name in os.environ:
        if is_secret_variable(name):
            tokens.update(re.findall(TOKEN, os.environ[name]))
    for path, pattern in token_files().items():
        tokens.update(found_in(path, pattern))
    return tokens


def found_in(path: Path, pattern: str) -> list[str]:
    """Return the pattern's matches in a file, or none if the file cannot be read."""
    return re.findall(pattern, searchable_text(path), re.ASCII)


def searchable_text(path: Path) -> str:
    """Return a file's start, to be searched for tokens, or nothing if it cannot be read."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            data = file.read(LARGEST_TOKEN_FILE)
    except OSError:
        return ""
    return as_searchable(data)


def as_searchable(data: bytes) -> str:
    # Tokens are ASCII, so without its zeros UTF-16 reads like any other encoding.
    return data.replace(b"\0", b"").decode("ascii", "replace")


def keep_secret(secret: str) -> None:
    """Add a secret that came some other way, such as a leaderboard's key."""
    _kept.add(secret)


def keep_secrets_of(env_file: Path) -> None:
    """Add the tokens in a .env, even where a line is commented out or broken."""
    _kept.update(found_in(env_file, rf"(?:{token_variables()}){IS_SET_TO}({TOKEN})"))


def secrets_in(text: str) -> set[str]:
    return {secret for secret in known_secrets() if secret in text}


def without_secrets(text: str) -> str:
    for secret in sorted(secrets_in(text), key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    for secret in known_secrets():
        text = without_pieces(text, secret)
    return text


def without_pieces(text: str, secret: str) -> str:
    """Hide what is left of a secret that was cut short. A worker cuts text, and knows no secret."""
    # A quick test first: any piece that counts holds one of these blocks whole.
    half = SHORTEST_TOKEN // 2
    blocks = (secret[start : start + half] for start in range(0, len(secret) - half + 1, half))
    if not any(block in text for block in blocks):
        return text
    starts = range(len(secret) - SHORTEST_TOKEN + 1)
    pieces = {re.escape(secret[start : start + SHORTEST_TOKEN]) for start in starts}
    if not pieces:
        return text
    kept: list[str] = []
    end = 0
    # The pieces overlap, and each run of them is hidden as one.
    for match in re.finditer(f"(?={'|'.join(pieces)})", text):
        if not kept or match.start() > end:
            kept += [text[end : match.start()], HIDDEN]
        end = match.start() + SHORTEST_TOKEN
    return "".join(kept) + text[end:]


def variable_with_token(text: str, names: str = r"\w+") -> str | None:
    """Return the name in the first `NAME=value` whose value is a real token, and hide that."""
    match = re.search(rf"({names}){IS_SET_TO}({REAL_TOKEN})", text, re.ASCII)
    if match is None:
        return None
    keep_secret(match[2])
    return match[1]


def has_token(path: Path) -> bool:
    """Say whether the file holds a real token: a known one, or one by its name or shape."""
    return is_token_in(searchable_text(path))


def is_token_in(text: str) -> bool:
    """Say whether the text holds a token. One that name or shape gives away is known from now."""
    _kept.update(re.findall(SALTED_TOKEN, text))
    variable_with_token(text, token_variables())
    lower = text.lower()
    if any(name in lower for name in TOKEN_NAMES):  # far quicker than the pattern
        _kept.update(re.findall(ASSIGNED_TOKEN, text, re.ASCII))
    return any(re.fullmatch(REAL_TOKEN, secret) for secret in secrets_in(text))


def is_secret_file(path: Path) -> bool:
    real = os.path.realpath(path)
    names = {path.name.lower(), os.path.basename(real).lower()}
    return ".env" in names or real in map(os.path.realpath, token_files())


def withhold_from_children() -> None:
    """Keep the secret variables from a child that a library starts. `os.environ` still has them.

    On Windows, importing advent-of-code-data starts a shell, and so may asking for the platform.
    """
    for name in os.environ.keys() - public_environment().keys():
        os.unsetenv(name)


def public_environment() -> dict[str, str]:
    """Return this process's variables, but for those that name or hold a secret."""
    return {name: value for name, value in os.environ.items() if not is_withheld(name)}


def is_withheld(name: str) -> bool:
    """Say whether no child gets the variable of this name."""
    return is_secret_variable(name) or bool(secrets_in(os.environ.get(name, "")))
