"""Makes every site's HTTP requests: within time limits, and with no redirect or retry."""

import contextlib
import ipaddress
import os
import re
import ssl
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, NamedTuple

import urllib3

from aocrun import __version__
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.files.secrets import SHORTEST_TOKEN
from aocrun.files.text import LARGEST_FILE
from aocrun.sites.interface import LostReply, Token, Unreachable
from aocrun.sites.pools import NotConnected, make_pool

CONNECT_SECONDS = 10
READ_SECONDS = 15
LONGEST_BODY_SECONDS = 20
LONGEST_REQUEST_SECONDS = 45  # also bounds what has no limit of its own, such as a name's look-up


class Response(NamedTuple):
    status: int
    data: bytes


def base_address(usual: str) -> str:
    """Return the site's usual address, or that of a stand-in if AOC_URL names one."""
    address = os.environ.get("AOC_URL", "").strip().rstrip("/")
    if address and not is_loopback(address):
        raise AocError(
            "AOC_URL must be a loopback address, such as http://127.0.0.1:8000, "
            "since your token is sent there. Correct it or unset it."
        )
    return address or usual


def is_loopback(address: str) -> bool:
    try:
        url = urllib3.util.parse_url(address)  # the parser that will make the connection
        host = (url.host or "").strip("[]")
        local = host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
    return local and url.scheme in ("http", "https") and url.auth is None


class Transport:
    """Makes the requests to one address.

    It has the methods of urllib3's pool, so that it can stand in for a library's.
    """

    def __init__(
        self, address: str, token: Token | None, contact: str | None, listener: Listener
    ) -> None:
        self.base = base_address(address)
        self.may_use_proxy = self.base == address  # a stand-in is on this machine
        self.token = token
        self.listener = listener
        self.headers = {"User-Agent": user_agent(contact)}
        self.spacing = 0.0  # least seconds between requests
        self.last_request = float("-inf")

    def ask(self, path: str, activity: str, posted: object = None) -> Response:
        """Make a GET request, or POST something as JSON, while `activity` is shown."""
        method = "POST" if posted else "GET"
        url = self.base + path
        exchange = partial(self.request, method, url, headers=self.headers, json=posted)
        return self.perform(exchange, activity, posts=bool(posted))

    def perform(self, exchange: Callable[[], Response], activity: str, *, posts: bool) -> Response:
        """Make the exchange in its turn, and return its response with the token taken out.

        It runs in a thread, so that progress shows meanwhile, and so that it can be given up.
        """
        outcome: Future[Response] = Future()

        def work() -> None:
            time.sleep(max(0.0, self.last_request + self.spacing - time.monotonic()))
            try:
                outcome.set_result(exchange())
            except Exception as error:
                outcome.set_exception(error)

        def show_progress() -> None:
            if not posts:  # the wait for a verdict is never given up
                self.listener.check_cancelled()
            with contextlib.suppress(OSError):  # nor for a screen that has gone
                self.listener.progress(activity)

        show_progress()
        threading.Thread(target=work, daemon=True).start()
        deadline = time.monotonic() + LONGEST_REQUEST_SECONDS
        try:
            while not wait([outcome], timeout=0.1).done:
                if time.monotonic() > deadline:
                    raise LostReply("The site did not answer in time.")
                show_progress()
        finally:
            self.last_request = time.monotonic()
        status, data = outcome.result()
        # Replies are shown and cached, so one that repeats the token must lose it here.
        if self.token and len(self.token.secret) >= SHORTEST_TOKEN:
            data = data.replace(self.token.secret.encode(), b"<token>")
        return Response(status, data)

    def request(self, method: str, url: str, **options: Any) -> Response:
        timeout = urllib3.Timeout(connect=CONNECT_SECONDS, read=READ_SECONDS)
        options.update(redirect=False, retries=False, timeout=timeout, preload_content=False)
        try:
            # Connect anew each time: a POST on a stale connection would look like a lost reply.
            pool = make_pool(self.base, may_use_proxy=self.may_use_proxy)
            with pool, pool.request(method, url, **options) as response:
                return Response(response.status, read_body(response))
        except NotConnected as error:
            raise self.unreachable(error.__cause__) from None
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise self.lost(error) from None

    request_encode_body = request  # advent-of-code-data posts by this name

    def unreachable(self, cause: BaseException | None) -> Unreachable:
        if refusal := re.match(r"Tunnel connection failed: ([0-9]+)", str(cause)):
            return Unreachable(
                f"The proxy would not connect to {self.base} (HTTP {refusal[1]}). "
                "Check https_proxy and its login, and try again."
            )
        if isinstance(cause, ssl.SSLCertVerificationError):
            return Unreachable(
                f"The certificate of {self.base} is not trusted here. "
                "Check your clock, your proxy and the system's certificates."
            )
        return Unreachable(
            f"Cannot connect to {self.base}. Check your network or proxy, and try again."
        )

    def lost(self, error: Exception) -> LostReply:
        cause = error.original_error if isinstance(error, urllib3.exceptions.ProxyError) else error
        if isinstance(cause, urllib3.exceptions.TimeoutError | TimeoutError):
            return LostReply(f"{self.base} did not answer in time.")
        return LostReply(f"The reply from {self.base} broke off ({type(cause).__name__}).")


def user_agent(contact: str | None) -> str:
    agent = f"aocrun/{__version__}"
    if contact:
        agent += f" ({' '.join(contact.split())})"
    return re.sub("[^ -~]", "?", agent)  # a header holds only printable ASCII


def read_body(response: urllib3.BaseHTTPResponse) -> bytes:
    """Return the body, or time out on one that trickles or never ends."""
    deadline = time.monotonic() + LONGEST_BODY_SECONDS
    body = bytearray()
    while chunk := response.read1(1 << 16):
        body += chunk
        if time.monotonic() > deadline or len(body) > LARGEST_FILE:
            raise TimeoutError
    return bytes(body)
