"""`aoc watch` follows the files that a solution lists."""

import time

import pytest

from terminal import Session


@pytest.mark.parametrize("files", ["Path().glob('*/*.dat')", "Path('data').iterdir()"])
def test_a_new_file_that_the_solution_would_list_is_noticed(folder, files):
    folder.write("data/a.dat", "1001")
    total = f"sum(int(path.read_text()) for path in {files})"
    folder.puzzle(f"from pathlib import Path\ndef part1(text): return {total}")
    with Session(folder, "watch") as watch:
        watch.expect("(?s)1001.*Watching")
        time.sleep(0.05)  # files are dated by a coarse clock
        folder.write("data/b.dat", "1")
        watch.expect("1002")
