"""Only a plain run on the real input leaves anything that a later run could read."""

import pytest

from terminal import Session

EXAMPLE = '[[example]]\ninput = "2 3"\npart1 = 5\npart2 = 6'
HEAD = """
import json, math, os, pathlib, time
CACHE = pathlib.Path("cache.json")
def parse(text): return [int(word) for word in text.split()]
def cached(value):
    if not CACHE.exists(): CACHE.write_text(json.dumps(value))
    return json.loads(CACHE.read_text())
def generate(rng, size): return " ".join(str(rng.randrange(1, 9)) for _ in range(size + 2))
"""
HANDS_OVER = """
def part1(numbers):
    CACHE.exists()
    CACHE.write_text(json.dumps(numbers))
    return sum(numbers)
def part2(numbers): return math.prod(json.loads(CACHE.read_text()))
"""


def solve(folder, source):
    folder.puzzle(HEAD + source, text="10 20 30", examples=EXAMPLE)
    folder.write("small.txt", "1 2")


@pytest.mark.parametrize("command", ["why", "run --param steps=2", "run --input small.txt"])
def test_no_cache_stays(folder, command):
    solve(folder, "def part1(numbers, *, steps=1): return cached(sum(numbers) * steps)")
    assert folder.aoc(*command.split(), "--part", 1).code == 0
    assert not (folder.root / "cache.json").exists()


def test_no_round_reads_the_cache_of_another(folder):
    source = """
def part1(numbers): return cached(sum(numbers))
def plain(numbers): return sum(numbers)
VARIANTS = {"part1": [plain]}
"""
    solve(folder, source)
    run = folder.aoc("stress", "--rounds", 10, "--seed", 1)
    assert run.code == 0, run
    assert not (folder.root / "cache.json").exists()


def test_each_round_hands_its_own_file_to_part_2_and_the_real_one_stays(folder):
    variants = """
def total(numbers): return sum(numbers)
def product(numbers): return math.prod(numbers)
VARIANTS = {"part1": [total], "part2": [product]}
"""
    solve(folder, HANDS_OVER + variants)
    folder.aoc("run")
    run = folder.aoc("stress", "--rounds", 10, "--seed", 1)
    assert run.code == 0, run
    assert folder.read("cache.json") == "[10, 20, 30]"


def test_a_given_input_hands_its_file_to_part_2_without_doubt(folder):
    solve(folder, HANDS_OVER)
    folder.aoc("run")
    run = folder.aoc("run", "--input", "small.txt", "--json")
    assert run.column("answer") == ["3", "2"]
    assert not run.rows[1]["warnings"]
    assert folder.read("cache.json") == "[10, 20, 30]"


def test_why_gives_an_example_its_own_file(folder):
    solve(folder, HANDS_OVER)
    folder.aoc("run")
    run = folder.aoc("why", "--part", 2)
    assert run.code == 0, run
    assert "It fails" not in run.text


def test_an_output_of_other_parameters_stays_and_is_doubted(folder):
    source = """
def part1(numbers, *, steps=1):
    CACHE.write_text(str(steps))
    return steps
def part2(numbers, *, steps=1): return 7 * int(CACHE.read_text())
"""
    solve(folder, source)
    folder.aoc("run", "--part", 1, "--param", "steps=2")
    assert folder.read("cache.json") == "2"
    assert "other parameters" in str(folder.aoc("run", "--part", 2, "--json").rows[0]["warnings"])


def test_a_file_that_another_command_has_yet_to_put_back_is_doubted(folder):
    source = """
def part1(numbers):
    total = cached(sum(numbers))
    if len(numbers) == 2:
        print("is", "cached", flush=True)
        time.sleep(60)
    return total
"""
    solve(folder, source)
    with Session(folder, "run", "--example", "--part", "1") as example:
        example.expect("is cached")
        row = folder.aoc("run", "--part", 1, "--json").rows[0]
    assert "another aoc command" in str(row["warnings"])


@pytest.mark.parametrize("is_edited", [False, True])
def test_an_edit_during_an_example_is_named(folder, is_edited):
    source = f"""
def part1(numbers):
    print("result", file=open("notes.md", "a"))
    with open("notes.md", "a") as file: print("again", file=file)
    if {is_edited}: os.system("echo my edit>> notes.md")
    return sum(numbers)
"""
    solve(folder, source)
    folder.write("notes.md", "mine\n")
    run = folder.aoc("check", "--part", 1)
    kept = [path.read_text() for path in folder.root.glob(".aoc/replaced/notes-*")]
    assert kept == ["mine\nresult\nagain\nmy edit\n"] * is_edited
    assert ("If that was your edit" in " ".join(run.text.split())) == is_edited
    assert folder.read("notes.md") == "mine\n"


@pytest.mark.parametrize("edit", ["'mine\\nmy edit\\n'", "'my edit\\nmine\\n'"])
@pytest.mark.parametrize("command", ["check", "stress --rounds 2"])
def test_an_edit_while_a_run_has_the_file_open_outlives_later_runs(folder, edit, command):
    source = f"""
import subprocess, sys
EDITOR = [sys.executable, "-I", "-c", {f"open('notes.md', 'w').write({edit})"!r}]
def part1(numbers):
    with open("notes.md", "a") as file:
        if os.environ.get("EDITS"): subprocess.run(EDITOR)
        print("result", file=file)
    return sum(numbers)
VARIANTS = {{"part1": [lambda numbers: sum(numbers)]}}
"""
    solve(folder, source)
    folder.write("notes.md", "mine\n")
    folder.aoc(*command.split(), "--part", 1, env={"EDITS": "1"})
    folder.aoc(*command.split(), "--part", 1)
    kept = [path.read_text() for path in folder.root.glob(".aoc/**/notes*")]
    assert any("my edit" in text for text in kept)


def test_runs_that_add_the_same_line_are_kept_once_and_without_the_rest(folder):
    solve(folder, 'def part1(numbers): return print("ran", file=open("log.txt", "a")) or 5')
    for lines in ["old\n", "old\nolder\n"]:
        folder.write("log.txt", lines)
        folder.aoc("check", "--part", 1)
    assert [path.read_text() for path in folder.root.glob(".aoc/undone/*")] == ["ran\n"]


def test_what_is_saved_at_the_prompt_and_put_back_is_named_and_kept(folder):
    solve(folder, "def part1(numbers): return sum(numbers)")
    folder.write("notes.md", "mine\n")
    for idea in ["first", "second"]:
        typed = f"notes = open('notes.md').read(); open('notes.md', 'w').write('{idea}')"
        run = folder.aoc("repl", "--example", stdin=typed)
        assert "notes.md is now as it was before the prompt" in " ".join(run.text.split())
    kept = [path.read_text() for path in sorted(folder.root.glob(".aoc/replaced/notes-*"))]
    assert kept == ["first", "second"]
