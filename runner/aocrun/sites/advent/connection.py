"""Requests to the site, made through advent-of-code-data."""

import contextlib
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait

from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.units import format_wait
from aocrun.files.text import as_input
from aocrun.sites.advent.calendar import Day
from aocrun.sites.advent.page import Page, read_page
from aocrun.sites.advent.replies import Reply, article_text, read_reply
from aocrun.sites.transport import LostReply, Response, Transport, load_library
from aocrun.workspace.credentials import HOW_TO_GET, SHORTEST_TOKEN, Token

REDIRECTS = range(300, 400)
LONGEST_REQUEST_SECONDS = 45  # also bounds what has no limit of its own, such as a name's look-up


class DeadToken(AocError):
    pass


class NotUnlocked(AocError):
    pass


class Client:
    def __init__(self, token: Token | None, contact: str | None, listener: Listener) -> None:
        self.token, self.listener = token, listener
        self.spacing = 0.0  # least seconds between requests, on top of the library's own limit
        self.last_request = float("-inf")
        self.transport = Transport(contact)
        self.http = load_library()
        self.http.pool_manager = self.transport  # type: ignore[assignment]

    def request(self, path: str, activity: str, fields: dict[str, str] | None = None) -> Response:
        url, secret = self.transport.base + path, self.token.secret if self.token else None

        def exchange() -> Response:
            time.sleep(max(0.0, self.last_request + self.spacing - time.monotonic()))
            if fields is None:
                response = self.http.get(url, token=secret, redirect=False)
            else:
                response = self.http.post(url, token=str(secret), fields=fields)
            return Response(response.status, response.data)

        def tick() -> None:
            # A listener may cancel a download, but never the wait for a verdict.
            with contextlib.suppress(Exception) if fields else contextlib.nullcontext():
                self.listener.progress(activity)

        tick()
        try:
            response = while_ticking(exchange, tick)
        finally:
            self.last_request = time.monotonic()
        # Replies are shown and cached, so one that repeats the token must lose it here.
        data = response.data
        if secret and len(secret) >= SHORTEST_TOKEN:
            data = data.replace(secret.encode(), b"<token>")
        return Response(response.status, data)

    def dead_token(self, status: int) -> DeadToken:
        source = self.token.source if self.token else "nowhere"
        doubt = ", or the site is in trouble" if status >= 500 else ""
        return DeadToken(
            f"The site refused the token from {source}.\n"
            f"It has probably expired{doubt} (HTTP {status}).\n{HOW_TO_GET}"
        )

    def get(self, path: str, activity: str) -> bytes:
        status, data = self.request(path, activity)
        if status == 404:
            raise NotUnlocked(f"The site has no {path} yet. Try again when it has unlocked.")
        if self.token and (status in REDIRECTS or status in (400, 401, 403, 500)):
            raise self.dead_token(status)
        if status != 200:
            raise AocError(f"The site answered {path} with HTTP {status}. Try again later.")
        return data

    def input(self, day: Day) -> bytes:
        data = self.get(day_path(day) + "/input", f"downloading the input of {day}")
        if b"[Log In]" in data or data.lstrip().startswith(b"Puzzle inputs differ by user"):
            raise self.dead_token(200)
        if re.match(rb"(?i)\s*<(!doctype|html)", data) or not is_input(data):
            raise AocError(f"What the site sent for {day} is not an input. Try again later.")
        return data

    def page(self, day: Day) -> Page:
        data = self.get(day_path(day), f"reading the page of {day}")
        page = read_page(data.decode("utf-8", "replace"))
        if self.token and page.logged_out:
            raise self.dead_token(200)
        if not page.articles:
            raise AocError(f"The site's page for {day} holds no puzzle. Try again later.")
        return page

    def post_answer(self, day: Day, part: int, answer: str) -> Reply:
        fields = {"level": str(part), "answer": answer}
        try:
            status, data = self.request(day_path(day) + "/answer", f"sending {answer}", fields)
        except LostReply as error:
            return Reply("unknown", str(error).removesuffix(" Try again later."))
        reply = read_reply(article_text(data) or f"The site gave no verdict (HTTP {status}).")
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
        match = re.search(rb"ownerproof-([0-9]+)-", self.get("/settings", "trying the token"))
        if match is None:
            raise self.dead_token(200)
        return match[1].decode()

    def leaderboard(self, year: int, board: int) -> str:
        try:
            path = f"/{year}/leaderboard/private/view/{board}.json"
            data = self.get(path, "downloading the leaderboard")
            if b"[Log In]" in data and not data.lstrip().startswith(b"{"):
                raise self.dead_token(200)
        except (DeadToken, NotUnlocked):
            raise AocError(
                f"The site gives no access to leaderboard {board} of {year}.\n"
                "Check the id and that you have joined it. `aoc doctor` tells whether the token "
                f"from {self.token and self.token.source} is alive."
            ) from None
        return data.decode("utf-8", "replace")


def while_ticking(exchange: Callable[[], Response], tick: Callable[[], None]) -> Response:
    """Make the exchange in a thread, so that a slow site does not look like a frozen command."""
    outcome: Future[Response] = Future()

    def work() -> None:
        try:
            outcome.set_result(exchange())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    deadline = time.monotonic() + LONGEST_REQUEST_SECONDS
    while not wait([outcome], timeout=0.1).done:
        if time.monotonic() > deadline:
            raise LostReply("The site did not answer in time. Try again later.")
        tick()
    return outcome.result()


def is_input(data: bytes) -> bool:
    try:
        as_input(data, "")
    except AocError:
        return False
    return True


def day_path(day: Day) -> str:
    """The day's address. Asking for it early is refused here, as the site requests."""
    left = day.unlocks_at - time.time()
    if left > 0:
        raise NotUnlocked(
            f"{day} unlocks in {format_wait(left)}. "
            f"`aoc new {day.year} {day.day} --wait` counts down to it."
        )
    return f"/{day.year}/day/{day.day}"
