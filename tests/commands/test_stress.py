"""`aoc stress`."""

import re
import shlex
import signal
import tomllib

import pytest

from harness import wait_until

SUMS = """
    def parse(text): return [int(word) for word in text.split()]
    def part1(numbers):
        {fault}
        return sum(numbers)
    def plain(numbers): return sum(numbers)
    VARIANTS = {{"part1": [plain]}}
"""
GENERATOR = """
    def generate(rng, size):
        return "\\n".join(f"{rng.randrange(100)} {rng.randrange(100)}" for _ in range(size))
"""


def sums(fault, generator=GENERATOR):
    return SUMS.format(fault=fault) + generator


def smallest(run):
    return re.search(r"lines?:\n\n(.*?)\n\npart", run.out, re.DOTALL)[1]


def test_a_finding_is_shrunk_and_its_command_repeats_it(folder):
    folder.puzzle(sums("if len(numbers) > 2 and max(numbers) > 90: return hash('x')"))
    run = folder.aoc("stress")
    assert run.code == 1, run
    assert re.fullmatch(r"\d+ \d+\n\d+ \d+", smallest(run)), run
    assert folder.read(".aoc/stress/demo.min.txt") == smallest(run) + "\n"
    command = shlex.split(re.search("Repeat with: aoc (.*)", run.out)[1])
    assert folder.aoc(*command).out == run.out


@pytest.mark.parametrize(
    ("fault", "summary"),
    [
        ("if 7 in numbers: raise KeyError", "part1 raises KeyError, and plain answers"),
        ("if 7 in numbers: __import__('os')._exit(1)", "part1 crashes"),
        ("while 7 in numbers: pass", "part1 hangs"),
    ],
)
def test_a_crash_or_a_hang_beside_an_answer_is_a_finding(folder, fault, summary):
    folder.puzzle(sums(fault, ""), text="1\n7\n3")
    run = folder.aoc("stress", "--seed", 1, "--timeout", 1)
    assert run.code == 1 and summary in run.out and smallest(run) == "7", run
    folder.assert_no_process_left()


def test_shrinking_keeps_to_the_same_kind_of_failure(folder):
    folder.puzzle(sums("if len(numbers) > 2: return -1\n        numbers[1]", ""), text="1 2 3 4")
    run = folder.aoc("stress", "--seed", 1)
    assert "disagree" in run.out, run
    assert smallest(run) == "2 3 4", run


def test_agreement_passes_and_rejected_inputs_do_not(folder):
    folder.puzzle(sums("pass"))
    run = folder.aoc("stress", "--rounds", 30)
    assert run.code == 0 and "no difference in 30 rounds" in run.out
    folder.puzzle(sums("pass", "    def generate(rng, size): return 'x'"))
    run = folder.aoc("stress", "--rounds", 30)
    assert run.code == 1 and "30 of 30 inputs were rejected" in run.out and "ValueError" in run.out


def test_a_pass_counts_the_distinct_inputs_and_one_is_too_few(folder):
    folder.puzzle(sums("pass", "    def generate(rng, size): return str(size)"))
    run = folder.aoc("stress", "--rounds", 30)
    assert run.code == 0, run
    assert "no difference in 30 rounds on 30 distinct inputs" in run.text
    folder.puzzle(sums("pass", "    def generate(rng, size): return '1 2'"))
    run = folder.aoc("stress", "--rounds", 30)
    assert run.code == 1, run
    assert "30 rounds compared only one distinct input" in run.text


def test_a_part_is_not_compared_with_itself(folder):
    source = """
        def fast(text): return 1
        def slow(text): return 2
        part1 = fast
        VARIANTS = {{"part1": [{}]}}
    """
    folder.puzzle(source.format("fast"))
    run = folder.aoc("stress")
    assert run.code == 2, run
    assert "has no variant to compare with, other than a part itself" in run.text
    folder.puzzle(source.format("fast, slow"))
    assert "part1 and slow disagree" in folder.aoc("stress").text


def test_with_no_variant_the_error_shows_the_lines_to_add(folder):
    folder.puzzle("def part1(text): return 1")
    run = folder.aoc("stress")
    assert run.code == 2 and 'VARIANTS = {"part1": [brute_force]}' in run.err


def test_save_keeps_comments_names_the_variant(folder):
    name = "aoc2021_day01"
    source = sums("if 7 in numbers: return 0", "")
    folder.puzzle(source, name=name, text="1\n7\n3" + "\n2" * 5, examples="# my note\n")
    assert "Saved in" in folder.aoc("stress", "--seed", 1, "--save").out
    saved = folder.read(f"solutions/{name}.toml")
    [example] = tomllib.loads(saved)["example"]
    assert (example["input"], example["part1"]) == ("7\n", 7) and "plain" in example["source"]
    assert saved.startswith("# my note\n") and folder.aoc("check").code == 1


