"""A correct program is not held up by what its build tool does, and an outdated one is."""

import re
import shutil
import sys

import pytest

from harness import constants
from terminal import Session

ALL_SLOW = constants(workflows__submit__proof__QUICK_SECONDS=0, runs__snapshot__LISTING_SECONDS=0)
INPUT = "10\n20\n30\n"
LAYOUT = '[[layout]]\nsolution = "{year}/{day:02}.xy"\ncommand = "python {solution}"\n'
# As cargo does, it writes a lock file and a program once, and its notes whenever it likes.
BUILD = """
import pathlib, time
if not pathlib.Path("deps.lock").exists():
    pathlib.Path("deps.lock").write_text("locked")
    pathlib.Path("target/release/01").write_bytes(bytes(8))
pathlib.Path("target/release/01.d").write_text(str(time.time_ns()))
"""


def suggested_layout(folder, *options):
    run = folder.aoc("init", "--yes", *options)
    return "\n".join(["[[layout]]", *re.findall(r"^  (\w+ = .*)", run.out, re.MULTILINE)])


@pytest.mark.parametrize("speed", [{}, ALL_SLOW], ids=["quick", "slow"])
@pytest.mark.parametrize(("mark", "posts"), [("CACHEDIR.TAG", 1), ("notes.txt", 0)])
def test_a_change_in_a_tools_cache_is_not_the_users(folder, site, speed, mark, posts):
    folder.write("aoc.toml", LAYOUT + 'build = "python build.py"')
    folder.write("build.py", BUILD)
    folder.write(f"target/{mark}", "")
    folder.write("target/release/01.d", "")
    folder.write("2021/01.xy", "print('Part 1:', sum(map(int, open(0))))")
    folder.write("inputs/aoc2021_day01.txt", INPUT)
    run = folder.aoc("submit", "--yes", env=speed)
    assert len(site.posts) == posts, run


def test_init_finds_no_solution_in_a_tools_cache(folder):
    folder.write("target/CACHEDIR.TAG", "")
    folder.write("target/2021/day01.py", "print(len(open('input.txt').read()))")
    assert "target/" not in folder.aoc("init", "--yes").text


@pytest.mark.posix
@pytest.mark.parametrize(
    ("path", "name"),
    [("src/bin/day{}.rs", "{stem}"), ("src/bin/day{}/main.rs", "day{day:02}")],
)
def test_the_suggested_cargo_build_makes_only_the_days_program(folder, path, name):
    folder.write("Cargo.toml", "")
    for day in ("01", "02"):
        folder.write(path.format(day), "fn main() {}")
    layout = suggested_layout(folder)
    assert f' --bin {name}"' in layout
    assert f'target/release/{name} {{input}}"' in layout


@pytest.mark.parametrize(("path", "is_used"), [("day01.c", True), ("2019/day01.c", False)])
def test_the_suggested_layout_takes_the_given_year(folder, path, is_used):
    folder.write(path, "int main() {}")
    text = folder.aoc("init", "--yes", "--year", 2020).text
    assert ("year = 2020" in text) == is_used
    assert ("has no effect" in text) != is_used


@pytest.mark.posix
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize(
    ("include", "header", "other", "is_outdated"),
    [
        ('"util.h"', "lib/util.h", "lib/my_util.h", True),
        ('"aoc/util.h"', "lib/aoc/util.h", "old/util.h", True),
        ('"util.h"', "lib/util.h", "target/util.h", True),
        ('"util.h"', "lib/util.h", "old/util.h", True),
        ("<util.h>", "include/util.h", "old/util.h", True),
        ("<string.h>", "old/string.h", "old/util.h", False),
    ],
)
def test_a_header_on_the_include_path(folder, include, header, other, is_outdated):
    keys = 'solution = "{year}/{day:02}.c"\nbuild = "true"\ncommand = "./main"'
    folder.write("aoc.toml", f"[[layout]]\n{keys}")
    main = 'int main() { puts("Part 1: 60"); }'
    folder.write("2021/01.c", f"#include <stdio.h>\n#include {include}\n{main}")
    folder.write("inputs/aoc2021_day01.txt", INPUT)
    folder.write("target/CACHEDIR.TAG", "")
    folder.write(other, "")
    folder.write(header, "")
    folder.shell("cc -Ilib -Iinclude -o main 2021/01.c")
    folder.shell("touch -t 202001010000 2021/01.c main")
    run = folder.aoc("run")
    assert run.code == int(is_outdated), run
    assert (f"main is older than {header}" in run.text) == is_outdated


@pytest.fixture(params=["", "guessed = true"], ids=["confirmed", "unconfirmed"])
def own_path(folder, site, request):
    """Give a day with an example, whose program opens the real input by its absolute path."""
    folder.write("aoc.toml", LAYOUT)
    path = str(folder.root / "inputs/aoc2021_day01.txt")
    folder.write("2021/01.xy", f"print('Part 1:', sum(map(int, open({path!r}))))")
    folder.write("2021/01.toml", f'[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\n{request.param}')
    folder.write("inputs/aoc2021_day01.txt", INPUT)
    return folder


def test_an_unread_example_is_no_pass(own_path):
    assert own_path.aoc("check").code == 1


def test_an_unread_example_names_both_ways_out(own_path, site):
    run = own_path.aoc("submit", "--yes")
    assert "Read standard input, or the {input}" in run.text
    assert "--no-examples`" in run.text
    assert "misread" not in run.text
    assert site.posts == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who opens a file")
def test_a_star_rules_on_no_unread_example(own_path, site):
    run = own_path.aoc("submit", "--yes", "--no-examples")
    assert site.posts == [("1", "60")]
    assert "The accepted code fails" not in run.text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who opens a file")
def test_watch_shows_and_offers_the_real_answer_past_an_unread_example(own_path, site):
    with Session(own_path, "watch", 2021, 1) as watch:
        watch.expect(r"(?s)real input +part 1 +60.*Watching")
        watch.type("s")
        watch.expect(r"Send 60 for part 1\?")


@pytest.mark.parametrize(
    ("ending", "line", "advice"),
    [
        ("js", 'command = "node {solution} {input}"', None),
        ("pl", 'command = "perl {solution} {input}"', None),
        ("java", 'command = "java {solution} {input}"', None),
        ("ts", 'command = "INTERPRETER {solution} {input}"', "Replace INTERPRETER with"),
        ("kt", 'build = "COMPILER {solution}"', "Replace COMPILER and PROGRAM with"),
    ],
)
def test_a_suggested_command_is_whole_or_says_what_to_replace(folder, ending, line, advice):
    for day in ("01", "02"):
        folder.write(f"2021/day{day}/main.{ending}", "print(7)")
    text = folder.aoc("init", "--yes").text
    assert line in text
    assert advice in text if advice else "Replace" not in text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who opens a file")
@pytest.mark.parametrize("given", [[], ["--yes"], ["--no-examples"]], ids=str)
def test_a_refusal_names_all_the_options_that_it_takes(own_path, site, given):
    command = own_path.aoc("submit", *given).text.split("`")[-2]
    own_path.aoc(*command.split()[1:])
    assert site.posts == [("1", "60")]
