"""Makes the requests to Advent of Code, through advent-of-code-data."""

import logging
import os
import re
import time
from typing import TYPE_CHECKING

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.model import Puzzle
from aocrun.core.units import format_wait
from aocrun.files.text import decode
from aocrun.sites.advent import calendar
from aocrun.sites.advent.page import read_document
from aocrun.sites.advent.replies import HOW_TO_GET_TOKEN, article_text, not_an_input, read_reply
from aocrun.sites.interface import DeadToken, NotUnlocked, Page, Reply, Token
from aocrun.sites.transport import Response, Transport

if TYPE_CHECKING:
    from aocd.utils import HttpClient

# Also keeps under advent-of-code-data's limit of four requests in three seconds.
GENTLE_SECONDS = 0.8
REDIRECTS = range(300, 400)
TOKEN_REFUSED = (*REDIRECTS, 400, 401, 403, 500)  # the site answers a malformed token with 500
TOKEN_LENGTH = 128  # hex digits
OLD_TOKEN_LENGTH = 96
LOG_IN_LINK = b"[Log In]"  # on every page that is served to a stranger


def load_library() -> "HttpClient":
    """Import advent-of-code-data, which would raise on a proxy setting that it cannot read."""
    names = ("http_proxy", "https_proxy")
    hidden = {name: os.environ.pop(name) for name in names if name in os.environ}
    try:
        import aocd.utils
    finally:
        os.environ.update(hidden)
    logging.getLogger("aocd").setLevel(logging.CRITICAL)
    return aocd.utils.http


def is_cut_short(secret: str) -> bool:
    """Say whether the text could be the start of a token, and is too short for a whole one."""
    if re.fullmatch("[0-9a-f]+", secret) is None:
        return False
    return len(secret) < TOKEN_LENGTH and len(secret) != OLD_TOKEN_LENGTH


