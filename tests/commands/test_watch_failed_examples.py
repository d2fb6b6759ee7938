"""In `aoc watch`, a failed example keeps the answer back until a file changes or it passes."""

import pytest

from terminal import Session

SOURCE = "solutions/aoc2021_day01.py"
WRONG = """
    import os, time
    def part1(text):
        while text.startswith("2") and os.path.exists(GATE):
            time.sleep(0.02)
        return sum(map(int, text.split())) + 9
"""


@pytest.fixture
def gate(lamps, tmp_path):
    """The path of a file that holds the example up, for as long as it is there."""
    path = tmp_path / "gate"
    lamps.write(SOURCE, WRONG.replace("GATE", repr(str(path))))
    return path


def test_a_run_that_is_cut_short_does_not_forget_it(lamps, site, gate):
    with Session(lamps, "watch") as watch:
        watch.expect("i runs the real input")
        gate.touch()
        watch.type("r\n")
        watch.expect("or i to run the real input now")
        watch.type("i\n")
        watch.expect(r"(?s)1 +69 .*q quits")
        watch.type("s\n")
        watch.expect("Not sent: an example fails")
    assert site.posts == []


def test_leaving_the_examples_out_again_does_not_forget_it(lamps, site, gate):
    with Session(lamps, "watch", "--no-examples") as watch:
        watch.expect(r"(?s)1 +69 .*q quits")
        watch.type("e\n")
        watch.expect(r"(?s)three lamps.*q quits")
        watch.type("e\n")
        watch.expect(r"(?s)1 +69 .*q quits")
        watch.type("s\n")
        watch.expect("Not sent: an example fails")
    assert site.posts == []


def test_the_keys_on_offer_lack_s(lamps, site, gate):
    with Session(lamps, "watch") as watch:
        watch.expect(r"(?s)i runs the real input.*q quits")
        watch.type("i\n")
        assert "s submits" not in watch.expect(r"(?s)1 +69 .*q quits")
