"""A helper that is named like a standard module is imported just where `python FILE` takes it."""

import json
import sys

import pytest

# The worker has loaded the first ones for itself. No helper can hide `time` or `stat`.
NAMES = ["select", "types", "json", "math", "struct", "keyword", "queue", "random", "time", "stat"]
ASK = f"""
def whose():
    return "-".join(name for name in {NAMES} if hasattr(__import__(name), "MINE")) or "neither"
"""
NATIVE = ASK + "def part1(text): return whose()\nif __name__ == '__main__': print(whose())"
SCRIPT = ASK + "input()\nprint('Part 1:', 'x' + whose())"


def write_helpers(folder, pattern):
    for name in NAMES:
        folder.write(pattern.format(name), "MINE = True")


def plain_answer(folder, path):
    run = folder.aoc("-S", path, command=[sys.executable], stdin="1\n")
    assert run.code == 0, run
    return run.out.split()[-1]


@pytest.mark.parametrize("helper", ["{}.py", "{}/__init__.py", "{}/inner.py"])
@pytest.mark.parametrize("warm", [True, False])
@pytest.mark.parametrize("source", [NATIVE, SCRIPT], ids=["native", "adopted"])
def test_a_helper_beside_the_solution(folder, source, warm, helper):
    place = "solutions" if source == NATIVE else "code"
    rule = "" if source == NATIVE else '[puzzle.demo]\nsolution = "code/demo.py"'
    folder.write("aoc.toml", f"warm = {json.dumps(warm)}\n{rule}")
    folder.write(f"{place}/demo.py", source)
    folder.write("inputs/demo.txt", "1")
    write_helpers(folder, f"{place}/{helper}")
    run = folder.aoc("run", "demo", "--part", 1, "--json")
    assert run.column("answer") == [plain_answer(folder, f"{place}/demo.py")], run


def test_a_package_has_its_own_modules_also_after_the_worker_has_imported(folder):
    folder.write("solutions/json/__init__.py", "")
    folder.write("solutions/json/decoder.py", "WIDTH = 7")
    folder.puzzle("""
        from json.decoder import WIDTH
        def part1(text, *, n=1):
            import json.decoder
            return json.decoder.WIDTH // n
    """)
    assert folder.aoc("run", "demo", "--param", "n=1", "--json").column("answer") == ["7"]
    assert "ZeroDivisionError" in folder.aoc("run", "demo", "--param", "n=0").text


@pytest.mark.parametrize("helper", ["math.py", "math/__init__.py"])
def test_a_namesake_in_the_root_hides_nothing_that_is_loaded(folder, helper):
    folder.write(helper, "")
    folder.puzzle("import math\ndef part1(text): return math.isqrt(49)")
    assert folder.aoc("run", "demo", "--json").column("answer") == ["7"]


def test_a_helper_beside_a_script_that_the_solution_starts(folder):
    folder.write("tools/ask.py", NATIVE)
    write_helpers(folder, "tools/{}/__init__.py")
    folder.puzzle("""
        import subprocess, sys
        def part1(text): return subprocess.check_output([sys.executable, "tools/ask.py"], text=True)
    """)
    [answer] = folder.aoc("run", "demo", "--json").column("answer")
    assert answer.strip() == plain_answer(folder, "tools/ask.py")


def test_a_helper_on_the_pythonpath_of_an_adopted_file(folder):
    rule = '[puzzle.demo]\nsolution = "code/demo.py"\nenv.PYTHONPATH = "{}"'
    folder.write("aoc.toml", rule.format((folder.root / "lib").as_posix()))
    folder.write("lib/select.py", "WIDTH = 7")
    folder.write("code/demo.py", "import select\ninput()\nprint('Part 1:', select.WIDTH)")
    folder.write("inputs/demo.txt", "1")
    assert folder.aoc("run", "demo", "--part", 1, "--json").column("answer") == ["7"]
