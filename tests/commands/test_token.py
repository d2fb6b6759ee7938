"""Where the token never goes."""

import pytest

from aocrun import __version__
from stand_in import OTHER_TOKEN, TOKEN, Site, article


def test_no_token_is_an_error_with_the_way_out(lamps, site):
    run = lamps.aoc("submit", env={"AOC_SESSION": ""})
    assert run.code == 2
    assert "run `aoc login`" in run.err
    assert site.requests == []


def test_requests_name_the_tool_and_the_contact(lamps, site):
    lamps.write(".env", 'AOC_CONTACT="me@example.invalid\\nX: é"')
    assert lamps.aoc("submit").code == 0
    sent = {(each.headers["User-Agent"], each.headers["Cookie"]) for each in site.requests}
    assert sent == {(f"aocrun/{__version__} (me@example.invalid X: ?)", f"session={TOKEN}")}


@pytest.mark.parametrize("source", ["environment", ".env"])
def test_the_token_is_in_no_output_file_or_worker(folder, site, source):
    if source == ".env":
        folder.write(".env", f"AOC_SESSION={folder.env.pop('AOC_SESSION')}")
        folder.env["COOKIE"] = f"session={TOKEN}"
    # Backwards, since the screen would hide the token itself.
    nosy = "import os\ndef part1(text):\n    print('has', str(os.environ)[::-1])\n    return 60"
    folder.puzzle(nosy, name="aoc2021_day01", text=None)
    site.title = TOKEN
    site.board = {"members": {"1": {"name": TOKEN}}}
    site.faults["/answer"] = (200, article(f"Your cookie is {TOKEN}"))
    runs = [folder.aoc(*words) for words in (["submit"], ["read"], ["leaderboard", 1], ["doctor"])]
    del site.inputs[TOKEN]
    runs.append(folder.aoc("fetch", 2021, 2))
    assert [run.code for run in runs] == [2, 0, 0, 0, 2] and "EMOH" in runs[0].out
    assert not [run for run in runs if TOKEN[:12] in run.text + run.text[::-1]]
    files = (path for path in folder.root.parent.rglob("*") if path.is_file())
    assert {path.name for path in files if TOKEN.encode() in path.read_bytes()} <= {".env"}


def test_a_token_that_the_library_has_noted_is_hidden_wherever_its_settings_are(folder):
    folder.write("../home/settings/token2id.json", f'{{"{OTHER_TOKEN}": "github.me.1"}}')
    folder.puzzle(f"def part1(text): return print('it is {OTHER_TOKEN}') or 1")
    run = folder.aoc("run", env={"AOCD_CONFIG_DIR": str(folder.home / "settings")})
    assert "it is <secret>" in run.text


def test_a_refused_address_stops_the_command(lamps, site):
    run = lamps.aoc("fetch", 2021, 1, env={"AOC_URL": site.url.replace("//", "//user@")})
    assert run.code == 2 and "loopback" in run.err and site.requests == []


def test_the_address_is_never_read_from_env(lamps, site):
    decoy = Site().start()
    try:
        lamps.write(".env", f"AOC_URL={decoy.url}\nAOC_SESSION={OTHER_TOKEN}\nAOC_CONTACT=me")
        assert lamps.aoc("fetch", 2021, 1, env={"AOC_SESSION": ""}).code == 0
        assert site.requests and decoy.requests == []
    finally:
        decoy.stop()
