"""`aoc read`."""

from harness import later
from stand_in import TOKEN
from terminal import Session


def test_the_page_is_rendered_and_then_cached(lamps, site):
    run = lamps.aoc("read")
    assert run.code == 0 and "--- Day 1: Lamp List ---" in run.out
    assert "\n2\n3\n4\n" in run.out and "• No lamp is dark." in run.out and "<" not in run.out
    assert lamps.aoc("read").out == run.out and len(site.requests) == 1


def test_part_2_appears_once_it_is_unlocked_in_the_browser(lamps, site):
    lamps.aoc("read")
    site.solve(2021, 1, 1)
    run = lamps.aoc("read", env=later(90))
    assert "Part Two" in run.out and "Your answer was 60" in run.out
    assert lamps.aoc("run", 2021, 1, "--json").column("status") == ["correct", "unverified"]
    assert len(site.asked("/input")) == 1
    site.requests.clear()
    assert lamps.aoc("read").out == run.out and site.requests == []


def test_the_cache_stands_in_when_the_site_is_down(lamps, site):
    lamps.aoc("read")
    site.stop()
    run = lamps.aoc("read", env=later(90))
    assert run.code == 0 and "Lamp List" in run.out and "as it was last read" in run.err


def test_part_1_needs_no_token_and_no_workspace(folder, site):
    run = folder.aoc("read", 2021, 1, env={"AOC_SESSION": ""})
    assert run.code == 0 and "Lamp List" in run.out and folder.files() == {}
    assert "Cookie" not in site.requests[0].headers


def test_a_logged_out_page_is_not_cached_for_a_dead_token(lamps, site):
    run = lamps.aoc("read", env={"AOC_SESSION": "dead" * 24})
    assert run.code == 2 and "AOC_SESSION in the environment" in run.text
    assert not [name for name in lamps.files() if "pages" in name]


def test_markup_and_escapes_from_the_site_stay_text(lamps, site):
    trick = "[bold]x[/oops] :star: \x1b]0;title\x07 \x9b2J"
    site.articles = (f"<h2>--- Day 1: {trick} ---</h2><p>{trick}</p><pre>{trick}</pre>", "")
    site.answers[TOKEN][1] = trick
    site.solve(2021, 1, 1)
    for command, times in (("read", 4), ("answer", 1)):
        with Session(lamps, command) as terminal:
            assert terminal.exit_code() == 0, terminal.text
            assert terminal.text.count(r"[bold]x[/oops] :star: \x1b]0;title\x07 \x9b2J") == times
            assert b"\x1b]" not in terminal.raw and b"\x07" not in terminal.raw


def test_a_puzzle_with_no_page(folder, site):
    folder.puzzle("def part1(text): ...")
    run = folder.aoc("read")
    assert run.code == 2 and "no page" in run.err and site.requests == []
