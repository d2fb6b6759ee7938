"""Reads what the API and the assets send. Few fields are required, since the API often changes."""

import json
import math
from typing import Any, NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.history import Clue
from aocrun.sites.everybody.calendar import PARTS
from aocrun.sites.interface import Reply

LONGEST_WAIT = 24 * 3600


class UnknownReply(AocError):
    def __init__(self, subject: str, fault: str) -> None:
        super().__init__(
            f"Cannot use what Everybody Codes sent for {subject}: {fault}.\n"
            "Try again later. If it stays so, the site has changed: look for a newer aocrun."
        )


class State(NamedTuple):
    """An account's standing with a quest."""

    keys: list[str]  # of the parts that are unlocked
    answers: list[str]  # of those that are solved
    wait: int  # seconds until the site takes another answer


def json_object(data: bytes) -> dict[str, Any] | None:
    try:
        found = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def read_object(data: bytes, subject: str) -> dict[str, Any]:
    found = json_object(data)
    if found is None:
        is_page = data.lstrip().startswith(b"<")
        raise UnknownReply(subject, "it is a web page" if is_page else "it is no JSON object")
    return found


def leading(fields: dict[str, Any], name: str) -> list[str]:
    """The values of name1, name2 and name3, up to the first that is locked."""
    values = []
    for part in PARTS:
        value = fields.get(f"{name}{part}")
        if type(value) not in (str, int) or not str(value).strip():
            break
        values.append(str(value).encode(errors="replace").decode())
    return values


def read_state(fields: dict[str, Any]) -> State:
    return State(leading(fields, "key"), leading(fields, "answer"), seconds_left(fields))


def seconds_left(fields: dict[str, Any]) -> int:
    """By the site's own count, since `penaltyUntil` would need a true clock here."""
    try:
        return min(max(math.ceil(float(fields["penaltyLeftMs"]) / 1000), 0), LONGEST_WAIT)
    except (KeyError, TypeError, ValueError, OverflowError):
        return 0


def read_verdict(data: bytes) -> Reply:
    fields = json_object(data) or {}
    if fields.get("correct") is True:  # its hints mean nothing
        return Reply("correct", "That is the right answer.")
    if fields.get("correct") is not False:
        return Reply("unknown", "The site's reply holds no verdict. Its API may have changed.")
    hints = (fields.get("lengthCorrect"), fields.get("firstCorrect"))
    clue = Clue(*(hint if isinstance(hint, bool) else None for hint in hints))
    return Reply("wrong", "That is not the right answer.", seconds_left(fields), clue=clue)


def decrypt(asset: dict[str, Any], name: str, key: str, subject: str) -> str:
    """AES-256-CBC with PKCS#7 padding. The IV is the first half of the key."""
    from Cryptodome.Cipher import AES
    from Cryptodome.Util.Padding import unpad

    try:
        data = bytes.fromhex(asset[name])
    except (KeyError, TypeError, ValueError):
        raise UnknownReply(subject, "it is missing, or is not hexadecimal") from None
    try:
        cipher = AES.new(key.encode(), AES.MODE_CBC, key.encode()[:16])
        return unpad(cipher.decrypt(data), AES.block_size).decode()
    except ValueError:
        raise UnknownReply(subject, "the site's key does not decrypt it") from None