@pytest.mark.posix
def test_ctrl_c_while_shrinking_shows_the_best_so_far(folder):
    # The wait for a smaller input goes by the time that the last one took.
    fault = """if len(numbers) == 1: return numbers[0]
        if len(numbers) == 2: open('shrinking', 'w'); __import__('time').sleep(60)
        if len(numbers) == 3: __import__('time').sleep(0.5)"""
    examples = '[[example]]\ninput = "1 2 3 4 5 6"'
    folder.puzzle(sums(fault + "\n        return 0", ""), examples=examples)
    process = folder.start("stress", "--rounds", 1, "--timeout", 60)
    wait_until((folder.root / "shrinking").exists)
    process.send_signal(signal.SIGINT)
    run = folder.finish(process)
    assert run.code == 130 and "cut short" in run.out and smallest(run) == "1 2 3", run


@pytest.mark.parametrize("puzzle", ["aoc2022_day18", "aoc2023_day02", "topcoder_srm172"])
def test_the_bundled_solutions_agree_with_their_variants(folder, puzzle):
    run = folder.aoc("stress", puzzle, "--seed", 1, "--rounds", 30)
    assert run.code == 0 and "rejected" not in run.out, run


def test_a_hang_is_not_mistaken_for_an_input_that_is_only_slow(folder):
    fault = "while 9 in numbers: pass\n        if 5 in numbers: __import__('time').sleep(0.5)"
    folder.puzzle(sums(fault, ""), text="9\n5")
    assert smallest(folder.aoc("stress", "--seed", 1, "--timeout", 1.5)) == "9"


def test_a_square_stays_one_in_its_alphabet_and_the_original_is_kept(folder):
    folder.puzzle("""
        def part1(text): return min(text.count("9"), 5)
        def plain(text): return text.count("9")
        VARIANTS = {"part1": [plain]}
        def generate(rng, size):
            return "\\n".join("".join(rng.choices("1999", k=2 * size)) for _ in range(2 * size))
    """)
    run = folder.aoc("stress", "--seed", 1)
    assert re.fullmatch(r"[19]{3}\n[19]{3}\n[19]{3}", smallest(run)), run
    original = re.search(r"the input was (.*)\.", run.out)[1]
    assert [len(line) for line in folder.read(original).split()] == [4] * 4


def test_each_part_draws_on_its_own_input(folder):
    folder.puzzle(
        """
        def part1(text): return sum(map(int, text.split()))
        def part2(text): return len(text.split())
        def digits(text): return sum(int(word) for word in text.split() if word.isdigit())
        def words(text): return sum(word.isalpha() for word in text.split())
        VARIANTS = {"part1": [digits], "part2": [words]}
        """,
        text="1\n2",
        examples='[[example]]\ninput = "x"\npart2 = 1\n'
        '[[example]]\ninput = "-1"\npart1 = -1\nslow = true',
    )
    folder.write("inputs/demo.part2.txt", "a\nb")
    run = folder.aoc("stress", "--rounds", 12)
    assert run.code == 0 and "rejected" not in run.out, run


def test_with_no_input_each_set_of_parameters_is_one_round(folder):
    source = """
        def part1(*, n=10): return n * (n - 1) // 2
        def plain(*, n=10): return sum(range(n)) + (n == 3)
        VARIANTS = {"part1": [plain]}
    """
    folder.puzzle(source, text=None, examples="[[example]]\nparams = { n = 4 }\npart1 = 6")
    assert "no difference in 2 rounds" in folder.aoc("stress").out
    folder.write("solutions/demo.toml", "[[example]]\nparams = { n = 3 }\npart1 = 3")
    run = folder.aoc("stress")
    assert run.code == 1 and "{'n': 3}" in run.out and "smallest" not in run.out, run


def test_inputs_that_are_passed_over_are_generated_only_once(folder):
    folder.puzzle("""
        import time
        def generate(rng, size):
            with open("../calls", "a") as calls: calls.write("x")
            return "1" * 300
        def part1(text): return 1
        def plain(text): time.sleep(60)
        VARIANTS = {"part1": [plain]}
    """)
    run = folder.aoc("stress", "--rounds", 30, "--timeout", 0.3)
    assert "30 of 30 inputs were rejected" in run.out, run
    assert len(folder.read("../calls")) == 30


def test_the_command_to_step_through_a_finding_passes_a_table_as_a_table(folder):
    source = """
        def part1(text, costs={}): return costs["a"] + 1
        def plain(text, costs={}): return costs["a"]
        VARIANTS = {"part1": [plain]}
    """
    examples = '[[example]]\ninput = "x"\nparams = { costs = { a = 4 } }\npart1 = 4'
    folder.puzzle(source, text=None, examples=examples)
    _, *words, step = shlex.split(folder.aoc("stress").out.splitlines()[-1])
    assert step == "--step"
    assert folder.aoc(*words, "--json").column("answer") == ["5"]