class AdventConnection:
    def __init__(self, token: Token | None, contact: str | None, listener: Listener) -> None:
        self.token = token
        self.transport = Transport(calendar.ADDRESS, token, contact, listener)
        self.http = load_library()
        self.http.pool_manager = self.transport  # type: ignore[assignment]

    def go_gently(self) -> None:
        self.transport.spacing = GENTLE_SECONDS

    def request(self, path: str, activity: str, fields: dict[str, str] | None = None) -> Response:
        """Make a GET request, or POST the fields as a form."""
        url = self.transport.base + path
        secret = self.token.secret if self.token else None

        def exchange() -> Response:
            if fields is None:
                response = self.http.get(url, token=secret, redirect=False)
            else:
                response = self.http.post(url, token=str(secret), fields=fields)
            return Response(response.status, response.data)

        return self.transport.perform(exchange, activity, posts=bool(fields))

    def dead_token(self, status: int) -> DeadToken:
        source = self.token.source if self.token else "nowhere"
        renewal = self.token.renewal if self.token else HOW_TO_GET_TOKEN
        doubt = ", or the site is in trouble" if status >= 500 else ""
        cause = "It has probably expired"
        if self.token and is_cut_short(self.token.secret):
            length = len(self.token.secret)
            cause = f"It seems cut short, at {length} of {TOKEN_LENGTH} characters"
        return DeadToken(
            f"The site refused the token from {source}.\n{cause}{doubt} (HTTP {status}).\n{renewal}"
        )

    def get(self, path: str, activity: str) -> bytes:
        """Return what is at the path, or raise the error that its status stands for."""
        status, data = self.request(path, activity)
        if status == 404:
            raise NotUnlocked(f"The site has no {path} yet. Try again when it has unlocked.")
        if self.token and status in TOKEN_REFUSED:
            raise self.dead_token(status)
        if status != 200:
            raise AocError(f"The site answered {path} with HTTP {status}. Try again later.")
        return data

    def input(self, day: Puzzle, part: int) -> bytes:
        data = self.get(day_path(day) + "/input", f"downloading the input of {day.label}")
        if LOG_IN_LINK in data or data.lstrip().startswith(b"Puzzle inputs differ by user"):
            raise self.dead_token(200)
        if not is_input(data):
            raise AocError(f"What the site sent for {day.label} is not an input. Try again later.")
        return data

    def page(self, day: Puzzle, last: Page | None = None) -> Page:
        data = self.get(day_path(day), f"reading the page of {day.label}")
        page = read_document(data.decode("utf-8", "replace")).page
        if self.token and page.logged_out:
            raise self.dead_token(200)
        if not page.texts:
            raise AocError(f"The site's page for {day.label} holds no puzzle. Try again later.")
        return page

    def send(self, day: Puzzle, part: int, answer: str) -> Reply:
        fields = {"level": str(part), "answer": answer}
        status, data = self.request(day_path(day) + "/answer", f"sending {answer}", fields)
        reply = read_reply(article_text(data) or f"The site gave no verdict (HTTP {status}).")
        looks_logged_out = status in (*REDIRECTS, 400) or LOG_IN_LINK in data
        if reply.kind == "unknown" and looks_logged_out:
            raise self.dead_token(status)
        if status == 500:  # a dead token or the site's own trouble
            self.raise_if_token_is_dead(day)
        return reply

    def raise_if_token_is_dead(self, day: Puzzle) -> None:
        """Ask for the day's page, which tells. Any other trouble with it is passed over."""
        try:
            self.page(day)
        except DeadToken:
            raise
        except AocError:
            pass

    def user_id(self) -> str:
        data = self.get("/settings", "trying the token")
        match = re.search(rb"ownerproof-([0-9]+)-", data)
        if match:
            return match[1].decode()
        if LOG_IN_LINK in data:
            raise self.dead_token(200)
        raise AocError("The site's settings page names no account. Try again later.")

    def leaderboard(self, year: int, board: int, view_key: str | None) -> str:
        """Return a private leaderboard's JSON, by its read-only key or else as a member."""
        if view_key:
            data = self.leaderboard_by_key(year, board, view_key)
        else:
            data = self.leaderboard_as_member(year, board)
        return data.decode("utf-8", "replace")

    def leaderboard_by_key(self, year: int, board: int, view_key: str) -> bytes:
        path = f"{leaderboard_path(year, board)}?view_key={view_key}"
        status, data = self.request(path, "downloading the leaderboard")
        if status != 200:
            raise AocError(
                f"The site does not show leaderboard {board} of {year} for that link "
                f"(HTTP {status}).\nAsk its owner for the current one, or try again later."
            )
        return data

    def leaderboard_as_member(self, year: int, board: int) -> bytes:
        source = self.token.source if self.token else None
        no_access = AocError(
            f"The site gives no access to leaderboard {board} of {year}.\n"
            "Check the id and that you have joined it. `aoc doctor` tells whether the token "
            f"from {source} is alive."
        )
        try:
            data = self.get(leaderboard_path(year, board), "downloading the leaderboard")
        except (DeadToken, NotUnlocked):
            raise no_access from None
        is_json = data.lstrip().startswith(b"{")  # in which a member may have any name
        if LOG_IN_LINK in data and not is_json:
            raise no_access
        return data


def leaderboard_path(year: int, board: int) -> str:
    return f"/{year}/leaderboard/private/view/{board}.json"


def is_input(data: bytes) -> bool:
    if re.match(rb"(?i)\s*<(!doctype|html)", data):
        return False
    try:
        text = decode(data, "")
    except AocError:
        return False
    return bool(text.strip()) and not not_an_input(text)


def day_path(day: Puzzle) -> str:
    """Return the day's path. Asking for it early is refused here, as the site requests."""
    left = day.unlocks_at - time.time()
    if left > 0:
        raise NotUnlocked(
            f"{day.label} unlocks in {format_wait(left)}. "
            f"`aoc new {day.words} --wait` counts down to it."
        )
    return f"/{day.event}/day/{day.number}"
