"""Requests to the site, and what it replies. Few fields are required, since the API often changes.

The token goes to the API alone: the assets are public, and encrypted.
"""

import json
import math
from functools import cached_property
from typing import Any, NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.history import Clue
from aocrun.core.listener import Listener
from aocrun.core.model import Puzzle
from aocrun.sites.everybody.calendar import ADDRESS, PARTS
from aocrun.sites.everybody.description import Description
from aocrun.sites.interface import DeadToken, NotJudged, NotUnlocked, Page, Reply, Site, Token
from aocrun.sites.transport import Response, Transport

API = "https://api.everybody.codes"
USER = "/user/me"
QUEST = "/event/{quest.event}/quest/{quest.number}"
ANSWER = QUEST + "/part/{part}/answer"
INPUTS = "/assets/{quest.event}/{quest.number}/input/{seed}.json"
DESCRIPTION = "/assets/{quest.event}/{quest.number}/description.json"

GENTLE_SECONDS = 0.8
USUAL_LOCKOUT_SECONDS = 60
LONGEST_WAIT = 24 * 3600
BAD_TOKEN = (401, 418)
FORBIDDEN = 403
NOT_OUT = (404, 422, 425)
SOLVED, NOT_OPEN, LOCKED_OUT = 409, 412, 423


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


class EverybodyConnection:
    def __init__(
        self, site: Site, token: Token | None, contact: str | None, listener: Listener
    ) -> None:
        self.site, self.token = site, token
        self.api = Transport(API, token, contact, listener)
        self.web = Transport(ADDRESS, None, contact, listener)
        if token:
            self.api.headers["Cookie"] = f"{site.cookie}={token.secret}"
        self.keys: dict[str, list[str]] = {}  # by puzzle, as last seen
        self.assets: dict[str, dict[str, Any]] = {}  # by path; each holds all three parts

    def go_gently(self) -> None:
        self.api.spacing = GENTLE_SECONDS  # an asset is asked for only after its key

    def dead_token(self) -> DeadToken:
        way_out = self.site.how_to_get_token
        if self.token is None:
            return DeadToken(f"This needs {self.site.token_name} in .env.\n{way_out}")
        return DeadToken(
            f"Everybody Codes does not know the token from {self.token.source}.\n"
            f"It has probably expired.\n{way_out}"
        )

    def advice(self, status: int) -> str:
        if status != FORBIDDEN or self.token is None:
            return "Try again later."
        return f"The token from {self.token.source} may have expired. {self.site.how_to_get_token}"

    def read(self, response: Response, subject: str, advice: str = "") -> dict[str, Any]:
        if response.status != 200:
            raise AocError(
                f"Everybody Codes answered HTTP {response.status} for {subject}.\n"
                + (advice or self.advice(response.status))
            )
        return read_object(response.data, subject)

    @cached_property
    def user(self) -> tuple[str, int]:
        """The id, and the seed that picks the inputs. A dead token gets HTTP 200 too."""
        response = self.api.ask(USER, "trying the token")
        if response.status in BAD_TOKEN:
            raise self.dead_token()
        fields = self.read(response, "your account")
        if (not fields.get("id") and not fields.get("seed")) or fields.get("seed") == 0:
            raise self.dead_token()
        seed = str(fields.get("seed"))
        if not (seed.isascii() and seed.isdigit() and len(seed) < 10):
            raise UnknownReply("your account", "it has no seed")
        return str(fields.get("id")), int(seed)

    def user_id(self) -> str:
        return self.user[0]

    def state(self, quest: Puzzle) -> State:
        if self.token:
            self.user_id()  # with a dead token, the quest would only look unsolved
        response = self.api.ask(QUEST.format(quest=quest), f"asking about {quest.label}")
        if response.status in NOT_OUT:
            raise not_out(quest)
        if response.status in BAD_TOKEN:
            raise self.dead_token()
        fields = self.read(response, quest.label)
        state = read_state(fields)
        if not state.keys:
            locked = fields.get("key1", "") is None or fields.keys() <= {"penaltyLeftMs"}
            raise not_out(quest) if locked else UnknownReply(quest.label, "it has no key")
        self.keys[quest.id] = state.keys
        return state

    def decrypted(self, path: str, name: str, key: str, subject: str) -> str:
        if path not in self.assets:
            response = self.web.ask(path, f"downloading {subject}")  # with no token
            self.assets[path] = self.read(response, subject, "Try again later.")
        try:
            return decrypt(self.assets[path], name, key, subject)
        except UnknownReply:
            del self.assets[path]
            raise

    def input(self, quest: Puzzle, part: int) -> bytes:
        keys = self.keys.get(quest.id, [])
        if len(keys) < part:
            keys = self.state(quest).keys
        if len(keys) < part:
            raise NotUnlocked(
                f"Part {part} of {quest.label} is locked. "
                f"Part {len(keys)} comes first: `aoc submit {quest.words}`."
            )
        subject = f"part {part}'s input of {quest.label}"
        path = INPUTS.format(quest=quest, seed=self.user[1])
        text = self.decrypted(path, str(part), keys[part - 1], subject)
        if not text.strip() or "\0" in text:
            raise UnknownReply(subject, "it is empty, or is not text")
        return text.encode()

    def page(self, quest: Puzzle, last: Page | None = None) -> Page:
        keys, answers, wait = self.state(quest)
        known = last and Description.of(last.source)
        if known and len(known.parts) >= len(keys):
            title, parts = known.title, known.parts[: len(keys)]
        else:
            path, subject = DESCRIPTION.format(quest=quest), f"the text of {quest.label}"
            parts = [self.decrypted(path, str(n), key, subject) for n, key in enumerate(keys, 1)]
            titled = "title" in self.assets[path]
            title = self.decrypted(path, "title", keys[0], subject) if titled else ""
        page = Description(title, parts, answers, self.token is not None).as_page()
        return page._replace(wait=wait)

    def send(self, quest: Puzzle, part: int, answer: str) -> Reply:
        path = ANSWER.format(quest=quest, part=part)
        status, data = self.api.ask(path, f"sending {answer}", {"answer": answer})
        if 200 <= status < 300:
            return read_verdict(data)
        if status in (SOLVED, NOT_OPEN):
            return Reply("wrong_level", f"The site says that part {part} is not the open one.")
        if status == LOCKED_OUT:
            return Reply("too_soon", "The site takes no answer yet.", self.lockout(quest))
        if status in BAD_TOKEN:
            raise self.dead_token()
        if 400 <= status < 500:
            raise NotJudged(
                f"Everybody Codes turned the request away (HTTP {status}), so {answer} was not "
                f"judged.\n{self.advice(status)} If it stays so, look for a newer aocrun."
            )
        return Reply("unknown", f"The site gave no verdict (HTTP {status}).")

    def lockout(self, quest: Puzzle) -> int:
        """The refusal does not say how long it lasts."""
        try:
            return self.state(quest).wait or USUAL_LOCKOUT_SECONDS
        except AocError:
            return USUAL_LOCKOUT_SECONDS


def not_out(quest: Puzzle) -> NotUnlocked:
    return NotUnlocked(f"{quest.label} is not out. `aoc new {quest.words} --wait` waits for it.")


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
