"""The stand-in behind TLS and behind a proxy, as the real site is reached."""

import base64
import contextlib
import select
import socket
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme

from harness import constants
from stand_in import TOKEN, Site


class Tunnel(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        proxy = self.server
        proxy.logins.append(self.headers.get("Proxy-Authorization"))
        self.send_response(proxy.status)
        self.end_headers()
        if proxy.status != 200:
            return
        with socket.create_connection(proxy.target) as far, contextlib.suppress(OSError):
            other = {far: self.connection, self.connection: far}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                proxy.carried += data
                other[ready].sendall(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(folder):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    trusted = folder.home / "authority.pem"
    authority.cert_pem.write_to_path(trusted)
    site = Site().start(tls)
    site.tls, site.authority = tls, authority
    folder.env |= {"AOC_URL": site.url, "AOC_SESSION": TOKEN, "SSL_CERT_FILE": str(trusted)}
    yield site
    site.stop()


@pytest.fixture
def proxy(folder, site):
    with ThreadingHTTPServer(("127.0.0.1", 0), Tunnel) as proxy:
        proxy.target, proxy.status = site.server.server_address, 200
        proxy.logins, proxy.carried = [], b""
        folder.env["https_proxy"] = f"http://me:p%40ss@127.0.0.1:{proxy.server_port}"
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        yield proxy
        proxy.shutdown()


def submit(folder):
    """Only the site's own address goes through a proxy, so the stand-in must be taken for that."""
    address = constants(sites__advent__calendar__ADDRESS=folder.env["AOC_URL"])
    return folder.aoc("submit", env=address)


def test_a_star_is_earned_over_tls(lamps, site):
    assert lamps.aoc("submit", launch=True).code == 0 and site.posts == [("1", "60")]


@pytest.mark.parametrize("flaw", ["unknown issuer", "another name"])
def test_a_bad_certificate_gets_no_answer_and_costs_no_guess(lamps, site, flaw):
    if flaw == "unknown issuer":
        certificate = trustme.CA().issue_cert("127.0.0.1")
    else:
        certificate = site.authority.issue_cert("example.invalid")
    site.faults["/day/1"] = lambda: certificate.configure_cert(site.tls)
    run = lamps.aoc("submit")
    assert run.code == 2 and "is not trusted" in run.text and site.posts == [], run
    site.authority.issue_cert("127.0.0.1").configure_cert(site.tls)
    assert lamps.aoc("submit").code == 0


def test_a_dropped_handshake_costs_no_guess(lamps, site):
    def drop(*_):
        site.tls.sni_callback = None
        return ssl.ALERT_DESCRIPTION_INTERNAL_ERROR

    site.faults["/day/1"] = lambda: setattr(site.tls, "sni_callback", drop)
    run = lamps.aoc("submit")
    assert run.code == 2 and "Cannot connect" in run.text and site.posts == [], run
    assert lamps.aoc("submit").code == 0


def test_a_proxy_gets_its_login_and_never_sees_the_token(lamps, site, proxy):
    assert submit(lamps).code == 0 and site.posts == [("1", "60")]
    assert proxy.logins == [f"Basic {base64.b64encode(b'me:p@ss').decode()}"] * len(site.requests)
    assert proxy.carried and TOKEN.encode() not in proxy.carried


def test_a_proxys_refusal_is_named_and_costs_no_guess(lamps, site, proxy):
    site.faults["/day/1"] = lambda: setattr(proxy, "status", 407)
    run = submit(lamps)
    assert run.code == 2 and "407" in run.text and "https_proxy" in run.text, run
    assert "p%40ss" not in run.text and site.posts == []
    proxy.status = 200
    assert submit(lamps).code == 0


def test_a_reply_dropped_behind_a_proxy_may_have_arrived(lamps, site, proxy):
    site.faults["/answer"] = "drop"
    assert "may have arrived" in submit(lamps).text
    assert "sent before" in submit(lamps).text and len(site.posts) == 1
