"""Where the token and the address come from."""

import pytest

from aocrun.core.errors import AocError
from aocrun.sites import DEFAULT_SITE
from aocrun.sites.advent.calendar import ADDRESS
from aocrun.sites.transport import base_address
from aocrun.workspace.root import Workspace
from aocrun.workspace.users import find_contact, find_token
from stand_in import TOKEN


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
    assert find_token(workspace, DEFAULT_SITE).secret == TOKEN


@pytest.mark.parametrize("value", [f'"{TOKEN}', f"{TOKEN} {TOKEN}", f"{TOKEN}é"], ids=range(3))
def test_a_malformed_token_is_refused_without_showing_it(folder, workspace, value):
    folder.write(".env", f"AOC_SESSION={value}\n")
    with pytest.raises(AocError, match=r"\.env") as caught:
        find_token(workspace, DEFAULT_SITE)
    assert TOKEN[:8] not in str(caught.value)


def test_the_environment_wins_over_env_which_wins_over_the_library(folder, workspace, monkeypatch):
    (folder.home / "token").write_text("aa\n")
    folder.write(".env", "AOC_SESSION=\n")
    assert find_token(workspace, DEFAULT_SITE).secret == "aa"
    folder.write(".env", "AOC_SESSION=bb\n")
    assert find_token(workspace, DEFAULT_SITE).secret == "bb"
    monkeypatch.setenv("AOC_SESSION", "cc")
    assert find_token(workspace, DEFAULT_SITE).secret == "cc"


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
        base_address(ADDRESS)


def test_env_gives_the_token_and_the_contact_but_not_the_address(folder, workspace):
    folder.write(".env", f"AOC_URL=http://127.0.0.1:1\nAOC_SESSION={TOKEN}\nAOC_CONTACT=me")
    assert (
        find_token(workspace, DEFAULT_SITE)
        and find_contact(workspace)
        and base_address(ADDRESS) == ADDRESS
    )
