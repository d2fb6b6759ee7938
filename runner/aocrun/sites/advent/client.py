"""Requests to the site, made through advent-of-code-data."""

import logging
import re
import time

import aocd.utils
import bs4

from aocrun.errors import AocError
from aocrun.events import Day
from aocrun.sites.advent.page import Page, read_page
from aocrun.sites.advent.replies import Reply, read_reply
from aocrun.sites.advent.transport import LostReply, Response, Transport
from aocrun.units import format_wait
from aocrun.workspace.credentials import HOW_TO_GET, Token
from aocrun.workspace.text import as_input

REDIRECTS = range(300, 400)


class DeadToken(AocError):
    pass


class NotUnlocked(AocError):
    pass


class Client:
    def __init__(self, token: Token | None, contact: str | None) -> None:
        self.token = token
        self.spacing = 0.0  # least seconds between requests, on top of the library's own limit
        self.last_request = float("-inf")
        self.transport = Transport(contact)
        aocd.utils.http.pool_manager = self.transport  # type: ignore[assignment]
        logging.getLogger("aocd").setLevel(logging.CRITICAL)

    def request(self, path: str, fields: dict[str, str] | None = None) -> Response:
        time.sleep(max(0.0, self.last_request + self.spacing - time.monotonic()))
        url, secret = self.transport.base + path, self.token.secret if self.token else None
        try:
            if fields is None:
                response = aocd.utils.http.get(url, token=secret, redirect=False)
            else:
                response = aocd.utils.http.post(url, token=str(secret), fields=fields)
        finally:
            self.last_request = time.monotonic()
        # Replies are shown and cached, so one that repeats the token must lose it here.
        data = response.data
        if secret and len(secret) >= 16:
            data = data.replace(secret.encode(), b"<token>")
        return Response(response.status, data)

    def dead_token(self, status: int) -> DeadToken:
        source = self.token.source if self.token else "nowhere"
        doubt = " Or the site is in trouble." if status >= 500 else ""
        return DeadToken(
            f"The site did not accept the token from {source} (HTTP {status}).\n"
            f"It has probably expired.{doubt} {HOW_TO_GET}"
        )

    def get(self, path: str) -> bytes:
        status, data = self.request(path)
        if status == 404:
            raise NotUnlocked(f"The site has no {path} yet. Try again when it has unlocked.")
        if self.token and (status in REDIRECTS or status in (400, 401, 403, 500)):
            raise self.dead_token(status)
        if status != 200:
            raise AocError(f"The site answered {path} with HTTP {status}. Try again later.")
        return data

    def input(self, day: Day) -> bytes:
        data = self.get(day_path(day) + "/input")
        if b"[Log In]" in data or data.lstrip().startswith(b"Puzzle inputs differ by user"):
            raise self.dead_token(200)
        if re.match(rb"(?i)\s*<(!doctype|html)", data):
            raise AocError(f"The site sent a web page as the input of {day}. Try again later.")
        as_input(data, f"The site's input for {day}")
        return data

    def page(self, day: Day) -> Page:
        page = read_page(self.get(day_path(day)).decode("utf-8", "replace"))
        if self.token and page.logged_out:
            raise self.dead_token(200)
        if not page.articles:
            raise AocError(f"The site's page for {day} holds no puzzle. Try again later.")
        return page

    def post_answer(self, day: Day, part: int, answer: str) -> Reply:
        fields = {"level": str(part), "answer": answer}
        try:
            status, data = self.request(day_path(day) + "/answer", fields)
        except LostReply as error:
            return Reply("unknown", str(error).removesuffix(" Try again later."))
        article = bs4.BeautifulSoup(data.decode("utf-8", "replace") + "<p>", "html.parser").article
        reply = read_reply(article.get_text() if article else f"The site answered HTTP {status}.")
        if reply.kind == "unknown" and (status in (*REDIRECTS, 400) or b"[Log In]" in data):
            raise self.dead_token(status)
        if status == 500:  # a dead token or the site's own trouble: the page tells which
            try:
                self.page(day)
            except DeadToken:
                raise
            except AocError:
                pass
        return reply

    def user_id(self) -> str:
        match = re.search(rb"ownerproof-([0-9]+)-", self.get("/settings"))
        if match is None:
            raise self.dead_token(200)
        return match[1].decode()

    def leaderboard(self, year: int, board: int) -> str:
        try:
            data = self.get(f"/{year}/leaderboard/private/view/{board}.json")
            if b"[Log In]" in data and not data.lstrip().startswith(b"{"):
                raise self.dead_token(200)
        except (DeadToken, NotUnlocked):
            raise AocError(
                f"The site gives no access to leaderboard {board} of {year}.\n"
                "Check the id and that you have joined it. `aoc doctor` tells whether the token "
                f"from {self.token and self.token.source} is alive."
            ) from None
        return data.decode("utf-8", "replace")


def day_path(day: Day) -> str:
    """The day's address. Asking for it early is refused here, as the site requests."""
    left = day.unlocks_at - time.time()
    if left > 0:
        raise NotUnlocked(
            f"{day} unlocks in {format_wait(left)}. "
            f"`aoc new {day.year} {day.day} --wait` counts down to it."
        )
    return f"/{day.year}/day/{day.day}"
