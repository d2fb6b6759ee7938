"""`aoc stress` passes only if each part was compared, and works on its examples and its input."""

import pytest

REAL = "10\n20\n30"
GENERATOR = 'def generate(rng, size): return "\\n".join(str(rng.randrange(10)) for _ in "ab")'


def solution(part="sum(numbers)", variant="sum(numbers)", more=GENERATOR):
    lines = [
        "def parse(text): return [int(word) for word in text.split()]",
        "def spin():\n    while True: pass",
        "def dive(): return dive()",
        f"def part1(numbers): return {part}",
        f"def brute(numbers): return {variant}",
        'VARIANTS = {"part1": [brute]}',
        more,
    ]
    return "\n".join(lines)


def stress(folder, *options):
    return folder.aoc("stress", "--seed", 1, "--rounds", 20, *options)


def test_the_real_input_is_compared_beside_the_generated_ones(folder):
    folder.puzzle(solution("sum(n for n in numbers if n < 25)"), text=REAL)
    run = stress(folder)
    assert run.code == 1, run
    assert "on your input: part1 and brute disagree" in run.out
    assert folder.read(".aoc/stress/demo.min.txt") == "30\n"


@pytest.mark.parametrize("more", ["", GENERATOR])
def test_a_crash_that_the_variant_shares_is_no_pass(folder, more):
    both = "sum(range(25)[n] for n in numbers)"
    folder.puzzle(solution(both, both, more), text=REAL)
    run = stress(folder)
    assert run.code == 1, run
    assert "part1 raises IndexError at line 5 on your input" in run.text


def test_a_failing_example_is_no_pass(folder):
    folder.puzzle(solution(), text=REAL, examples='[[example]]\ninput = "1 2"\npart1 = 4')
    run = stress(folder)
    assert run.code == 1, run
    assert "part1 fails example" in run.text


@pytest.mark.parametrize(
    ("verdict", "answer", "code"),
    [("--too-low", 60, 1), ("--correct", 61, 1), ("--correct", 60, 0)],
)
def test_what_is_known_of_the_answer_counts(folder, verdict, answer, code):
    folder.puzzle(solution(), text=REAL)
    folder.aoc("answer", "--part", 1, verdict, answer)
    run = stress(folder)
    assert run.code == code, run
    assert ("known to be wrong" in run.text) == bool(code)


@pytest.mark.parametrize("fate", ["spin()", "dive()"])
def test_a_variant_that_cannot_take_the_real_input_is_given_up(folder, fate):
    folder.puzzle(solution(variant=f"{fate} if 30 in numbers else sum(numbers)"), text=REAL)
    run = stress(folder, "--timeout", 1)
    assert run.code == 0, run
    assert "too large for brute" in run.text


def test_a_part_that_hangs_on_the_real_input_is_no_pass(folder):
    both = "spin() if 30 in numbers else sum(numbers)"
    folder.puzzle(solution(both, both), text=REAL)
    run = stress(folder, "--timeout", 1)
    assert run.code == 1, run
    assert "part1 does not finish on your input" in run.text


def test_a_part_that_no_input_feeds_is_no_pass(folder):
    part2 = 'def part2(numbers): return 0\nVARIANTS["part2"] = [brute]'
    folder.puzzle(solution(more=part2), text=None)
    folder.write("inputs/demo.part1.txt", REAL)
    run = stress(folder)
    assert run.code == 1, run
    assert "part2 was compared on no input" in run.text
    assert stress(folder, "--part", 1).code == 0


@pytest.mark.parametrize(("label", "code"), [("Part 1:", 1), ("", 0)])
def test_another_printed_line_passes_an_example_only_in_doubt(folder, label, code):
    script = f"n = int(input())\nprint(n)\nprint({label!r}, n + 1)"
    for name in ("ours", "theirs"):
        folder.write(f"{name}/2021-01.py", script)
    layouts = """
        [[layout]]
        solution = "ours/{year}-{day:02}.py"
        [[layout]]
        solution = "theirs/{year}-{day:02}.py"
        command = "python {solution}"
        variant = "other"
    """
    folder.write("aoc.toml", layouts)
    folder.write("ours/2021-01.toml", '[[example]]\ninput = "4"\npart1 = 4')
    folder.write("inputs/aoc2021_day01.txt", "70")
    run = stress(folder, 2021, 1, "--part", 1)
    assert run.code == code, run
    assert ("part1 fails example" in run.text) == bool(code)
