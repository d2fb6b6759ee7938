"""An unconfirmed example that fails, at the moment of sending."""

import tomllib

from stand_in import PART_ONE, PART_TWO
from terminal import Session

SOURCE, EXAMPLES = "solutions/aoc2021_day01.py", "solutions/aoc2021_day01.toml"
NONSENSE = '[[example]]\ninput = "50\\n-7"\npart1 = 1\npart2 = 2\nguessed = true'
BOTH = "On example 1 your code gave 43, but the page says 1."


def examples(folder):
    return tomllib.loads(folder.read(EXAMPLES))["example"]


def test_a_terminal_is_asked_first(lamps, site):
    lamps.write(EXAMPLES, NONSENSE)
    for reply, code, posts in [("", 1, 0), ("y", 0, 1)]:
        with Session(lamps, "submit") as submit:
            assert BOTH in submit.expect(r"Send 60 for part 1\? \[y/N\]")
            submit.type(f"{reply}\n")
            assert (submit.exit_code(), len(site.posts)) == (code, posts)


def test_s_asks_and_x_drops_it_for_the_open_part(lamps, site):
    lamps.write(EXAMPLES, NONSENSE)
    with Session(lamps, "watch") as watch:
        watch.expect("x drops")
        watch.type("s\n")
        watch.expect(r"\[y/N\]")
        watch.type("n\n")
        watch.expect("(?s)Not sent.*x drops")
        watch.type("x\n")
        watch.expect("(?s)Dropped example 1 for part 1.*s submits")
        watch.type("s\n")
        watch.expect("correct")
    assert "part1" not in examples(lamps)[0]


def test_watch_shows_it_with_the_pages_parameter_and_the_star_writes_that(folder, site):
    story = "<p>In 64 hours it is dark. In 1 hours it is not.</p><p>The lighthouse"
    site.articles = (PART_ONE.replace("<p>The lighthouse", story), PART_TWO)
    folder.aoc("init")
    folder.aoc("new", 2021, 1)
    folder.write(EXAMPLES, '# mine\n[[example]]\ninput = "8"\npart1 = 9\nguessed = true')
    source = "def part1(text, hours=64):\n    return 60 if hours == 64 else {}\n"
    folder.write(SOURCE, source.format(10))
    with Session(folder, "watch") as watch:
        watch.expect("(?s)With the page's `hours = 1` it gives 10.*x drops")
        folder.write(SOURCE, source.format(9))
        watch.expect("(?s)It passes with hours = 1.*s submits")
        watch.type("s\n")
        watch.expect("The star confirms 1 example")
    assert examples(folder)[0] == {"input": "8", "part1": 9, "params": {"hours": 1}}
    assert "# mine" in folder.read(EXAMPLES)
