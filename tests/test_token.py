"""Where the token comes from, and where it never goes."""

import pytest

from aocrun import __version__
from aocrun.core.errors import AocError
from aocrun.sites.transport import SITE, base_address
from aocrun.workspace.credentials import find_contact, find_token
from aocrun.workspace.root import Workspace
from stand_in import OTHER_TOKEN, TOKEN, Site, article


@pytest.fixture
def workspace(folder, monkeypatch):
    """For reading settings in this process, which makes no request."""
    for name in ("AOC_SESSION", "AOC_CONTACT", "AOC_URL", "AOCD_CONFIG_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("AOCD_DIR", str(folder.home))
    return Workspace(folder.root)


@pytest.mark.parametrize(
    "contents",
    [
        f'AOC_SESSION="{TOKEN}"'.encode(),
        f"export AOC_SESSION='{TOKEN}' # mine\n".encode(),
        f"# note\r\nAOC_SESSION = {TOKEN} \r\nX=1\r\n".encode(),
        f"AOC_SESSION={TOKEN}".encode("utf-8-sig"),
        f"AOC_SESSION={TOKEN}\r\n".encode("utf-16"),
        f"# café\nAOC_SESSION=session={TOKEN};".encode("cp1252"),
        f'AOC_SESSION=" session={TOKEN}"'.encode(),
        f'AOC_SESSION=session:"{TOKEN}"'.encode(),
    ],
    ids=range(8),
)
def test_env_files(folder, workspace, contents):
    folder.write(".env", contents)
    assert find_token(workspace).secret == TOKEN


@pytest.mark.parametrize("value", [f'"{TOKEN}', f"{TOKEN} {TOKEN}", f"{TOKEN}é"], ids=range(3))
def test_a_malformed_token_is_refused_without_showing_it(folder, workspace, value):
    folder.write(".env", f"AOC_SESSION={value}\n")
    with pytest.raises(AocError, match=r"\.env") as caught:
        find_token(workspace)
    assert TOKEN[:8] not in str(caught.value)


def test_the_environment_wins_over_env_which_wins_over_the_library(folder, workspace, monkeypatch):
    (folder.home / "token").write_text("aa\n")
    folder.write(".env", "AOC_SESSION=\n")
    assert find_token(workspace).secret == "aa"
    folder.write(".env", "AOC_SESSION=bb\n")
    assert find_token(workspace).secret == "bb"
    monkeypatch.setenv("AOC_SESSION", "cc")
    assert find_token(workspace).secret == "cc"


def test_no_token_is_an_error_with_the_way_out(lamps, site):
    run = lamps.aoc("submit", env={"AOC_SESSION": ""})
    assert run.code == 2 and "AOC_SESSION in .env" in run.err and site.requests == []


def test_requests_name_the_tool_and_the_contact(lamps, site):
    lamps.write(".env", 'AOC_CONTACT="me@example.invalid\\nX: é"')
    assert lamps.aoc("submit").code == 0
    sent = {(each.headers["User-Agent"], each.headers["Cookie"]) for each in site.requests}
    assert sent == {(f"aocrun/{__version__} (me@example.invalid X: ?)", f"session={TOKEN}")}


@pytest.mark.parametrize("source", ["environment", ".env"])
def test_the_token_is_in_no_output_file_or_worker(folder, site, source):
    if source == ".env":
        folder.write(".env", f"AOC_SESSION={folder.env.pop('AOC_SESSION')}")
    nosy = "import os\ndef part1(text):\n    print('has', dict(os.environ))\n    return 60"
    folder.puzzle(nosy, name="aoc2021_day01", text=None)
    site.title = TOKEN
    site.board = {"members": {"1": {"name": TOKEN}}}
    site.faults["/answer"] = (200, article(f"Your cookie is {TOKEN}"))
    runs = [folder.aoc(*words) for words in (["submit"], ["read"], ["leaderboard", 1], ["doctor"])]
    del site.inputs[TOKEN]
    runs.append(folder.aoc("fetch", 2021, 2))
    assert [run.code for run in runs] == [2, 0, 0, 0, 2] and "has {" in runs[0].out
    assert not [run for run in runs if TOKEN[:12] in run.text]
    files = (path for path in folder.root.parent.rglob("*") if path.is_file())
    assert {path.name for path in files if TOKEN.encode() in path.read_bytes()} <= {".env"}


@pytest.mark.parametrize(
    "address",
    [
        "http://example.invalid",
        "http://127.0.0.1.example.invalid",
        "http://127.0.0.1@example.invalid",
        "http://example.invalid\\@127.0.0.1",
        "http://example.invalid#@127.0.0.1",
        "http://192.0.2.1",
        "127.0.0.1:8000",
        "http://[",
    ],
)
def test_only_a_loopback_address_is_accepted(monkeypatch, address):
    monkeypatch.setenv("AOC_URL", address)
    with pytest.raises(AocError, match="loopback"):
        base_address()


def test_a_refused_address_stops_the_command(lamps, site):
    run = lamps.aoc("fetch", 2021, 1, env={"AOC_URL": site.url.replace("//", "//user@")})
    assert run.code == 2 and "loopback" in run.err and site.requests == []


def test_the_address_is_never_read_from_env(lamps, site, workspace):
    decoy = Site().start()
    try:
        lamps.write(".env", f"AOC_URL={decoy.url}\nAOC_SESSION={OTHER_TOKEN}\nAOC_CONTACT=me")
        assert lamps.aoc("fetch", 2021, 1, env={"AOC_SESSION": ""}).code == 0
        assert site.requests and decoy.requests == []
        assert find_token(workspace) and find_contact(workspace) and base_address() == SITE
    finally:
        decoy.stop()
