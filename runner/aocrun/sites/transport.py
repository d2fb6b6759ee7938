"""The connection pool that advent-of-code-data sends our requests through."""

import ipaddress
import logging
import os
import re
import ssl
import time
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3

from aocrun import __version__
from aocrun.core.errors import AocError
from aocrun.files.text import LARGEST_FILE

if TYPE_CHECKING:
    from aocd.utils import HttpClient

SITE = "https://adventofcode.com"
TIMEOUT = urllib3.Timeout(connect=10, read=15)
LONGEST_BODY_SECONDS = 20


class Unreachable(AocError):
    """No connection was made, so the site has seen nothing."""


class LostReply(AocError):
    """The request may have arrived, but no whole reply came."""


class Response(NamedTuple):
    status: int
    data: bytes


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


def base_address() -> str:
    address = os.environ.get("AOC_URL", "").strip().rstrip("/")
    if address and not is_loopback(address):
        raise AocError(
            "AOC_URL must be a loopback address, such as http://127.0.0.1:8000, "
            "since your token is sent there. Correct it or unset it."
        )
    return address or SITE


def is_loopback(address: str) -> bool:
    try:
        url = urllib3.util.parse_url(address)  # the parser that will make the connection
        host = (url.host or "").strip("[]")
        local = host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
    return local and url.scheme in ("http", "https") and url.auth is None


def user_agent(contact: str | None) -> str:
    agent = f"aocrun/{__version__}" + (f" ({' '.join(contact.split())})" if contact else "")
    return "".join(char if " " <= char <= "~" else "?" for char in agent)


def make_pool(base: str) -> urllib3.PoolManager:
    proxies = getproxies()
    proxy = proxies.get("https") or proxies.get("http")
    if not proxy or base != SITE or proxy_bypass(str(urlsplit(base).hostname)):
        return urllib3.PoolManager()
    try:
        url = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
        headers = urllib3.make_headers(proxy_basic_auth=url.auth and unquote(url.auth))
        return urllib3.ProxyManager(url.url, proxy_headers=headers)
    except ValueError:
        raise Unreachable("https_proxy must be an http:// or https:// address.") from None


class Transport:
    """Stands in for the library's pool, adding time limits and removing redirects and retries."""

    def __init__(self, contact: str | None) -> None:
        self.base = base_address()
        self.headers = {"User-Agent": user_agent(contact)}

    def request(self, method: str, url: str, **options: Any) -> Response:
        options.update(redirect=False, retries=False, timeout=TIMEOUT, preload_content=False)
        try:
            # A new connection each time: a POST lost on a stale one would look like a lost reply.
            with make_pool(self.base) as pool:
                response = pool.request(method, url, **options)
                with response:
                    return Response(response.status, read_body(response))
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise self.failure(error) from None

    def failure(self, error: Exception) -> AocError:
        # A ProxyError alone proves nothing: urllib3 also raises it when a reply is dropped.
        cause = error.original_error if isinstance(error, urllib3.exceptions.ProxyError) else error
        if isinstance(cause, urllib3.exceptions.ConnectTimeoutError):  # or refused, or no such name
            return Unreachable(
                f"Cannot connect to {self.base}. Check your network or proxy, and try again."
            )
        if refusal := re.match(r"Tunnel connection failed: ([0-9]+)", str(cause)):
            return Unreachable(
                f"The proxy would not connect to {self.base} (HTTP {refusal[1]}). "
                "Check https_proxy and its login, and try again."
            )
        if any(isinstance(each, ssl.SSLCertVerificationError) for each in cause.args):
            return Unreachable(
                f"The certificate of {self.base} is not trusted here. "
                "Check your clock, your proxy and Python's certificates."
            )
        if isinstance(cause, urllib3.exceptions.TimeoutError | TimeoutError):
            return LostReply(f"{self.base} did not answer in time. Try again later.")
        return LostReply(
            f"The reply from {self.base} broke off ({type(cause).__name__}). Try again later."
        )

    request_encode_body = request


def read_body(response: urllib3.BaseHTTPResponse) -> bytes:
    deadline = time.monotonic() + LONGEST_BODY_SECONDS
    body = bytearray()
    while chunk := response.read1(1 << 16):
        body += chunk
        if time.monotonic() > deadline or len(body) > LARGEST_FILE:
            raise TimeoutError
    return bytes(body)
