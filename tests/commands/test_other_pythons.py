"""Solutions in a Python that is newer than the runner's, or in one that is gone."""

import functools
import os
import subprocess
import sys
import venv

import pytest

from harness import WINDOWS

PYTHON = os.environ.get("TEST_PYTHON", sys.executable)  # for the solutions
LAYOUT = '[[layout]]\nsolution = "{year}/day{day}.py"\ninput = "{year}/{day}.in"\n'
TWO_EXCEPTIONS = """
    def part1(text):
        try:
            return int(text)
        except KeyError, ValueError:
            return 7
    print(part1(open("2021/1.in").read()))
"""
LOADED_WHEN_USED = """
    import sys
    {imports}
    def part1(text): return str(["numpy" in sys.modules, "_helper" in sys.modules])
    def part2(text): return _helper.VALUE
"""
LAZY_WAYS = {
    "keyword": ("lazy import numpy, _helper", {}),
    "list": ("__lazy_modules__ = ['numpy', '_helper']; import numpy, _helper", {}),
    "variable": ("import numpy, _helper", {"PYTHON_LAZY_IMPORTS": "all"}),
}


@functools.cache
def minor_version():
    return int(subprocess.check_output([PYTHON, "-c", "import sys; print(sys.version_info[1])"]))


def use_python(folder, minor, settings=""):
    if minor_version() < minor:
        pytest.skip(f"it needs Python 3.{minor}, which TEST_PYTHON may name")
    folder.write("aoc.toml", f"python = '{PYTHON}'\n{settings}")


def test_exceptions_without_brackets_are_not_taken_for_python_2(folder):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/day1.py", TWO_EXCEPTIONS)
    folder.write("2021/1.in", "seven")
    assert "Python 2" not in folder.aoc("run").text

    use_python(folder, 14, LAYOUT)
    assert folder.aoc("run", "--part", 1, "--json").column("answer") == ["7"]


def test_a_lazily_imported_helper_that_submits_is_seen(folder):
    folder.write("aoc.toml", LAYOUT)
    folder.write("2021/day1.py", "lazy from tools import finish\nprint(finish(input()))")
    folder.write("2021/tools.py", "import aocd\ndef finish(answer): aocd.submit(answer)")
    folder.write("2021/1.in", "7")
    assert "may submit" in folder.aoc("run", 2021, 1).text


@pytest.mark.parametrize(("imports", "variables"), LAZY_WAYS.values(), ids=LAZY_WAYS)
def test_a_lazy_import_loads_nothing_until_it_is_used(folder, imports, variables):
    use_python(folder, 15)
    folder.puzzle(LOADED_WHEN_USED.format(imports=imports))
    folder.write("solutions/_helper.py", "VALUE = 5")
    run = folder.aoc("run", "--json", env=variables, launch=True)
    assert run.column("answer") == ["[False, False]", "5"], run


def test_where_all_imports_are_lazy_a_helper_hides_none_of_the_workers(folder):
    use_python(folder, 15)
    folder.puzzle("def part1(text): return 1\ndef part2(text): return 1 // 0")
    for name in ("signal", "json", "traceback", "gc", "atexit"):
        folder.write(f"solutions/{name}.py", "")
    run = folder.aoc("run", "--json", env={"PYTHON_LAZY_IMPORTS": "all"}, launch=True)
    assert run.column("answer") == ["1", None], run
    assert "ZeroDivisionError" in run.rows[1]["error"]


def test_where_all_imports_are_lazy_the_guard_holds(folder, site):
    use_python(folder, 15)
    folder.puzzle("from aocd import data, submit\ndef part1(text): return submit(1) or data")
    run = folder.aoc("run", "--json", env={"PYTHON_LAZY_IMPORTS": "all"}, launch=True)
    assert run.column("answer") == ["1"], run
    assert "sent nothing" in run.err
    assert site.requests == []


@pytest.mark.skipif(sys.version_info < (3, 15), reason="it needs lazy imports in the runner")
def test_where_all_imports_are_lazy_a_download_works(lamps, site):
    run = lamps.aoc("fetch", 2021, 1, env={"PYTHON_LAZY_IMPORTS": "all"}, launch=True)
    assert run.code == 0, run


@pytest.mark.windows
def test_an_environment_whose_python_is_gone_is_named(folder):
    folder.puzzle("def part1(text): return 1")
    environment = folder.root / ".venv"
    venv.create(environment, symlinks=not WINDOWS)
    if WINDOWS:
        folder.write(".venv/pyvenv.cfg", f"home = {folder.scratch / 'gone'}\n")
    else:
        (environment / "bin/python").unlink()
        (environment / "bin/python").symlink_to(folder.scratch / "gone")

    for command in ("run", "doctor"):
        run = folder.aoc(command)
        assert run.code != 0, run
        assert "The Python that .venv was made from is gone. Make that" in run.text

    folder.write("aoc.toml", f"python = '{sys.executable}'")
    assert folder.aoc("run").code == 0
