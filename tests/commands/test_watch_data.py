"""`aoc watch` follows the files that a solution lists, or keeps as a cache."""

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


CACHING = """
    from pathlib import Path
    def part1(text):
        cache = Path("cache.txt")
        if not cache.exists():
            cache.write_text("1001")
        return int(cache.read_text())
"""


def test_an_edit_of_a_file_that_the_run_wrote_and_then_read_is_noticed(folder):
    folder.puzzle(CACHING)
    with Session(folder, "watch") as watch:
        watch.expect("(?s)1001.*Watching")
        folder.write("cache.txt", "1002")
        watch.expect("1002")
