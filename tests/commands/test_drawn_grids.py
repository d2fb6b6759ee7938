"""A picture of a grid holds that input, if its cells tell the input's cells."""

import random

import pytest

from aocrun.workspace.quotes import text_holds_an_input
from repos import INPUT, taken

SIDE = 41


def grid(seed, cells="..#"):
    chance = random.Random(seed)
    return ["".join(chance.choices(cells, k=SIDE)) for _ in range(SIDE)]


def maze(seed):
    """Return a grid that shares its posts and rooms with every other maze."""
    doors = grid(seed, ".#")
    return [
        "".join(doors[y][x] if (x + y) % 2 else "#."[x % 2] for x in range(SIDE))
        for y in range(SIDE)
    ]


def text(rows):
    return "".join(f"{row}\n" for row in rows)


def holds(rows, of):
    return text_holds_an_input(text(["step 1", *rows, "done"]).encode(), [text(of)])


DRAWINGS = {
    "path": lambda row: row.replace(".", "O", 2),
    "colours": lambda row: row.replace(".", "\x1b[31mO\x1b[0m", 2),
    "blocks": lambda row: row.replace("#", "█").replace(".", " "),
    "bits": lambda row: row.replace("#", "1").replace(".", "0"),
    "lists": lambda row: str([cell == "#" for cell in row]),
    "floats": lambda row: " ".join(f"{cell == '#':.18e}" for cell in row),
    "distances": lambda row: ",".join("-1" if c == "#" else str(x) for x, c in enumerate(row)),
    "border": lambda row: "|" + row.replace(".", "O", 2) + "|",
}


@pytest.mark.parametrize("draw", DRAWINGS.values(), ids=DRAWINGS)
@pytest.mark.parametrize("make", [grid, maze])
def test_a_drawing_is_told_from_that_of_another_grid(make, draw):
    assert holds(map(draw, make(1)), of=make(1))
    for seed in range(2, 12):
        assert not holds(map(draw, make(seed)), of=make(1))


def test_a_border_may_go_all_round():
    rows = ["-" * SIDE, *grid(1), "-" * SIDE]
    assert holds(map(DRAWINGS["border"], rows), of=grid(1))


def test_a_counter_and_a_few_rows_are_no_drawing():
    counter = [" ".join(str(y * SIDE + x) for x in range(SIDE)) for y in range(SIDE)]
    assert not holds(counter, of=grid(1))
    assert not holds(map(DRAWINGS["bits"], grid(1)[:4]), of=grid(1))


def test_git_does_not_take_a_drawing(native, site):
    native.write(INPUT, text(grid(1)))
    native.write("out.txt", text(map(DRAWINGS["path"], grid(1))))
    native.write("generated.txt", text(grid(2)))
    assert "out.txt" in native.aoc("list").text
    assert taken(native) == ["generated.txt"]
