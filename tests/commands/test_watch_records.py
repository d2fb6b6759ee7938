"""`aoc watch` notices what another command records about the answer on its screen."""

from textwrap import dedent

from harness import LAMPS
from terminal import Session


def test_a_correct_answer_moves_it_on_with_no_new_run_on_the_real_input(lamps, site):
    log = "lamps[0] > 5 and print(2, file=open('runs.log', 'a'))\n    return math"
    lamps.write("solutions/aoc2021_day01.py", dedent(LAMPS).replace("return math", log))
    with Session(lamps, "watch") as watch:
        watch.expect("s submits part 1")
        assert lamps.aoc("answer", 2021, 1, "--part", 1, "--correct", 60).code == 0
        watch.expect("s submits part 2")
    assert lamps.read("runs.log") == "2\n"


def test_a_rejected_answer_is_shown_as_wrong_and_not_sent(lamps, site):
    with Session(lamps, "watch") as watch:
        watch.expect("s submits part 1")
        assert lamps.aoc("answer", 2021, 1, "--part", 1, "--too-low", 60).code == 0
        watch.expect("(?s)too low.*q quits")
        watch.type("s\n")
        watch.expect("Not sent")
    assert site.posts == []
