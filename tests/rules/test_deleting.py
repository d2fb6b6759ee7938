"""What shrinking by deletion keeps of an input's form."""

import random
import re

from hypothesis import given
from hypothesis import strategies as st

from aocrun.workflows.stress.deleting import shrink_by_deletion
from aocrun.workflows.stress.forms import InputForm


def shrunk(text, fails, example):
    form = InputForm(text, [example, text])
    return shrink_by_deletion(text, lambda less: form.allows(less) and fails(less), [example, text])


@given(st.lists(st.tuples(st.integers(1, 99), st.integers(1, 99)), min_size=2, max_size=30))
def test_a_record_is_kept_whole(pairs):
    lines = [f"{left},{right}" for left, right in pairs]
    text = "\n".join([*lines, "7,500", *lines])
    assert shrunk(text, lambda text: "500" in text, "1,2\n3,4") == "7,500"


def test_a_list_keeps_its_heading_and_its_least_length():
    text = f"90: 1 2 3\n70:{' 4' * 50} 8\n80: 1 2 3 4"
    smallest = shrunk(text, lambda text: " 8" in text, "5: 1 2 3 4\n6: 1 2 3")
    assert re.fullmatch(r"70:( 4){2,17} 8", smallest)


def test_a_short_line_stays_whole():
    assert shrunk("1 2\n3 4 5 6", lambda text: "6" in text, "1\n2 3\n4") == "3 4 5 6"


def test_numbers_that_may_be_pairs_stay_paired():
    assert shrunk("ids: 1 2 3 4 5 6", lambda text: "4" in text, "ids: 7 8") == "ids: 3 4"


def test_numbered_lines_still_count_up():
    text = "Game 1: a\nGame 2: b\nGame 3: c\nGame 4: d"
    assert shrunk(text, lambda text: "c" in text, "Game 1: x\nGame 2: y") == "Game 1: c"


def test_every_section_stays():
    assert shrunk("1-2\n3-4\n\n5\n6", lambda text: "3" in text, "7-8\n\n9") == "3-4\n\n5"


def test_blocks_of_a_fixed_height_go_whole():
    text = "A: 1\nB: 2\n\nA: 3\nB: 4\n\nA: 5\nB: 6"
    assert shrunk(text, lambda text: "4" in text, "A: 7\nB: 8") == "A: 3\nB: 4"


def test_a_maze_keeps_its_wall_and_its_start():
    maze = "#######\n#.....#\n#..S..#\n#..x..#\n#.....#\n#...x.#\n#######"
    smallest = shrunk(maze, lambda text: "x" in text, "####\n#S.#\n#..#\n####")
    assert re.fullmatch(r"####\n#(S\.#\n#x\.|\.S#\n#\.x)#\n####", smallest)


def test_a_cropped_grid_is_a_piece_of_the_whole():
    grid = "abcde\nfghij\nklmno\npqrst"
    assert shrunk(grid, lambda text: {"g", "n"} <= set(text), "zzz\nzzz") == "ghi\nlmn"


def test_kinds_of_line_that_never_meet_are_kept_apart():
    rng = random.Random(1)
    lines = [f"{word} {rng.randrange(1, 99)}" for word in ["open", "close"] * 40]
    smallest = shrunk("\n".join(lines), lambda text: text.count("open") > 1, "open 1\nclose 1")
    assert re.findall("[a-z]+", smallest) == ["open", "close", "open"]
