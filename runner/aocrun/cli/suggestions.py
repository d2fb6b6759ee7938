"""Says which command was meant by a word that is none."""

import difflib
import re
from collections.abc import Sequence

# What other tools call our commands, and what people try first.
OTHER_NAMES = {
    "init": ("setup", "install", "adopt"),
    "login": ("auth", "signin", "token", "session", "cookie", "config"),
    "new": ("start", "begin", "create", "scaffold", "make", "add", "generate", "today", "day"),
    "read": ("show", "open", "view", "puzzle"),
    "run": ("solve", "exec", "execute"),
    "run --debug": ("debug", "pdb"),
    "run --example": ("sample",),
    "run --profile": ("profile",),
    "submit": ("send", "post", "guess"),
    "check": ("test", "tests", "verify"),
    "repl": ("shell", "console"),
    "stress": ("fuzz",),
    "bench": ("time", "benchmark"),
    "list": ("ls", "status", "stars", "stats", "calendar", "progress"),
    "fetch": ("download", "get", "input", "pull", "sync"),
    "--help": ("help",),
    "--version": ("version",),
}
LONGEST_WORD = 40


def command_meant(arguments: Sequence[str], commands: Sequence[str]) -> str | None:
    """Return the arguments that were likely meant, where the first is no command."""
    word, *rest = arguments
    word = word[:LONGEST_WORD].lower()
    if word == "help" and rest and rest[0] in commands:
        return f"{rest[0]} --help"
    if re.fullmatch(r"[0-9/-]{1,10}|.*\.py", word):  # it names a puzzle
        return " ".join(["run", *arguments])

    meanings = {command: command for command in commands}
    for meaning, names in OTHER_NAMES.items():
        meanings.update(dict.fromkeys(names, meaning))
    nearest = difflib.get_close_matches(word, meanings, n=1, cutoff=0.65)
    return meanings[nearest[0]] if nearest else None
