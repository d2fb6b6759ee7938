"""A repo that is kept for years: two machines, CI, and a published table."""

import re
import shutil
import sys
import tarfile
import tomllib
from xml.etree import ElementTree

import pytest

from harness import LAMPS, ONE_BATCH, REPO, Folder
from manual import blocks_of

SAVE = ("bench", "--budget", 0.01, "--save")
SVG = "{http://www.w3.org/2000/svg}"


def commit(folder):
    folder.git("add", "--all")
    folder.git("commit", "--message", "More")


def clone_of(folder, name):
    base = folder.scratch / name
    base.mkdir()
    clone = Folder(base, folder.forker)
    clone.env |= {key: value for key, value in folder.env.items() if key.startswith("AOC_")}
    clone.git("clone", folder.root, ".")
    return clone


@pytest.fixture
def repo(lamps, site):
    lamps.git("init")
    assert lamps.aoc("submit").code == 0
    commit(lamps)
    return lamps


def test_two_clones_solve_neighbouring_days_and_lose_nothing(repo):
    def solve(folder, day):
        folder.puzzle(LAMPS, name=f"aoc2021_day{day:02}", text=None)
        assert folder.aoc("submit", 2021, day).code == 0
        assert folder.aoc(*SAVE, 2021, day, "--part", 1, env=ONE_BATCH).code == 0
        commit(folder)

    solve(repo, 5)
    laptop = clone_of(repo, "laptop")
    solve(repo, 3)
    solve(laptop, 2)
    laptop.git("config", "merge.conflictStyle", "diff3")
    laptop.git("fetch")
    with pytest.raises(AssertionError, match="CONFLICT"):
        laptop.git("merge", "FETCH_HEAD")
    assert all("<<<<<<<" in laptop.read(name) for name in ("answers.toml", "timings.toml"))
    listed = laptop.aoc("list", "--json").json
    assert listed["years"][0]["days"][:5] == [1, 1, 1, 0, 1]
    assert [len(each["timings"]) for each in listed["puzzles"]] == [0, 1, 1, 1]
    solve(laptop, 4)
    days = [f"aoc2021_day{day:02}" for day in range(1, 6)]
    assert list(tomllib.loads(laptop.read("answers.toml"))) == ["format", *days]
    assert list(tomllib.loads(laptop.read("timings.toml"))) == ["format", *days[1:]]


def run_workflow(ci):
    """Run the manual's steps that follow the install, and return their exit codes."""
    [workflow, _] = [
        body for kind, _, body in blocks_of(REPO / "docs/archive.md") if kind == "yaml"
    ]
    codes = []
    for line, settings in re.findall(r"- run: (?!pip)(.*)\n((?: {8}.*\n)*)", workflow):
        variables = {} if "AOC_SESSION" in settings else {"AOC_SESSION": ""}
        if line.startswith("aoc "):
            codes.append(ci.aoc(*line.split()[1:], env=variables).code)
        else:
            codes.append(ci.shell(f"({line})").code)
    return codes


@pytest.mark.skipif(sys.platform != "linux", reason="the workflow runs on Linux, with GNU tar")
def test_the_documented_workflow_downloads_once_and_keeps_a_committed_input(repo, site):
    site.solve(2021, 1, 2)
    repo.aoc("fetch", 2021, 1)
    repo.puzzle("def part1(text): return text", text="old")
    repo.git("add", "--force", "inputs/demo.txt")
    commit(repo)
    first = clone_of(repo, "first")
    assert not (first.root / "inputs/aoc2021_day01.txt").exists()
    assert run_workflow(first) == [0, 0, 0, 0]
    with tarfile.open(first.home / "inputs.tar") as cache:
        assert cache.getnames() == ["inputs/.gitignore", "inputs/aoc2021_day01.txt"]

    repo.write("inputs/demo.txt", "new")
    repo.write("solutions/aoc2021_day01.py", LAMPS.replace("sum(lamps)", "min(9, sum(lamps))"))
    commit(repo)
    second = clone_of(repo, "second")
    shutil.copy(first.home / "inputs.tar", second.home)
    asked = len(site.requests)
    assert run_workflow(second) == [0, 0, 0, 1]
    assert len(site.requests) == asked
    assert second.read("inputs/demo.txt") == "new"


