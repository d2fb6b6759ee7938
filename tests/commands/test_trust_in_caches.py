"""A cache may be stale although the solution's own file is as it was."""

import os
import pickle
import subprocess

import pytest

from stand_in import ANSWERS, TOKEN

DAY = "aoc2021_day01"
RIGHT = ANSWERS[TOKEN][1]
HALF_WRITTEN = """
    import os, time
    def part1(text):
        if not os.path.exists("memo.txt"):
            with open("memo.txt", "w") as file:
                print(10, file=file, flush=True)
                STOP
        return sum(map(int, open("memo.txt")))
"""
BY_VARIABLE = f"""
    import os, time
    def part1(text):
        if not os.path.exists("memo.txt"):
            if os.path.exists("log.txt"):
                time.sleep(SECONDS)
            open("log.txt", "a").write("worked")
            open("memo.txt", "w").write(os.getenv("TRIED", "{RIGHT}"))
        return open("memo.txt").read()
"""
BY_CHILD = """
    import os, subprocess, sys
    def part1(text):
        if not os.path.exists("memo.txt"):
            said = subprocess.check_output([sys.executable, "solutions/_slow.py"], text=True)
            open("memo.txt", "w").write(said)
        return len(text) + int(open("memo.txt").read())
"""
AS_MODULE = """
    def part1(text):
        try:
            from _table import TOTAL
        except ImportError:
            TOTAL = sum(map(int, text.split())) + 0
            with open("solutions/_table.py", "w") as file:
                file.write(f"TOTAL = {TOTAL}")
        return TOTAL
"""


def git(folder, *words):
    subprocess.run(["git", *words], cwd=folder.root, check=True, capture_output=True)


def doubts(folder):
    return " ".join(folder.aoc("run", "--json").rows[0]["warnings"])


@pytest.mark.parametrize("stop", ["time.sleep(60)", "os._exit(3)", "1 / 0"])
def test_a_run_that_was_cut_short_earns_no_trust(folder, stop):
    folder.puzzle(HALF_WRITTEN.replace("STOP", stop), text="10 20 30")
    assert folder.aoc("run", "--timeout", 1).code == 1
    assert "memo.txt" in doubts(folder)


def test_submit_tries_without_a_trusted_cache(folder, site):
    source = BY_VARIABLE.replace("SECONDS", "0").replace("return ", "return text[:0] + ")
    folder.puzzle(source, name=DAY, text=None)
    folder.aoc("run", 2021, 1, env={"TRIED": "4711"})
    assert "Not sent: without memo.txt" in folder.aoc("submit", "--yes").text
    assert site.posts == []
    assert folder.read("memo.txt") == "4711"
    assert "memo.txt" in doubts(folder)


@pytest.mark.parametrize("seconds", ["0", "600"])
def test_a_trusted_cache_is_sent_if_the_try_agrees_or_is_slow(folder, site, seconds):
    source = BY_VARIABLE.replace("SECONDS", seconds).replace("return ", "return text[:0] + ")
    folder.puzzle(source, name=DAY, text=None)
    folder.aoc("run", 2021, 1)
    assert folder.aoc("submit").code == 0
    assert len(site.posts) == 1


def test_the_script_of_a_child_python_is_code(folder):
    folder.puzzle(BY_CHILD, text="10 20 30")
    folder.write("solutions/_slow.py", "print(1)")
    folder.aoc("run")
    assert not doubts(folder)
    folder.write("solutions/_slow.py", "print(22)")
    assert "memo.txt" in doubts(folder)


def test_a_module_that_a_run_wrote_is_a_cache(folder):
    folder.puzzle(AS_MODULE, text="10 20 30")
    folder.aoc("run")
    assert not doubts(folder)
    folder.puzzle(AS_MODULE.replace("+ 0", "+ 11"), text="10 20 30")
    assert "_table.py" in doubts(folder)
    assert folder.aoc("answer", "demo", "--part", 1, "--correct", 60).code == 0
    assert folder.aoc("check", "--real", "--json").column("answer") == ["71"]
    assert folder.read("solutions/_table.py") == "TOTAL = 60"


COUNTED = """
    import os, time
    def part1(text):
        if not os.path.exists("memo.txt"):
            os.system("echo try >> {log}")
            time.sleep({seconds})
            open("memo.txt", "w").write("{answer}")
        return text[:0] + open("memo.txt").read()
"""
SUMMED = """
    import os
    def remembered(work):
        if not os.path.exists("PLACE"):
            os.makedirs(os.path.dirname("./PLACE"), exist_ok=True)
            open("PLACE", "w").write(str(work()))
        return int(open("PLACE").read())
    def part1(text):
        return remembered(lambda: sum(map(int, text.split())) + 0)
"""


@pytest.mark.parametrize(("seconds", "answer"), [(0, RIGHT), (0, 4711), (600, RIGHT)])
def test_submit_tries_once_without_an_untrusted_cache(folder, site, tmp_path, seconds, answer):
    log = tmp_path / "tries"
    folder.puzzle(COUNTED.format(log=log, seconds=seconds, answer=answer), name=DAY, text=None)
    folder.write("memo.txt", RIGHT)
    folder.aoc("submit", "--no-examples", "--yes", "--timeout", 2)
    assert log.read_text().split() == ["try"]
    assert len(site.posts) == (answer == RIGHT)


