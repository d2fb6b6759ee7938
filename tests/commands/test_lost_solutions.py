"""A solution that was renamed does not drop out of `aoc check`."""

import sys

import pytest

PYTEST = (sys.executable, "-m", "pytest")
EXAMPLE = '[[example]]\ninput = "2"\npart1 = 2'
SCRIPT = 'print("Part 1:", sum(map(int, open("input.txt"))))'


@pytest.fixture
def native(folder):
    for day in (1, 2):
        folder.puzzle("def part1(text): return int(text)", name=f"aoc2021_day0{day}", text="7")
        folder.aoc("answer", 2021, day, "--part", 1, "--correct", 7)
    return folder


def test_a_solution_that_left_its_examples_fails_until_it_is_skipped(native):
    native.write("solutions/aoc2021_day02.toml", EXAMPLE)
    native.write("solutions/aoc2021_day02.py", "").unlink()
    run = native.aoc("check", "--real")
    assert run.code == 1
    assert "solutions/aoc2021_day02.py is gone" in run.text
    native.write("aoc.toml", "[puzzle.aoc2021_day02]\nskip = true")
    assert native.aoc("check", "--real").code == 0


def test_a_day_that_was_solved_elsewhere_is_no_failure(native):
    native.write("inputs/aoc2021_day03.txt", "7")
    assert native.aoc("answer", 2021, 3, "--part", 1, "--correct", 7).code == 0
    run = native.aoc("check", "--real")
    assert run.code == 0, run
    assert "answers.toml also knows aoc2021_day03" in run.text


def test_a_solution_that_was_never_committed_fails_once_it_is_gone(native):
    (native.root / "solutions/aoc2021_day02.py").unlink()
    run = native.aoc("check", "--real")
    assert run.code == 1, run
    assert "solutions/aoc2021_day02.py was here" in run.text


@pytest.mark.parametrize("command", ["fetch", "submit"])
def test_the_solution_of_a_star_from_the_site_is_missed_too(folder, site, command):
    folder.puzzle("def part1(text): return int(text)", examples=EXAMPLE)
    solution = folder.write("solutions/aoc2021_day01.py", "def part1(text): return 60")
    if command == "fetch":
        site.solve(2021, 1, 2)
    assert folder.aoc(command, 2021, 1).code == 0
    solution.unlink()
    solution.with_suffix(".toml").unlink(missing_ok=True)
    run = folder.aoc("check", "--real")
    assert run.code == 1, run
    assert "solutions/aoc2021_day01.py was here" in run.text


def test_an_adopted_file_that_was_renamed_in_its_folder_fails(folder):
    for day in (1, 2):
        script = folder.write(f"2021/day0{day}/main.py", SCRIPT)
        folder.write(f"2021/day0{day}/input.txt", "7")
    folder.aoc("init", "--yes")
    for day in (1, 2):
        folder.aoc("answer", 2021, day, "--part", 1, "--correct", 7)
    renamed = script.rename(script.with_name("solve.py"))
    run = folder.aoc("check", "--real")
    assert run.code == 1
    assert "2021/day02/solve.py" in run.text
    renamed.unlink()
    assert folder.aoc("check", "--real").code == 1


@pytest.fixture
def examples(folder):
    for day in (1, 2):
        name = f"aoc2021_day0{day}"
        folder.puzzle("def part1(text): return int(text)", name=name, examples=EXAMPLE)
    return folder


def test_examples_with_no_solution_fail_until_they_are_skipped(examples):
    (examples.root / "solutions/aoc2021_day02.py").unlink()
    for run in (examples.aoc("check"), examples.aoc("--aoc", command=PYTEST)):
        assert run.code == 1, run
        assert "The examples in solutions/aoc2021_day02.toml are unchecked" in run.text
    assert examples.aoc("check", 2021, 1).code == 0
    examples.write("aoc.toml", "[puzzle.aoc2021_day02]\nskip = true")
    assert examples.aoc("check").code == 0