def test_inputs_in_a_private_submodule(repo, site):
    private = clone_of(repo, "private")
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", private.root, "private")
    repo.write("aoc.toml", "inputs = './private\\inputs/'")
    rules = repo.read(".git/info/exclude")
    assert repo.aoc("fetch", 2021, 1).code == repo.aoc("check", "--real").code == 0
    assert repo.read("private/inputs/aoc2021_day01.txt")
    assert repo.read(".git/info/exclude") == rules
    commit(repo)
    ci = clone_of(repo, "ci")
    for words in ("check --real", "run", "fetch 2021 1", "doctor"):
        run = ci.aoc(*words.split(), env={"AOC_SESSION": ""} if words == "run" else {})
        assert "private is an empty submodule" in run.text and (run.code or words == "run"), run
    assert ci.aoc("check").code == ci.aoc("init").code == 0
    assert ci.read(".gitignore").count("private") == 0 and not list((ci.root / "private").iterdir())


@pytest.mark.parametrize("value", ["../inputs", "/tmp", "C:\\x", "", ".", "~/inputs", "a/../.."])
def test_inputs_must_lie_inside_the_workspace(folder, value):
    folder.write("aoc.toml", f"inputs = '{value}'")
    run = folder.aoc("list")
    assert run.code == 2 and "`inputs` must be a folder inside" in run.text, run