def test_a_cache_is_doubted_once_a_variable_that_the_code_names_has_changed(folder, site):
    source = BY_VARIABLE.replace("SECONDS", "600").replace("return ", "return text[:0] + ")
    folder.puzzle(source, name=DAY, text=None)
    folder.aoc("run", 2021, 1, env={"TRIED": "4711"})
    same = folder.aoc("run", "--json", env={"TRIED": "4711", "UNNAMED": "1"})
    assert same.column("warnings") == [[]]
    assert "another value of TRIED" in doubts(folder)
    assert folder.aoc("submit", "--timeout", 1).code == 1
    assert site.posts == []


def test_submit_tries_without_a_cache_that_is_stale_for_an_unseen_cause(folder, site):
    source = BY_VARIABLE.replace("SECONDS", "0").replace("return ", "return text[:0] + ")
    folder.puzzle(source.replace('"TRIED"', '"deirt".upper()[::-1]'), name=DAY, text=None)
    folder.aoc("run", 2021, 1, env={"TRIED": "4711"})
    assert not doubts(folder)
    assert "Not sent: without memo.txt" in folder.aoc("submit", "--yes").text
    assert site.posts == []
    assert "memo.txt" in doubts(folder)


def test_a_cache_in_pycache_is_like_any_other(folder):
    source = SUMMED.replace("PLACE", "solutions/__pycache__/memo.json")
    folder.puzzle(source, text="10 20 30")
    folder.write("other.txt", "1 2")
    folder.aoc("run", "--input", "other.txt")
    assert folder.aoc("run", "--json").column("answer") == ["60"]
    assert not doubts(folder)
    folder.puzzle(source.replace("+ 0", "+ 11"), text="10 20 30")
    assert "memo.json" in doubts(folder)


def test_a_variant_does_not_show_its_parts_cache_as_its_answer(folder):
    variant = """
    def other(text): return remembered(lambda: len(text.split()))
    VARIANTS = {"part1": [other]}
    """
    folder.puzzle(SUMMED.replace("PLACE", "memo.txt") + variant, text="10 20 30")
    run = folder.aoc("run", "--variants", "--json")
    assert run.column("answer") == ["60", "3"] and run.code == 1
    assert folder.read("memo.txt") == "60"


def test_submit_hears_a_variant_that_shares_its_parts_cache(folder, site):
    variant = """
    def other(text): return remembered(lambda: len(text.split()))
    VARIANTS = {"part1": [other]}
    """
    folder.puzzle(SUMMED.replace("PLACE", "memo.txt") + variant, name=DAY, text="10\n20\n30")
    folder.aoc("run")
    submit = folder.aoc("submit", DAY)
    assert "The variant other gives 3" in submit.text and submit.code != 0
    assert folder.read("memo.txt") == "60"


def test_a_cache_in_git_is_doubted_by_a_run(folder):
    folder.puzzle(SUMMED.replace("PLACE", "kept.txt"), text="10 20 31")
    folder.write("kept.txt", "60")
    git(folder, "init", "-q")
    git(folder, "add", "kept.txt")
    assert "kept.txt" in doubts(folder)


def test_optional_data_in_git_is_not_doubted(folder):
    value = "open('extra').read() if os.path.exists('extra') else 0"
    folder.puzzle(f"import os\ndef part1(text): return text and ({value})", text="1")
    folder.write("extra", "60")
    git(folder, "init", "-q")
    git(folder, "add", "extra")
    assert not doubts(folder)


@pytest.mark.parametrize("table", ["old", "new", "in git", "text"])
def test_submit_asks_about_a_pickle_from_before_the_last_edit(folder, site, table):
    load = "open('t').read()" if table == "text" else "pickle.load(open('t', 'rb'))"
    folder.puzzle(f"import pickle\ndef part1(text): return text[:0] + {load}", name=DAY, text=None)
    (folder.root / "t").write_bytes(RIGHT.encode() if table == "text" else pickle.dumps(RIGHT))
    if table != "new":
        os.utime(folder.root / "t", (1e9, 1e9))
    if table == "in git":
        git(folder, "init", "-q")
        git(folder, "add", "t")
    run = folder.aoc("submit", "--no-examples")
    assert ("dumped before" in run.text) == (table == "old")
    assert len(site.posts) == (table != "old")


@pytest.mark.parametrize(
    ("dump", "is_asked"),
    [
        ("open('t.json', 'w')", True),
        ("open(TABLE, mode='w')", True),
        ("Path(TABLE).write_text('')", True),
        ("open('log', 'w').write(open('t.json').read())", False),
    ],
)
def test_submit_asks_about_old_text_that_the_code_writes(folder, site, dump, is_asked):
    source = f"""
        TABLE = 't.json'
        def part1(text): return text[:0] + open(TABLE).read()
        if __name__ == '__main__': {dump}
    """
    folder.puzzle(source, name=DAY, text=None)
    folder.write("t.json", RIGHT)
    os.utime(folder.root / "t.json", (1e9, 1e9))
    assert ("dumped before" in folder.aoc("submit", "--no-examples").text) == is_asked
    assert len(site.posts) == (not is_asked)


@pytest.mark.parametrize("is_a_copy", [True, False])
def test_submit_asks_about_old_text_that_was_made_from_the_input(folder, site, is_a_copy):
    numbers = [n * 7919 % 99991 for n in range(1, 400)]
    text = site.inputs[TOKEN] = "".join(f"{n}\n" for n in numbers)
    folder.puzzle("def part1(text): return len(text + open('t').read())", name=DAY, text=None)
    folder.write("t", text if is_a_copy else str(numbers))
    os.utime(folder.root / "t", (1e9, 1e9))
    assert ("dumped before" in folder.aoc("submit", "--no-examples").text) != is_a_copy
