"""Makes the requests to Everybody Codes.

The token goes to the API alone: the assets are public, and encrypted.
"""

import re
from functools import cached_property
from typing import Any, NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Puzzle
from aocrun.sites.everybody.calendar import ADDRESS
from aocrun.sites.everybody.description import Description
from aocrun.sites.everybody.replies import (
    QuestState,
    UnknownReply,
    decrypt,
    read_object,
    read_state,
    read_verdict,
)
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

# What the API's HTTP statuses mean.
BAD_TOKEN = (401, 418)
FORBIDDEN = 403
NOT_OUT = (404, 422, 425)
SOLVED = 409
NOT_OPEN = 412
LOCKED_OUT = 423


class SiteUser(NamedTuple):
    id: str
    seed: int  # it picks the inputs


class EverybodyConnection:
    def __init__(
        self, site: Site, token: Token | None, contact: str | None, listener: Listener
    ) -> None:
        self.site = site
        self.token = token
        self.api = Transport(API, token, contact, listener)
        self.web = Transport(ADDRESS, None, contact, listener)
        if token:
            self.api.headers["Cookie"] = f"{site.cookie}={token.secret}"
        self.keys: dict[str, list[str]] = {}  # by puzzle, as last seen
        self.assets: dict[str, dict[str, Any]] = {}  # by path; each holds all three parts

    def go_gently(self) -> None:
        self.api.spacing = GENTLE_SECONDS  # an asset is asked for only after its key

    def dead_token(self) -> DeadToken:
        if self.token is None:
            return DeadToken(f"This needs your login token: run `aoc login {self.site.name}`.")
        return DeadToken(
            f"Everybody Codes does not know the token from {self.token.source}.\n"
            f"It has probably expired.\n{self.token.renewal}"
        )

    def advice(self, status: int) -> str:
        if status != FORBIDDEN or self.token is None:
            return "Try again later."
        return f"The token from {self.token.source} may have expired. {self.token.renewal}"

    def fields_of(self, response: Response, subject: str, advice: str = "") -> dict[str, Any]:
        """Return the JSON object in a response, which must be a success."""
        if response.status != 200:
            advice = advice or self.advice(response.status)
            raise AocError(
                f"Everybody Codes answered HTTP {response.status} for {subject}.\n{advice}"
            )
        return read_object(response.data, subject)

    @cached_property
    def user(self) -> SiteUser:
        """Ask once whose the token is, or raise if it is dead."""
        response = self.api.ask(USER, "trying the token")
        if response.status in BAD_TOKEN:
            raise self.dead_token()
        fields = self.fields_of(response, "your account")
        # A dead token may get HTTP 200 too, with an empty account or the seed 0.
        is_empty = not fields.get("id") and not fields.get("seed")
        if is_empty or fields.get("seed") == 0:
            raise self.dead_token()
        seed = str(fields.get("seed"))
        if not re.fullmatch("[0-9]{1,9}", seed):
            raise UnknownReply("your account", "it has no seed")
        return SiteUser(str(fields.get("id")), int(seed))

    def user_id(self) -> str:
        return self.user.id

    def fetch_state(self, quest: Puzzle) -> QuestState:
        """Ask how the account stands with a quest, and remember the keys."""
        if self.token:
            self.user_id()  # with a dead token, the quest would only look unsolved
        response = self.api.ask(QUEST.format(quest=quest), f"asking about {quest.label}")
        if response.status in NOT_OUT:
            raise not_out(quest)
        if response.status in BAD_TOKEN:
            raise self.dead_token()
        fields = self.fields_of(response, quest.label)
        state = read_state(fields)
        if not state.keys:
            locked = fields.get("key1", "") is None or fields.keys() <= {"penaltyLeftMs"}
            raise not_out(quest) if locked else UnknownReply(quest.label, "it has no key")
        self.keys[quest.id] = state.keys
        return state

    def decrypted(self, path: str, name: str, key: str, subject: str) -> str:
        """Return one field of an asset, which is downloaded once unless it cannot be used."""
        if path not in self.assets:
            response = self.web.ask(path, f"downloading {subject}")  # with no token
            self.assets[path] = self.fields_of(response, subject, "Try again later.")
        try:
            return decrypt(self.assets[path], name, key, subject)
        except UnknownReply:
            del self.assets[path]
            raise

    def input(self, quest: Puzzle, part: int) -> bytes:
        keys = self.keys.get(quest.id, [])
        if len(keys) < part:
            keys = self.fetch_state(quest).keys
        if len(keys) < part:
            raise NotUnlocked(
                f"Part {part} of {quest.label} is locked. "
                f"Part {len(keys)} comes first: `aoc submit {quest.words}`."
            )
        subject = f"part {part}'s input of {quest.label}"
        path = INPUTS.format(quest=quest, seed=self.user.seed)
        text = self.decrypted(path, str(part), keys[part - 1], subject)
        if not text.strip() or "\0" in text:
            raise UnknownReply(subject, "it is empty, or is not text")
        return text.encode()

    def page(self, quest: Puzzle, last: Page | None = None) -> Page:
        state = self.fetch_state(quest)
        unlocked = len(state.keys)
        cached = Description.from_json(last.source) if last else None
        if cached and len(cached.parts) >= unlocked:
            title = cached.title
            parts = cached.parts[:unlocked]
        else:
            title, parts = self.fetch_text(quest, state.keys)
        description = Description(title, parts, state.answers, signed_in=self.token is not None)
        return description.as_page()._replace(wait=state.wait)

    def fetch_text(self, quest: Puzzle, keys: list[str]) -> tuple[str, list[str]]:
        """Return the quest's title, and the HTML of each part that has a key."""
        path = DESCRIPTION.format(quest=quest)
        subject = f"the text of {quest.label}"
        parts = [self.decrypted(path, str(part), key, subject) for part, key in enumerate(keys, 1)]
        if "title" not in self.assets[path]:
            return "", parts
        return self.decrypted(path, "title", keys[0], subject), parts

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
        """Ask for the seconds of lockout that are left, which the refusal does not say."""
        try:
            return self.fetch_state(quest).wait or USUAL_LOCKOUT_SECONDS
        except AocError:
            return USUAL_LOCKOUT_SECONDS


def not_out(quest: Puzzle) -> NotUnlocked:
    return NotUnlocked(f"{quest.label} is not out. `aoc new {quest.words} --wait` waits for it.")
