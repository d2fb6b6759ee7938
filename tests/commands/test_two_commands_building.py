"""Two `aoc` commands at once never run each other's built program."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/{day:02}.xy"\n'
COPY = "python -c 'import shutil, sys; shutil.copyfile(*sys.argv[1:])' {solution} a.out"
SLOW_LAUNCHER = """
import pathlib, runpy, time
pathlib.Path("launched").touch()
time.sleep(1.5)
runpy.run_path("a.out")
"""
WAITS_FOR_DAY_2 = """
#include <stdio.h>
#include <unistd.h>
int main() {
    getchar();
    fclose(fopen("launched", "w"));
    while (access("day-2-ran", F_OK)) usleep(10000);
    puts("Part 1: 100");
}
"""
DAY_2 = """
#include <stdio.h>
int main() { getchar(); fclose(fopen("day-2-ran", "w")); puts("Part 1: 200"); }
"""


def answers_when_day_2_comes_between(folder):
    def run(day):
        return folder.aoc("run", 2021, day, "--part", 1, "--timeout", 20, "--json", launch=True)

    for day in (1, 2):
        folder.write(f"inputs/aoc2021_day0{day}.txt", "1\n")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(run, 1)
        while not (folder.root / "launched").exists() and not first.done():
            time.sleep(0.01)
        second = run(2)
        return [*first.result().column("answer"), *second.column("answer")]


def test_a_build_waits_for_a_program_behind_a_launcher(folder):
    folder.write("aoc.toml", f'{LAYOUT}build = "{COPY}"\ncommand = "python launcher.py"')
    folder.write("launcher.py", SLOW_LAUNCHER)
    for day in (1, 2):
        folder.write(f"2021/0{day}.xy", f"input(); print('Part 1:', {day}00)")
    assert answers_when_day_2_comes_between(folder) == ["100", "200"]


@pytest.mark.posix
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_binary_that_has_started_holds_nobody_up(folder):
    folder.write("aoc.toml", LAYOUT + 'build = "cc -x c {solution}"\ncommand = "./a.out"')
    folder.write("2021/01.xy", WAITS_FOR_DAY_2)
    folder.write("2021/02.xy", DAY_2)
    assert answers_when_day_2_comes_between(folder) == ["100", "200"]


def test_a_damaged_note_of_the_last_build_is_written_anew(folder):
    folder.write("aoc.toml", f'{LAYOUT}build = "{COPY}"\ncommand = "python a.out"')
    folder.write("2021/01.xy", "input(); print('Part 1:', 100)")
    folder.write("inputs/aoc2021_day01.txt", "1\n")
    folder.write(".aoc/last-build.json", "")
    assert folder.aoc("run", "--part", 1, "--json").column("answer") == ["100"]
    assert "build" in folder.read(".aoc/last-build.json")
