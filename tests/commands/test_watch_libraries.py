"""`aoc watch` follows the solution's Python and its libraries."""

import time
import venv

import pytest

from harness import needs_posix
from terminal import Session


def make_environment(folder):
    """Make `.venv`, and return its folder of libraries."""
    needs_posix()
    folder.puzzle("import kit\ndef part1(text): return kit.N")
    venv.create(folder.root / ".venv", symlinks=True)
    [libraries] = folder.root.glob(".venv/lib/*/site-packages")
    return libraries


@pytest.mark.parametrize(("source", "shown"), [("N = 1001", "1001"), ("N = (", "SyntaxError")])
def test_an_edit_of_an_installed_library_brings_one_run(folder, source, shown):
    library = make_environment(folder) / "kit.py"
    library.write_text(source)
    time.sleep(0.05)  # files are dated by a coarse clock
    with Session(folder, "watch") as watch:
        watch.expect(f"(?s){shown}.*Watching")
        library.write_text("N = 1000 + 2")
        watch.expect("(?s)1002.*Watching")
        time.sleep(0.8)
        watch.type("x\n")
        watch.expect("none to drop")
        assert watch.text.count("libraries have changed") == 1


def test_a_library_that_is_installed_by_its_path_is_found(folder):
    libraries = make_environment(folder)
    library = folder.write(".elsewhere/kit.py", "N = 1002")
    with Session(folder, "watch") as watch:
        watch.expect("(?s)No module named.*Watching")
        (libraries / "kit.pth").write_text(str(library.parent))
        watch.expect("1002")


def test_a_new_environment_is_used_at_once(folder):
    needs_posix()
    is_own = "sys.prefix == os.path.abspath('.venv')"
    folder.puzzle(f"import os, sys\ndef part1(text): return 1001 + ({is_own})")
    with Session(folder, "watch") as watch:
        watch.expect("(?s)1001.*Watching")
        venv.create(folder.root / ".venv", symlinks=True)
        watch.expect("1002")
