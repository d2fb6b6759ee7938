"""HTTP for every site: time limits, proxies, and no redirect or retry."""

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
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection

from aocrun import __version__
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.files.secrets import SHORTEST_TOKEN
from aocrun.files.text import LARGEST_FILE
from aocrun.sites.interface import LostReply, Token, Unreachable

CONNECT_SECONDS, READ_SECONDS = 10, 15
LONGEST_BODY_SECONDS = 20
LONGEST_REQUEST_SECONDS = 45  # also bounds what has no limit of its own, such as a name's look-up


class Response(NamedTuple):
    status: int
    data: bytes


def base_address(usual: str) -> str:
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


class NotConnected(Exception):
    """Its cause came before the first byte of the request was sent."""


class Plain(HTTPConnection):
    def connect(self) -> None:
        try:
            super().connect()
        except Exception as error:
            raise NotConnected from error


class Secure(Plain, HTTPSConnection):
    """Connecting includes the proxy's tunnel and the TLS handshake."""


class PlainPool(urllib3.HTTPConnectionPool):
    ConnectionCls = Plain


class SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = Secure


def make_pool(base: str, proxied: bool) -> urllib3.PoolManager:
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if base.startswith("https") else None
    if context:  # Python's own roots, besides the system's, which python.org's for macOS lacks
        context.load_default_certs()
    proxies = getproxies()
    proxy = proxies.get("https") or proxies.get("http")
    if not proxy or not proxied or proxy_bypass(str(urlsplit(base).hostname)):
        pool = urllib3.PoolManager(ssl_context=context)
    else:
        try:
            url = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
            headers = urllib3.make_headers(proxy_basic_auth=url.auth and unquote(url.auth))
            pool = urllib3.ProxyManager(url.url, proxy_headers=headers, ssl_context=context)
        except ValueError:
            raise Unreachable("https_proxy must be an http:// or https:// address.") from None
    pool.pool_classes_by_scheme = {"http": PlainPool, "https": SecurePool}
    return pool


class Transport:
    """It has the methods of urllib3's pool, so that it can stand in for a library's."""

    def __init__(
        self, address: str, token: Token | None, contact: str | None, listener: Listener
    ) -> None:
        self.base = base_address(address)
        self.proxied = self.base == address
        self.token, self.listener = token, listener
        agent = f"aocrun/{__version__}" + (f" ({' '.join(contact.split())})" if contact else "")
        self.headers = {"User-Agent": re.sub("[^ -~]", "?", agent)}
        self.spacing = 0.0  # least seconds between requests
        self.last_request = float("-inf")

    def ask(self, path: str, activity: str, posted: object = None) -> Response:
        """A GET, or a POST of something as JSON."""
        method, url = "POST" if posted else "GET", self.base + path
        exchange = partial(self.request, method, url, headers=self.headers, json=posted)
        return self.attended(exchange, activity, posts=bool(posted))

    def attended(self, exchange: Callable[[], Response], activity: str, *, posts: bool) -> Response:
        """Make the exchange in its turn, and in a thread, so that progress shows meanwhile."""
        outcome: Future[Response] = Future()

        def work() -> None:
            time.sleep(max(0.0, self.last_request + self.spacing - time.monotonic()))
            try:
                outcome.set_result(exchange())
            except Exception as error:
                outcome.set_exception(error)

        def tick() -> None:
            if not posts:  # the wait for a verdict is never given up
                self.listener.check_cancelled()
            with contextlib.suppress(OSError):  # nor for a screen that has gone
                self.listener.progress(activity)

        tick()
        threading.Thread(target=work, daemon=True).start()
        deadline = time.monotonic() + LONGEST_REQUEST_SECONDS
        try:
            while not wait([outcome], timeout=0.1).done:
                if time.monotonic() > deadline:
                    raise LostReply("The site did not answer in time.")
                tick()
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
            # A new connection each time: a POST lost on a stale one would look like a lost reply.
            pool = make_pool(self.base, self.proxied)
            with pool, pool.request(method, url, **options) as response:
                return Response(response.status, read_body(response))
        except NotConnected as error:
            raise self.unreachable(error.__cause__) from None
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise self.lost(error) from None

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

    request_encode_body = request


def read_body(response: urllib3.BaseHTTPResponse) -> bytes:
    deadline = time.monotonic() + LONGEST_BODY_SECONDS
    body = bytearray()
    while chunk := response.read1(1 << 16):
        body += chunk
        if time.monotonic() > deadline or len(body) > LARGEST_FILE:
            raise TimeoutError
    return bytes(body)