@pytest.mark.parametrize("words", [[], [2021], [2021, 2]])
def test_a_solution_that_moved_without_its_examples_is_told_where_they_go(examples, words):
    old = examples.root / "solutions/aoc2021_day02.py"
    old.replace(examples.write("solutions/2021/day02.py", ""))
    run = examples.aoc("check", *words)
    assert run.code == 1, run
    assert "Move them to solutions/2021/day02.toml" in run.text


def test_other_toml_files_are_no_failure(examples):
    examples.write("solutions/Cargo.toml", '[[example]]\nname = "demo"\npath = "demo.rs"')
    examples.write("solutions/settings.toml", "part1 = 3")
    examples.write("solutions/broken.toml", "[[[")
    examples.write("solutions/_old/aoc2021_day03.toml", EXAMPLE)
    examples.write("solutions/aoc2021_day01 copy.toml", EXAMPLE)
    assert examples.aoc("check").code == 0


def test_an_adopted_files_examples_fail_once_it_is_gone(folder):
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/day{day:02}.py"')
    for day in (1, 2):
        script = folder.write(f"2021/day0{day}.py", 'print("Part 1:", input())')
        folder.write(f"2021/day0{day}.toml", EXAMPLE)
    assert folder.aoc("check").code == 0
    script.unlink()
    run = folder.aoc("check")
    assert run.code == 1, run
    assert "2021/day02.py is gone" in run.text


def rename_with_its_examples(folder):
    folder.write("solutions/day02.toml", EXAMPLE)
    (folder.root / "solutions/aoc2021_day02.py").rename(folder.root / "solutions/day02.py")


def test_a_committed_solution_that_got_another_id_fails(native):
    native.git("init")
    native.git("add", "solutions")
    native.git("commit", "-m", "Solve")
    rename_with_its_examples(native)
    native.git("add", "solutions")
    native.git("commit", "-m", "Rename")
    run = native.aoc("check", "--real")
    assert run.code == 1, run
    assert "solutions/aoc2021_day02.py is in git's history, and is gone" in run.text


def test_without_git_a_solution_that_got_another_id_is_told_the_old_one(native):
    rename_with_its_examples(native)
    assert "solutions/aoc2021_day02.py was here" in native.aoc("check", "--real").text


def test_the_list_names_a_layout_that_its_files_have_left(folder):
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/day{day:02}.py"')
    folder.write("2021/day01.py", SCRIPT)
    folder.aoc("list", "--readme")
    table = folder.read("README.md")
    (folder.root / "2021").rename(folder.root / "old")
    for options in ([], ["--readme"]):
        run = folder.aoc("list", *options)
        assert "No file matches the layout" in run.text and "correct `solution`" in run.text, run
    assert folder.read("README.md") == table


@pytest.fixture
def with_variant(folder):
    layout = '[[layout]]\nyear = 2021\nsolution = "py/day{day}.py"\ninput = "in/{day}.txt"\n'
    folder.write("aoc.toml", layout + layout.replace("py/", "fast/") + 'variant = "fast"\n')
    folder.write("in/1.txt", "7\n")
    folder.write("py/day1.py", SCRIPT)
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 7)
    return folder


def test_a_variants_layout_may_come_before_its_first_file(with_variant):
    run = with_variant.aoc("check", "--real")
    assert run.code == 0, run


@pytest.mark.parametrize("place", ["quick/day1.py", "old/fast/day1.py"])
def test_a_variant_whose_folder_was_moved_fails(with_variant, place):
    with_variant.write(place, SCRIPT)
    run = with_variant.aoc("check", "--real")
    assert run.code == 1, run
    assert "variant fast is unchecked" in run.text and place in run.text


def test_a_variant_that_only_git_remembers_fails(with_variant):
    path = with_variant.write("fast/day1.py", SCRIPT)
    with_variant.git("init")
    with_variant.git("add", "fast")
    with_variant.git("commit", "-m", "Solve")
    path.rename(path.with_name("one.py"))
    for words in ([], [2021, 1]):
        run = with_variant.aoc("check", "--real", *words)
        assert run.code == 1, run
        assert "fast/day1.py is in git's history" in run.text
