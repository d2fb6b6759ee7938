"""A revision runs its own code among today's other files, and green means that it was compared."""

import pytest

from harness import ONE_BATCH, constants

SUM = "def part1(text): return sum(map(int, text.split()))\n"
SLOWER_SUM = SUM.replace("text.split()", "sorted(text.split())")
INPUT = "inputs/demo.txt"
TEXT = "10\n20\n30\n"


def commit(repo, source):
    repo.write(".gitignore", "inputs/\ndata/\n")
    repo.puzzle(source, text=TEXT)
    repo.git("add", "-A")
    repo.git("commit", "-m", "Solve it")


def edit(repo, source):
    repo.write("solutions/demo.py", source)


def bench(repo, *words, **options):
    return repo.aoc("bench", "demo", "--against", "HEAD", "--budget", 0.01, *words, **options)


def stress(repo):
    return repo.aoc("stress", "demo", "--against", "HEAD", "--rounds", 4, "--seed", 1)


@pytest.mark.parametrize(
    ("statement", "error"),
    [("import gone", "ModuleNotFoundError: No module named 'gone'"), ("exit(3)", "sys.exit(3)")],
)
def test_a_revision_that_cannot_run_fails_with_its_error(repo, statement, error):
    commit(repo, f"{statement}\n{SUM}")
    edit(repo, SUM)
    run = bench(repo)
    assert run.code == 1, run
    assert error in run.text


@pytest.mark.parametrize("stub", ["", "def part2(text): ...\n"])
def test_a_new_part_or_variant_is_no_failure(repo, stub):
    commit(repo, SUM + stub)
    more = "def part2(text): return 1\ndef other(text): return 60\nVARIANTS = {'part1': [other]}"
    edit(repo, SUM + more)
    run = bench(repo, "--variants")
    assert run.code == 0, run
    assert "that revision has no answer" in run.text


def test_a_new_part_of_a_script_is_no_failure(repo):
    script = "print(sum(map(int, open('inputs/demo.txt'))))\n"
    repo.write("aoc.toml", "[puzzle.demo]\nsolution = 'day.py'\ninput = 'inputs/demo.txt'")
    repo.write("day.py", script)
    repo.write(INPUT, TEXT)
    repo.git("add", "day.py", "aoc.toml")
    repo.git("commit", "-m", "Solve part 1")
    repo.write("day.py", script + "print(77)")
    run = bench(repo)
    assert run.code == 0, run
    assert "that revision has no answer" in run.text


CACHED = """
import os
def part1(text):
    if not os.path.exists("sum.cache"):
        open("sum.cache", "w").write("60")
    return int(open("sum.cache").read())
"""


def test_a_part_with_no_time_fails(folder):
    folder.puzzle(CACHED)
    assert folder.aoc("bench", "--budget", 0.01, env=ONE_BATCH).code == 1


def test_a_revision_with_no_time_fails(repo):
    commit(repo, CACHED)
    edit(repo, SUM)
    assert bench(repo).code == 1


def test_a_revision_does_not_get_todays_cache(repo):
    commit(repo, CACHED.replace('"60"', '"61"'))
    edit(repo, CACHED)
    repo.aoc("run")
    assert "part1 and HEAD disagree" in stress(repo).text


@pytest.mark.posix
def test_both_sides_share_a_helper_beside_the_repo(repo):
    helper = repo.write(repo.root.parent / "shared" / "util.py", SUM.replace("part1", "total"))
    source = (
        "import pathlib, sys\n"
        "sys.path.append(str(pathlib.Path(__file__).resolve().parents[2] / 'shared'))\n"
        "import util\n"
        "def part1(text): return util.total(text)\n"
    )
    commit(repo, source)
    edit(repo, source + "# tidied")
    assert "Parse and solve together" in bench(repo).text
    assert helper.exists()


@pytest.mark.parametrize(
    "loading",
    [
        "exec(open(HELPER).read())",
        "exec(pathlib.Path(HELPER).read_text())",
        "total = runpy.run_path(HELPER)['total']",
        "total = machinery.SourceFileLoader('u', HELPER).load_module().total",
        "sys.path.insert(0, str(pathlib.Path(HELPER).parent)); from u import total",
    ],
)
def test_a_helper_at_an_absolute_path_is_the_revisions(repo, loading):
    helper = repo.write("lib/u.py", "def total(numbers): return sum(numbers)")
    source = (
        "import pathlib, runpy, sys\nfrom importlib import machinery\n"
        f"HELPER = {str(helper)!r}\n{loading}\n"
        "def part1(text): return total(map(int, text.split()))\n"
    )
    commit(repo, source)
    repo.write("lib/u.py", "def total(numbers): return sum(numbers) + 1")
    edit(repo, source + "# tidied")
    assert "part1 and HEAD disagree" in stress(repo).text
    assert "another answer" in bench(repo).text


def test_a_module_may_read_its_input_at_the_top_level(repo):
    shows = f"print(part1(open({INPUT!r}).read()))"
    commit(repo, SUM + shows)
    edit(repo, SLOWER_SUM + shows)
    assert stress(repo).code == 0
    assert "Parse and solve together" in bench(repo).text


@pytest.mark.posix
@pytest.mark.parametrize("name", ["data/table.txt", "untracked.txt", "linked/table.txt"])
def test_a_revision_sees_what_git_does_not_track_and_cannot_damage_it(repo, name):
    commit(repo, f"import os\nos.stat({name!r})\nopen({name!r}, 'a').write('!')\n{SUM}")
    edit(repo, SUM)
    (repo.root / "linked").symlink_to(repo.home)
    repo.write(name, "whole")
    assert "Parse and solve together" in bench(repo).text
    assert repo.read(name) == "whole"


def test_a_huge_untracked_folder_is_named_and_left_out(repo):
    commit(repo, f"open('data/table.txt')\n{SUM}")
    repo.write("data/table.txt", "x" * 5000)
    run = bench(repo, env=constants(workflows__bench__surroundings__MOST_BYTES=4000))
    assert run.code == 1, run
    assert "data is too large" in run.text


@pytest.mark.parametrize("has_run", [False, True])
@pytest.mark.parametrize("compare", [bench, stress])
def test_the_revision_has_the_ignored_folder_that_it_logs_into(repo, compare, has_run):
    logs = "open('data/logs/log.txt', 'w').close()\ndef generate(rng, size): return '1 2'\n"
    commit(repo, logs + SUM)
    (repo.root / "data/logs").mkdir(parents=True)
    if has_run:
        assert repo.aoc("run", "demo").code == 0
    edit(repo, logs + SLOWER_SUM)
    run = compare(repo)
    assert run.code == 0, run


@pytest.mark.parametrize("is_tracked", [False, True])
def test_stress_names_a_helper_that_the_revision_lacks(repo, is_tracked):
    source = "from util import total\ndef part1(text): return total(map(int, text.split()))\n"
    helper = "total = sum\n"
    if is_tracked:
        repo.write("solutions/util.py", helper)
    commit(repo, source)
    repo.write("solutions/util.py", helper)
    edit(repo, source + "# tidied")
    said = " ".join(stress(repo).text.split())
    assert ("Git does not track solutions/util.py" in said) != is_tracked
