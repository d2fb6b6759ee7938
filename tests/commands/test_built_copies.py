"""Git takes no file that a build has written and that holds a real input."""

import pytest

LONG = "".join(f"{number}\n" for number in range(1000, 3000, 7))
SHORT = "10\n20\n30\n"
LAYOUT = """
[[layout]]
year = 2021
solution = "src/{day:02}.xy"
input = "res/{day:02}.txt"
build = "python build.py"
command = "python {solution}"
"""
PROGRAM = "import sys; print('Part 1:', sum(map(int, sys.stdin)))"
PRELUDE = """
import os, shutil
from pathlib import Path
os.makedirs("out", exist_ok=True)
data = Path("res/01.txt").read_bytes()
"""
COMPILE = r'Path("out/main").write_bytes(b"\0code" + data + b"\0more")'
COPY = 'shutil.copy2("res/01.txt", "out")'  # which keeps the file's time


@pytest.fixture
def repo(folder):
    folder.git("init")
    folder.write("aoc.toml", LAYOUT)
    folder.write("src/01.xy", PROGRAM)
    folder.write("res/01.txt", LONG)
    return folder


def run_with_build(repo, build):
    repo.write("build.py", PRELUDE + build)
    return repo.aoc("run", 2021, 1)


def taken(repo, folder="out"):
    return repo.git("ls-files", "--others", "--exclude-standard", folder).splitlines()


@pytest.mark.parametrize("build", [COMPILE, COPY], ids=["compiled", "copied"])
@pytest.mark.parametrize(
    "text", [LONG, SHORT, LONG.replace("\n", "\r\n")], ids=["long", "short", "crlf"]
)
def test_only_the_product_with_the_input_is_ignored(repo, build, text):
    (repo.root / "res/01.txt").write_bytes(text.encode())
    run = run_with_build(repo, build + '\nPath("out/other").write_bytes(bytes(9))')
    assert run.code == 0, run
    assert taken(repo) == ["out/other"]


@pytest.mark.parametrize("name", ["run", "Main.class"])
def test_a_built_program_is_ignored_but_not_a_picture_or_a_lock(repo, name):
    start = b"\x7fELF" if name == "run" else b"\0"
    files = {name: start + bytes(9), "map.png": bytes(9), "deps.lock": b"locked"}
    run_with_build(repo, f"for n, data in {files}.items(): Path('out', n).write_bytes(data)")
    assert taken(repo) == ["out/deps.lock", "out/map.png"]


def test_the_copy_of_another_days_input_is_ignored(repo):
    repo.write("src/02.xy", PROGRAM)
    repo.write("res/02.txt", SHORT)
    run_with_build(repo, 'shutil.copy("res/02.txt", "out")\nPath("out/log").write_text("ok")')
    assert taken(repo) == ["out/log"]


def test_a_build_that_fails_leaves_no_copy_to_git(repo):
    run = run_with_build(repo, COMPILE + "\nraise SystemExit(1)")
    assert "The build failed" in run.text
    assert taken(repo) == []


def test_a_product_that_comes_to_hold_the_input_is_ignored(repo):
    repo.write("out/made.rs", "nothing yet")
    run_with_build(repo, 'Path("out/made.rs").write_bytes(b"INPUT = " + data)')
    assert taken(repo) == []


def test_a_text_that_has_a_short_input_by_chance_is_left_to_git(repo):
    repo.write("res/01.txt", "3\n")
    run_with_build(repo, 'Path("out/lock").write_text("version = 3")')
    assert taken(repo) == ["out/lock"]


def test_a_solution_with_an_input_is_named_and_is_taken_once_that_is_out(repo):
    repo.write("src/01.xy", f'"""{LONG}"""\n{PROGRAM}')
    run = run_with_build(repo, 'print(file=open("src/01.xy", "a"))')
    assert "Take it out of src/01.xy" in run.text
    assert taken(repo, "src") == []
    repo.write("src/01.xy", PROGRAM)
    repo.aoc("run", 2021, 1)
    assert taken(repo, "src") == ["src/01.xy"]