@pytest.mark.parametrize(
    ("contents", "way_out"),
    [
        (b"\0GITCRYPT\0\x8f\xff\x01", "git-crypt unlock"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 9\n", "git lfs pull"),
    ],
)
def test_what_git_leaves_in_an_inputs_place_is_named(lamps, site, contents, way_out):
    path = lamps.write("inputs/aoc2021_day01.txt", contents)
    for words in ("check --real", "submit", "doctor"):
        run = lamps.aoc(*words.split())
        assert run.code and way_out in run.text and "aoc2021_day01.txt" in run.text, run
    path.unlink()
    lamps.write("inputs/ann/aoc2021_day01.part2.txt", contents)
    assert way_out in lamps.aoc("doctor").text
    assert site.posts == []


def test_an_input_may_be_tracked_only_if_git_stores_it_encrypted(lamps, site):
    lamps.git("init")
    lamps.write(".gitattributes", "inputs/** filter=git-crypt")
    lamps.aoc("fetch", 2021, 1)
    lamps.git("add", "--force", "inputs")
    assert "git tracks inputs" in lamps.aoc("doctor").text
    lamps.git("config", "filter.git-crypt.clean", r"printf '\000GITCRYPT\000'; tr 0-9 a-j")
    lamps.git("add", "--renormalize", "inputs")
    run = lamps.aoc("doctor")
    assert run.code == 0 and "encrypted" in run.text, run


def timing(puzzle, part, seconds, input="a", machine="Linux <x>"):
    return (
        f"[{puzzle}.part{part}]\nseconds = {seconds}\nparse_seconds = 0.001\n"
        f"input = '{input}'\npython = 'CPython 3.13'\nmachine = '{machine}'\n"
    )


def test_the_readme_has_each_events_totals_and_a_chart(folder):
    for name in ("aoc2021_day01", "aoc2021_day02", "aoc2022_day01", "ec2024_quest01", "a&b"):
        folder.puzzle('"""<b> & ]]> \x1b \uffff"""\ndef part1(text): ...', name=name, text=None)
    released = (REPO / "tests/frozen/1.0.0/workspace/README.md").read_text(encoding="utf-8")
    folder.write("README.md", f"# Mine\n\n{released}\nThe end\n")
    assert "no time to chart" in folder.aoc("list", "--readme", "--chart").text
    assert "timings.svg" not in folder.read("README.md")
    times = [timing("aoc2021_day01", 1, 0.002), timing("aoc2021_day01", 2, 0.004)]
    times += [timing("aoc2021_day02", 1, 2), timing('"a&b"', 1, 0, machine="Mac")]
    times += [timing("ec2024_quest01", part, 0.01, input=part) for part in (1, 2, 3)]
    folder.write("timings.toml", "".join(times))
    folder.write("answers.toml", "[ec2024_quest01.a]\npart1 = 1\n[ec2024_quest01.b]\npart2 = 1")
    run = folder.aoc("list", "--readme", "--chart")
    assert "ec 2024 ☆ ·" in run.text and "2/60" in run.text and "Part 3" in run.text, run
    readme, chart = folder.read("README.md"), folder.files()["timings.svg"]
    assert readme.startswith("# Mine\n\n<!-- aoc:start -->\n\n![") and readme.endswith("The end\n")
    assert "2019" not in readme and "<b>" not in readme and readme.count("Part 3") == 1
    assert re.findall("### (.*)", readme) == [
        "Advent of Code 2021",
        "Advent of Code 2022",
        "Everybody Codes 2024",
        "Other puzzles",
    ]
    assert re.findall(r"Total\*\*.*\| (.*) \|", readme) == [
        "**2.01 s**",
        "",
        "**33.0 ms**",
        "**1.00 ms**",
    ]
    assert "3.13 on Linux &lt;x&gt; (6 parts); and with CPython 3.13 on Mac (1 part)" in readme
    bars = ElementTree.fromstring(chart).findall(f"{SVG}rect")
    assert len(bars) == 4 and bars[0][0].text.startswith("2021 day 1, <b> & ]]>")
    day1, day2, _, other = (float(bar.get("height")) for bar in bars)
    assert (day2 - other) / (day1 - other) == pytest.approx(3.906, abs=0.02)  # log 2001 / log 7
    listed = folder.aoc("list", "--readme", "--chart", "--json").json
    assert [each["year"] for each in listed["years"]] == [2021, 2022]
    assert (folder.read("README.md"), folder.files()["timings.svg"]) == (readme, chart)


def test_another_users_stars_and_times_are_not_mine(folder):
    folder.puzzle(LAMPS, name="aoc2021_day01", text=None)
    folder.write("inputs/ann/aoc2021_day01.txt", "7\n8")
    folder.aoc("answer", 2021, 1, "--user", "ann", "--correct", 15)
    assert "ann's" in folder.aoc(*SAVE, "--user", "ann", env=ONE_BATCH).text
    [mine] = folder.aoc("list", "--json").json["puzzles"]
    assert (mine["stars"], mine["timings"]) == (0, [])
    folder.write("inputs/aoc2021_day01.txt", "1")
    folder.aoc(*SAVE, env=ONE_BATCH)
    stored = tomllib.loads(folder.read("timings.toml"))["aoc2021_day01"]
    assert stored["part1"]["input"] != stored["users"]["ann"]["part1"]["input"]


def test_a_run_that_solves_both_parts_counts_once(folder):
    folder.write("day1.py", "import time\ntime.sleep(0.1)\nprint(len(input()))\nprint(7)")
    folder.write("inputs/aoc2021_day01.txt", "1")
    layout = 'solution = "day{day}.py"\nyear = 2021\ncommand = "python {solution}"'
    folder.write("aoc.toml", f"[[layout]]\n{layout}")
    assert folder.aoc(*SAVE, env=ONE_BATCH).code == folder.aoc("list", "--readme").code == 0
    [row] = [line for line in folder.read("README.md").splitlines() if "2021/01" in line]
    *_, part1, part2, total, _ = map(str.strip, row.split("|"))
    assert part1 == ""
    assert total == f"{part2} †" and "† The time of a whole" in folder.read("README.md")
