"""Every command ends by looking at what git would take, and reads no file twice for that."""

import gzip
import json
import os
import random
import shlex
import sys
import tarfile
import zipfile

import pytest

from aocrun.files.archives import MOST_UNPACKED, unpacked
from aocrun.files.text import fingerprint
from aocrun.workspace.quotes import inputs_in_text, text_holds_an_input
from aocrun.workspace.swept_files import stamp_of
from harness import COMMAND, wait_until
from repos import DAY, INPUT, SOLUTION, SUM, commit, real, taken
from stand_in import TOKEN
from terminal import Session

LINES = real(1).splitlines(keepends=True)


@pytest.fixture
def used(native, site):
    native.write(INPUT, real(1))
    native.write(f"solutions/{DAY}.toml", '[[example]]\ninput = "1 2"\npart1 = 3')
    native.aoc("run", DAY)
    commit(native)
    return native


def in_shell(repo, line):
    return repo.finish(repo.start("-c", line, command=("sh",)))


@pytest.mark.parametrize("words", [f"run {DAY}", "list", "why", "run absent", "run --slip"])
def test_however_a_command_ends(used, words):
    used.write("get.sh", f"curl -b {TOKEN}")
    used.write("solutions/input.txt", real(1))
    assert "get.sh" in used.aoc(*words.split()).text
    assert taken(used) == []


def test_beside_broken_settings(used):
    used.write("copy.txt", real(1))
    used.write("aoc.toml", "[")
    assert used.aoc("list").code == 2
    assert "copy.txt" not in taken(used)


@pytest.mark.posix
@pytest.mark.parametrize("ending", ["> out.txt 2>&1", "2>&1 | tee out.txt"])
@pytest.mark.parametrize("line", ["return text.split()", "raise ValueError(text.split())"])
def test_saved_results_that_quote_the_input(used, line, ending):
    used.write(SOLUTION, f"def part1(text): {line}")
    in_shell(used, f"{shlex.quote(str(COMMAND))} run {DAY} {ending}")
    assert taken(used) == []


@pytest.mark.posix
def test_the_saved_output_of_pytest(used):
    used.write("test_mine.py", f"def test_it():\n    print(open({INPUT!r}).read())\n    assert 0")
    options = "--aoc -p no:cacheprovider -o junit_logging=all --junitxml=report.xml"
    run = in_shell(used, f"{shlex.quote(sys.executable)} -B -m pytest {options} > pytest.log")
    assert "pytest.log" in run.text
    assert taken(used) == ["test_mine.py"]


def test_an_idle_watch_looks_after_a_save(used):
    with Session(used, "watch", DAY) as watch:
        watch.expect("q quits")
        used.write("copy.txt", real(1))
        used.write(SOLUTION, f"{SUM}  # saved")
        wait_until(lambda: not taken(used), 10)


def test_a_clean_repo_costs_one_call_of_git_and_no_search(used):
    trace = used.scratch / "git.txt"
    run = used.aoc("list", env={"GIT_TRACE": str(trace), "PYTHONPROFILEIMPORTTIME": "1"})
    assert trace.read_text().count("--others") == 1
    assert "aocrun.puzzles.stray_inputs" not in run.imported


@pytest.mark.posix
def test_the_look_runs_no_filter_that_the_folder_names(used):
    used.git("config", "filter.mine.clean", f"touch {used.scratch}/ran; cat")
    used.write(".gitattributes", "*.py filter=mine\n")
    os.utime(used.root / SOLUTION, (10**9, 10**9))
    used.write("copy.txt", real(1))
    assert "copy.txt" in used.aoc("list").text
    assert not (used.scratch / "ran").exists()


def write_long_ago(repo, name, text):
    repo.write(name, text)
    os.utime(repo.root / name, (10**9, 10**9))


@pytest.mark.parametrize("news", ["input", "token", "edit"])
def test_a_file_is_read_again_when_something_has_changed(used, news):
    token = "abc123" * 16
    write_long_ago(used, "old.txt", {"input": real(2), "token": token, "edit": real(3)}[news])
    write_long_ago(used, "large.txt", "words\n" * 10**5)
    used.aoc("list")
    assert taken(used) == ["large.txt", "old.txt"]
    memo = json.loads(used.read(".aoc/swept.json"))
    assert memo["format"] == 1 and len(memo["files"]) == 2
    if news == "input":
        used.write(INPUT, real(2))
    if news == "edit":
        write_long_ago(used, "old.txt", real(1))
    used.aoc("list", env={"AOC_SESSION": token} if news == "token" else {})
    assert taken(used) == ["large.txt"]


@pytest.mark.parametrize("news", ["an answer", "an input"])
def test_only_a_new_input_is_sought_in_an_unchanged_file(used, news):
    write_long_ago(used, "large.txt", "words\n" * 10**5)
    used.aoc("list")
    # Such a file cannot come about, so only a search for the old input would show it up.
    write_long_ago(used, "old.txt", f"my log\n{real(1)}")
    memo = json.loads(used.read(".aoc/swept.json"))
    memo["files"][str(used.root / "old.txt")] = stamp_of((used.root / "old.txt").stat())
    used.write(".aoc/swept.json", json.dumps(memo))
    if news == "an answer":
        used.write("answers.toml", "# changed\n")
    else:
        used.write("solutions/aoc2021_day02.py", SUM)
        used.write("inputs/aoc2021_day02.txt", real(2))
    assert "old.txt" not in used.aoc("list").text


