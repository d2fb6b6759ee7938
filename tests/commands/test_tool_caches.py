"""Git ignores a tool's cache as a whole, unless it is known to hold no secret."""

import pytest

from repos import DAY, INPUT, real, taken

BINARY = f"\0\0\0{real(1)}\0"
UNFINISHED = "aoc doctor"
BUILD = """
import pathlib
pathlib.Path("target").mkdir(exist_ok=True)
pathlib.Path("target/CACHEDIR.TAG").write_text("")
pathlib.Path("target/program").write_bytes(bytes(8) + pathlib.Path("inputs/01.txt").read_bytes())
"""
LAYOUT = """
[[layout]]
solution = "{year}/{day:02}.xy"
input = "inputs/{day:02}.txt"
build = "python make.py"
command = "python {solution}"
"""


@pytest.fixture
def used(native, site):
    native.write(INPUT, real(1))
    native.aoc("run", DAY)
    return native


def fill(repo, name):
    """Write more files than one command reads."""
    for number in range(600):
        repo.write(f"{name}/{number}.d", "a few words")


def test_one_holder_hides_the_whole_cache(used):
    used.write("rust/main.rs", "fn main() {}")
    used.write("rust/target/CACHEDIR.TAG", "")
    used.write("rust/target/wasm/CACHEDIR.TAG", "")
    used.write("rust/target/wasm/day01", BINARY)
    assert "a tool's cache" in used.aoc("list").text
    used.write("rust/target/release/day01", BINARY)
    assert taken(used) == ["rust/main.rs"]
    assert "a tool's cache" not in used.aoc("list").text


def test_a_builds_holder_hides_the_whole_cache(native, site):
    native.write("aoc.toml", LAYOUT)
    native.write("make.py", BUILD)
    native.write("2022/01.xy", "print('Part 1:', len(open(0).read()))")
    native.write("inputs/01.txt", real(1))
    run = native.aoc("run", 2022, 1)
    assert (native.root / "target/program").exists(), run
    assert not [name for name in taken(native) if name.startswith("target/")]


def test_a_cache_that_is_too_large_to_search(used):
    used.write("target/CACHEDIR.TAG", "")
    fill(used, "target")
    used.write("target/debug/deps/day01", BINARY)
    run = used.aoc("list")
    assert taken(used) == []
    assert "a tool's cache" in run.text and UNFINISHED not in run.text
    assert "a tool's cache" not in used.aoc("list").text


def test_a_harmless_cache_is_left_alone(used):
    used.write("target/CACHEDIR.TAG", "")
    used.aoc("list")
    assert taken(used) == ["target/CACHEDIR.TAG"]


def test_the_workspace_itself_is_no_cache(used):
    used.write("CACHEDIR.TAG", "")
    used.write("day01", BINARY)
    used.aoc("list")
    assert taken(used) == ["CACHEDIR.TAG"]


@pytest.mark.parametrize("has_found_one", [True, False])
def test_an_unfinished_search_says_so_after_a_find(used, has_found_one):
    fill(used, "build/objects")
    used.write("build/objects/deep/day01", BINARY)
    if has_found_one:
        used.write("build/day01", BINARY)
    assert (UNFINISHED in used.aoc("list").text) == has_found_one
    assert "build/objects/0.d" in taken(used)
    assert "build/objects/deep/day01" in used.aoc("doctor").text


@pytest.mark.parametrize("cache", ["__pycache__/_workspace/7-1/day", "solutions/__pycache__"])
def test_numbas_compiled_code_hides_its_cache(used, cache):
    """It has the values of the globals inside, in a form that no search could find."""
    used.write(".gitignore", "")
    used.write(f"{cache}/main.total-3.py311.1.nbc", "\0\1\2")
    used.write(f"{cache}/main.total-3.py311.nbi", "\0\1\2")
    assert "a tool's cache" in used.aoc("list").text
    assert taken(used) == []
