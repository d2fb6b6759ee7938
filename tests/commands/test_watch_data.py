"""`aoc watch` follows the files that a solution lists, looks for, or keeps as a cache."""

import re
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


MARK = "Path(__file__).with_suffix('.quick')"


def runs_so_far(watch):
    time.sleep(0.6)
    watch.type("x\n")
    watch.expect("none to drop")
    return len(re.findall("── \\d\\d:", watch.text))


@pytest.mark.parametrize(
    "look",
    [
        f"{MARK}.exists()",
        f"os.path.lexists({MARK})",
        f"os.access({MARK}, os.R_OK)",
        f"{MARK}.name in os.listdir(Path(__file__).parent)",
    ],
)
def test_a_file_that_is_only_looked_for_under_a_computed_name_is_followed(folder, look):
    folder.puzzle(f"import os\nfrom pathlib import Path\ndef part1(text): return 1001 + ({look})")
    with Session(folder, "watch") as watch:
        watch.expect("(?s)1001.*Watching")
        mark = folder.write("solutions/demo.quick", "")
        watch.expect("(?s)1002.*Watching")
        mark.unlink()
        watch.expect("(?s)1001.*Watching")
        assert runs_so_far(watch) == 3


def test_a_file_that_goes_after_the_running_part_has_looked_brings_another_run(folder):
    mark = folder.write("solutions/demo.quick", "")
    folder.puzzle(f"""
        import time
        from pathlib import Path
        def part1(text):
            is_quick = {MARK}.exists()
            print("has looked")
            while not Path("go").exists():
                time.sleep(0.01)
            return 1001 + is_quick
    """)
    with Session(folder, "watch") as watch:
        watch.expect("has looked")
        mark.unlink()
        folder.write("go", "")
        watch.expect("1001")


def test_what_the_part_makes_or_removes_after_a_look_brings_no_run(folder):
    folder.write("old.dat", "")
    folder.puzzle("""
        import os
        def part1(text):
            os.listdir()
            if not os.path.isdir("frames"):
                os.mkdir("frames")
            if os.path.exists("old.dat"):
                os.remove("old.dat")
            return 1001
    """)
    with Session(folder, "watch") as watch:
        watch.expect("(?s)1001.*Watching")
        assert runs_so_far(watch) == 1