def test_an_unchanged_file_is_found_once_an_answer_shows_its_input_to_be_real(used):
    short = "".join(LINES[200:240])
    used.write(INPUT, short)
    write_long_ago(used, "old.md", f"my log\n{short}")
    write_long_ago(used, "large.txt", "words\n" * 10**5)
    used.aoc("list")
    assert "old.md" in taken(used)
    used.write("answers.toml", f'{DAY}.{fingerprint(short.rstrip())}.part1 = "1"\n')
    used.aoc("list")
    assert "old.md" not in taken(used)


def test_an_input_that_was_emptied_for_a_while_is_new_again(used):
    write_long_ago(used, "large.txt", "words\n" * 10**5)
    used.aoc("list")
    used.write(INPUT, "")
    write_long_ago(used, "old.txt", f"my log\n{real(1)}")
    used.aoc("list")
    used.write(INPUT, real(1))
    used.aoc("list")
    assert "old.txt" not in taken(used)


def made_up_inputs(chance):
    kinds = [
        lambda: str(chance.randrange(10 ** chance.randint(1, 6))),
        lambda: "".join(chance.choices(".#", k=chance.choice([12, 38, 39, 40, 130]))),
        lambda: f"move {chance.randrange(99)}, to ({chance.randrange(999)})",
        lambda: "".join(chance.choices("([])", k=60)),
    ]
    counts = [1, 2, 9, 30, 150] * 4
    return ["\n".join(line() for _ in range(count)) for line in kinds for count in counts]


def test_sifting_many_inputs_finds_what_a_search_for_each_does():
    chance = random.Random(1)
    inputs = made_up_inputs(chance)
    for text in inputs:
        lines = text.splitlines()
        log = "".join(f"at {place}: {line}\n" for place, line in enumerate(lines))
        forms = [text, repr(lines), text[len(text) // 3 :], log, log[: len(log) * 2 // 3]]
        for form in forms:
            data = ("x" * chance.randrange(40) + form).encode()
            each = [other for other in inputs if text_holds_an_input(data, [other])]
            assert sorted(inputs_in_text(data, inputs)) == sorted(each)


def test_a_file_without_the_trace_of_an_input_is_not_searched_for_it(monkeypatch):
    for search in ("has_pieces", "has_lines"):
        monkeypatch.setattr(f"aocrun.workspace.quotes.{search}", None)
    assert not text_holds_an_input(b"some words\n" * 1000, [real(seed) for seed in range(50)])


def test_the_next_command_reads_on_where_one_has_stopped(used):
    for number in range(600):
        write_long_ago(used, f"build/{number}.txt", "a few words")
    write_long_ago(used, "build/deep/get.sh", f"curl -b {TOKEN}")
    used.aoc("list")
    assert "build/deep/get.sh" in taken(used)
    used.aoc("list")
    assert "build/deep/get.sh" not in taken(used)


def pack(repo, name, member):
    if name.endswith(".zip"):
        with zipfile.ZipFile(repo.root / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(repo.root / member, member)
    elif ".tar." in name:
        with tarfile.open(repo.root / name, "w:" + name.split(".")[-1]) as archive:
            archive.add(repo.root / member, member)
    else:
        (repo.root / name).write_bytes(gzip.compress(repo.read(member).encode()))


@pytest.mark.parametrize("member", [INPUT, ".env"])
@pytest.mark.parametrize("name", ["all.zip", "all.tar.gz", "all.tar.xz", "all.tar.bz2", "all.gz"])
def test_an_archive_with_a_secret(used, name, member):
    used.write(".env", f"AOC_SESSION={TOKEN}\n")
    pack(used, name, member)
    pack(used, f"code-{name}", SOLUTION)
    assert name in used.aoc("list").text
    assert taken(used) == [f"code-{name}"]
    used.git("add", "-f", name)
    doctor = used.aoc("doctor")
    assert doctor.code == 1 and name in doctor.text


def test_an_archive_is_read_as_far_as_it_goes_and_no_further_than_the_limit():
    assert len(unpacked(gzip.compress(bytes(3 * MOST_UNPACKED), 1))) < 2 * MOST_UNPACKED
    assert real(1)[:500].encode() in unpacked(gzip.compress(real(1).encode())[:-20])
    assert unpacked(b"PK\x03\x04 and no more") == b"PK\x03\x04 and no more"


@pytest.mark.parametrize(
    ("lines", "is_taken"),
    [
        (LINES[:-1], False),
        (LINES[1:], False),
        ([*LINES[:200], "0\n", *LINES[201:]], False),
        (LINES[:220], False),
        (LINES[:150], False),
        (sorted(LINES, key=lambda line: line[::-1]), False),
        (LINES[::-1], False),
        (["of my own\n", *LINES[:80]], True),
        (LINES[100 : 100 + len(LINES) // 10], True),
    ],
    ids=["no end", "no start", "edited", "half", "third", "sorted", "reversed", "quote", "tenth"],
)
def test_much_of_an_input_counts(used, lines, is_taken):
    used.write("part.txt", "".join(lines))
    used.aoc("list")
    assert bool(taken(used)) == is_taken


def test_what_any_input_of_a_puzzle_has_is_not_half_of_one():
    rows = ["." * 100] * 100
    rows[random.Random(1).randrange(10)] = "#" * 100
    assert not text_holds_an_input(b"." * 20_000, ["\n".join(rows)])


def test_a_tracked_log_of_a_real_run_is_named_until_it_is_safe(used):
    used.write("debug.log", "")
    commit(used)
    logging = "print([int(x) * 37 for x in text.split()], file=open('debug.log', 'w'))"
    used.write(SOLUTION, f"def part1(text): return {logging} or 1")
    for words in (f"run {DAY}", "list"):
        assert used.aoc(*words.split()).text.count("git rm --cached") == 1
    commit(used)
    assert "debug.log" not in used.aoc("run", DAY).text
    used.git("rm", "--cached", "debug.log")
    assert taken(used) == []
