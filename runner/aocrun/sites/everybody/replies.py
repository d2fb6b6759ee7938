"""Reads what Everybody Codes replies. Few fields are required, since the API often changes."""

import json
import math
from typing import Any, NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.history import SiteClue
from aocrun.sites.everybody.calendar import PARTS
from aocrun.sites.interface import Reply

LONGEST_WAIT = 24 * 3600


class UnknownReply(AocError):
    def __init__(self, subject: str, fault: str) -> None:
        super().__init__(
            f"Cannot use what Everybody Codes sent for {subject}: {fault}.\n"
            "Try again later. If it stays so, the site has changed: look for a newer aocrun."
        )


class QuestState(NamedTuple):
    """An account's standing with a quest."""

    keys: list[str]  # of the parts that are unlocked
    answers: list[str]  # of those that are solved
    wait: int  # seconds until the site takes another answer


def json_object(data: bytes) -> dict[str, Any] | None:
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def read_object(data: bytes, subject: str) -> dict[str, Any]:
    fields = json_object(data)
    if fields is None:
        is_page = data.lstrip().startswith(b"<")
        raise UnknownReply(subject, "it is a web page" if is_page else "it is no JSON object")
    return fields


def read_state(fields: dict[str, Any]) -> QuestState:
    return QuestState(
        keys=values_by_part(fields, "key"),
        answers=values_by_part(fields, "answer"),
        wait=seconds_left(fields),
    )


def values_by_part(fields: dict[str, Any], name: str) -> list[str]:
    """Return the values of name1, name2 and name3, up to the first that is locked."""
    values = []
    for part in PARTS:
        value = fields.get(f"{name}{part}")
        if type(value) not in (str, int) or not str(value).strip():
            break
        values.append(str(value).encode(errors="replace").decode())  # without lone surrogates
    return values


def seconds_left(fields: dict[str, Any]) -> int:
    """Return the lockout by the site's own count, since `penaltyUntil` needs a true clock here."""
    try:
        seconds = math.ceil(float(fields["penaltyLeftMs"]) / 1000)
    except (KeyError, TypeError, ValueError, OverflowError):
        return 0
    return min(max(seconds, 0), LONGEST_WAIT)


def read_verdict(data: bytes) -> Reply:
    fields = json_object(data) or {}
    if fields.get("correct") is True:  # its hints mean nothing
        return Reply("correct", "That is the right answer.")
    if fields.get("correct") is not False:
        return Reply("unknown", "The site's reply holds no verdict. Its API may have changed.")
    clue = SiteClue(read_hint(fields, "lengthCorrect"), read_hint(fields, "firstCorrect"))
    return Reply("wrong", "That is not the right answer.", seconds_left(fields), clue=clue)


def read_hint(fields: dict[str, Any], name: str) -> bool | None:
    hint = fields.get(name)
    return hint if isinstance(hint, bool) else None


def decrypt(asset: dict[str, Any], name: str, key: str, subject: str) -> str:
    """Decrypt one field of an asset: AES-256-CBC, with the key's first half as the IV."""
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
