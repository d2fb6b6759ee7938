"""A pass or an answer is about the input, the example and the parts that were asked for."""

import sys

import pytest

SUM = "def part1(text): return sum(map(int, text.split()))\n"
EXAMPLE = '[[example]]\nname = "larger"\ninput = "1 2"\npart1 = 3\n'
REAL = "10\n20\n30\n"
READ = "open('inputs/demo.txt').read()"
VARIANT = "def slow(text): return part1(text)\nVARIANTS = {'part1': [slow]}\n"
OPENERS = {
    "parse": f"def parse(text): return {READ}\n{SUM}",
    "helper": f"def load(text): return {READ}\ndef part1(text): return len(load(text))\n",
    "top level": f"TEXT = {READ}\ndef part1(text): return len(TEXT)\n",
    "after many files": (
        "for n in range(30): open(f'table{n}.dat', 'w').close()\n"
        f"def parse(text): return {READ}\n{SUM}"
    ),
    "copy": f"def parse(text): return open('input.txt').read()\n{SUM}",
}
ADVICE = "the input's text is the argument of `parse`"


@pytest.mark.parametrize("source", OPENERS.values(), ids=OPENERS)
def test_a_module_that_opens_its_real_input_answers_for_no_other(folder, source):
    folder.puzzle(source, text=REAL)
    folder.write("input.txt", REAL)
    folder.write("other.txt", "7 8")
    assert folder.aoc("run").code == 0
    [row] = folder.aoc("run", "--input", "other.txt", "--json").rows
    assert row["answer"] is None
    assert ADVICE in row["error"]


@pytest.mark.parametrize("words", ["check", "run --user bob", "stress --seed 1 --rounds 20"])
def test_each_command_that_gives_another_text_says_so(folder, words):
    example = '[[example]]\ninput = "60"\npart1 = 60\n'
    folder.puzzle(OPENERS["parse"] + VARIANT, text=REAL, examples=example * 2)
    folder.write("inputs/bob/demo.txt", "7 8")
    run = folder.aoc(*words.split())
    assert run.code == 1, run
    assert ADVICE in run.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_its_own_input_is_no_other_text_however_it_is_saved(folder, encoding):
    source = f"def part1(): return len(open('inputs/demo.txt', encoding='{encoding}').readlines())"
    folder.puzzle(source, text="1\r\n2\r\n".encode(encoding))
    assert folder.aoc("run", "--json").column("answer") == ["2"]


def test_a_script_may_print_its_real_answer_if_its_part_takes_the_argument(folder):
    folder.puzzle(f"{SUM}print(part1({READ}))", text=REAL, examples=EXAMPLE)
    assert folder.aoc("check").code == 0


def test_a_name_that_picks_no_example_is_no_pass_beside_the_real_input(folder):
    folder.puzzle(SUM, text=REAL, examples=EXAMPLE)
    folder.puzzle(SUM, text=REAL, name="other")
    folder.aoc("answer", "demo", "--correct", 60)
    assert folder.aoc("check", "--real", "-k", "larger").code == 0
    run = folder.aoc("check", "--real", "-k", "lagrer")
    assert run.code == 1, run
    assert "passed" not in run.text


@pytest.mark.parametrize(("options", "is_told"), [((), True), (("--part", 1), False)])
def test_stress_names_the_part_that_has_no_variant(folder, options, is_told):
    folder.puzzle(f"{SUM}{VARIANT}def part2(text): return 1 / 0", text=REAL, examples=EXAMPLE)
    run = folder.aoc("stress", "--seed", 1, "--rounds", 8, *options)
    assert run.code == 0, run
    assert ("Part 2 was not run" in run.text) == is_told


def test_another_answer_is_never_faster(folder):
    folder.puzzle("import time\ndef part1(text): return time.sleep(0.01) or 5")
    for words in (["init"], ["add", "."], ["commit", "-m", "First"]):
        folder.git(*words)
    folder.puzzle("def part1(text): return 3")
    run = folder.aoc("bench", "--budget", 0.05, "--against", "HEAD", "--json")
    assert run.code == 1, run
    assert "against" not in run.rows[0]
    assert "another answer" in " ".join(run.rows[0]["warnings"])


@pytest.mark.parametrize("name", ["math", "select", "resource", "time"])
def test_a_helper_named_like_a_module_in_c_is_found_as_by_plain_python(folder, name):
    folder.write(f"solutions/{name}.py", "OWN = 5")
    source = f"import {name}\ndef part1(text): return getattr({name}, 'OWN', 7)\nprint(part1(''))"
    folder.puzzle(source)
    plain = folder.aoc("-S", "solutions/demo.py", command=[sys.executable])
    assert folder.aoc("run", "demo", "--json").column("answer") == [plain.out.strip()]


@pytest.mark.parametrize(("wraps", "code"), [("", 1), ("@functools.wraps(function)", 0)])
def test_a_decorator_that_hides_the_parameters_is_named(folder, wraps, code):
    source = f"""
        import functools
        def timed(function):
            {wraps}
            def inner(*args, **kwargs): return function(*args, **kwargs)
            return inner
        @timed
        def parse(text): return int(text)
        @timed
        def part1(number, factor=1): return factor * number
    """
    folder.puzzle(source, examples='[[example]]\ninput = "3"\nparams = { factor = 2 }\npart1 = 6')
    run = folder.aoc("check")
    assert run.code == code, run
    assert ("A decorator hides what `parse` takes" in run.text) == bool(code)
