"""Sets up urllib3 with the system's certificates and the user's proxy.

Its connections tell a failure to connect, when nothing was sent, from any later one.
"""

import ssl
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection

from aocrun.sites.interface import Unreachable


def make_pool(address: str, *, may_use_proxy: bool) -> urllib3.PoolManager:
    context = tls_context() if address.startswith("https") else None
    proxy = proxy_for(address) if may_use_proxy else None
    pool = proxied_pool(proxy, context) if proxy else urllib3.PoolManager(ssl_context=context)
    pool.pool_classes_by_scheme = {"http": PlainPool, "https": SecurePool}
    return pool


def tls_context() -> ssl.SSLContext:
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # Trust Python's own roots too. The system's are needed since python.org's for macOS has none.
    context.load_default_certs()
    return context


def proxy_for(address: str) -> str | None:
    proxies = getproxies()
    proxy = proxies.get("https") or proxies.get("http")
    if not proxy or proxy_bypass(str(urlsplit(address).hostname)):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def proxied_pool(proxy: str, context: ssl.SSLContext | None) -> urllib3.PoolManager:
    try:
        url = urllib3.util.parse_url(proxy)
        login = unquote(url.auth) if url.auth else None
        headers = urllib3.make_headers(proxy_basic_auth=login)
        return urllib3.ProxyManager(url.url, proxy_headers=headers, ssl_context=context)
    except ValueError:
        raise Unreachable("https_proxy must be an http:// or https:// address.") from None


class NotConnected(Exception):
    """Its cause came before the first byte of the request was sent."""


class PlainConnection(HTTPConnection):
    def connect(self) -> None:
        try:
            super().connect()
        except Exception as error:
            raise NotConnected from error


class SecureConnection(PlainConnection, HTTPSConnection):
    """Connecting includes the proxy's tunnel and the TLS handshake."""


class PlainPool(urllib3.HTTPConnectionPool):
    ConnectionCls = PlainConnection


class SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = SecureConnection
