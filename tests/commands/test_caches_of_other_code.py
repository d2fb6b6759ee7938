"""A file that other code wrote gives no sure answer, and no green check."""

import os
import pickle
import shutil
import sqlite3
import subprocess
import sys

import pytest

from stand_in import ANSWERS, TOKEN
from terminal import Session

DOUBT = "holds the work of other code"
PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--aoc")
EXAMPLE = '[[example]]\ninput = "2 3"\npart1 = 5'
CACHING = """
    import os, tempfile, zlib
    def cached(name, work):
        path = os.path.join(PLACE, name)
        if not os.path.exists(path):
            print("worked", file=open("log.txt", "a"))
            value = work()
            print(value, file=open(path, "w"))
        return int(open(path).read())
    def total(text):
        return sum(map(int, text.split())) + 0
    def part1(text):
        return cached(f"{zlib.crc32(text.encode())}.memo", lambda: total(text))
"""
HANDING = """
    def part1(text):
        print(sum(map(int, text.split())), file=open("sum.txt", "w"))
        return 60
    def part2(text):
        return int(open("sum.txt").read()) + 0
"""


def solve(folder, source=CACHING, place='"."', **options):
    folder.puzzle(source.replace("PLACE", place), text="10 20 30", **options)
    assert folder.aoc("run").code == 0


def edit(folder, old="+ 0", new="+ 1", name="solutions/demo.py"):
    assert old in folder.read(name)
    folder.write(name, folder.read(name).replace(old, new))


def star(folder, part=1, answer=60):
    assert folder.aoc("answer", "demo", "--part", part, "--correct", answer).code == 0


def doubted(folder, *options):
    return [DOUBT in str(row["warnings"]) for row in folder.aoc("run", "--json", *options).rows]


def memos(folder):
    return {path.name: path.read_text() for path in folder.root.glob("*.memo")}


@pytest.mark.parametrize("place", ['"."', "tempfile.gettempdir()"])
def test_an_edit_casts_doubt_and_fails_the_check(folder, place):
    solve(folder, place=place)
    assert doubted(folder) == [False]
    before = memos(folder)
    edit(folder)
    assert doubted(folder) == [True]
    star(folder)
    for _ in range(2):
        run = folder.aoc("check", "--real")
        assert run.code == 1
        assert "It ran without" in run.text
    assert memos(folder) == before
    assert folder.aoc("run", "--json").column("answer") == ["60"]


def test_submit_sends_no_old_answer(folder, site):
    folder.puzzle(CACHING.replace("PLACE", '"."'), name="aoc2021_day01", text=None)
    folder.aoc("run", 2021, 1)
    edit(folder, name="solutions/aoc2021_day01.py")
    assert DOUBT in folder.aoc("submit").text
    assert site.posts == []


@pytest.mark.parametrize("outside", [False, True])
def test_an_edit_of_a_helper_counts(folder, outside):
    helper = folder.scratch / "helper.py" if outside else folder.write("solutions/helper.py", "")
    helper.write_text("EXTRA = 0")
    path = "__import__('sys').path.append(tempfile.gettempdir())"
    solve(folder, CACHING + f"    {path}\n    import helper\n")
    assert doubted(folder) == [False]
    helper.write_text("EXTRA = 10")
    assert doubted(folder) == [True]


def test_a_save_during_the_run_is_not_what_ran(folder):
    saving = "__import__('time').sleep(0.05); print('#', file=open(__file__, 'a')); value = work()"
    solve(folder, CACHING.replace("value = work()", saving))
    assert doubted(folder) == [True]


def test_a_cache_that_is_saved_again_stays_in_doubt(folder):
    saving = 'kept = open(path).read(); open(path, "w").write(kept); return int(kept)'
    solve(folder, CACHING.replace("return int(open(path).read())", saving))
    assert doubted(folder) == [False]
    edit(folder)
    assert doubted(folder) + doubted(folder) == [True, True]


def test_the_slow_run_is_paid_once_for_each_edit(folder):
    counting = 'os.system("echo x >> count.txt"); return sum'
    solve(folder, CACHING.replace("return sum", counting))
    star(folder)
    for runs, (old, new) in enumerate([("+ 0", "- 0"), ("- 0", "* 1")], start=2):
        edit(folder, old, new)
        for _ in range(2):
            assert folder.aoc("check", "--real").code == 0
            assert folder.read("count.txt").count("x") == runs


def test_each_part_needs_its_own_proof(folder):
    both = """
        import json, os
        def cached(key, work):
            known = json.load(open("memo.json")) if os.path.exists("memo.json") else {}
            if key not in known:
                known[key] = work()
                json.dump(known, open("memo.json", "w"))
            return known[key]
        def part1(text): return cached("1", lambda: 60)
        def part2(text): return cached("2", lambda: 70 + 0)
    """
    solve(folder, both)
    star(folder)
    star(folder, 2, 70)
    edit(folder)
    for _ in range(2):
        assert folder.aoc("check", "--real", "--json").column("status") == ["correct", "wrong"]


def test_a_cache_behind_a_cache(folder):
    solve(folder, CACHING.replace("total(text))", 'cached("inner.dat", lambda: total(text)))'))
    star(folder)
    edit(folder, new="// 0")
    run = folder.aoc("check", "--real")
    assert run.code == 1
    assert "ZeroDivisionError" in run.text


@pytest.mark.parametrize("command", [{}, {"command": PYTEST}], ids=["check", "pytest"])
def test_an_example_does_not_pass_on_an_old_table(folder, command):
    table = "    def part1(text): return total(text) + cached('zero.memo', lambda: 0 * 1)\n"
    solve(folder, CACHING + table, examples=EXAMPLE)
    arguments = [] if command else ["check"]
    assert folder.aoc(*arguments, **command).code == 0
    edit(folder, "0 * 1", "1 * 1")
    assert folder.aoc(*arguments, **command).code == 1


def test_a_script_that_answers_both_parts(folder):
    folder.write("aoc.toml", '[[layout]]\nsolution = "{year}/d{day}.py"\ninput = "in{day}.txt"')
    folder.write("in1.txt", "10 20 30")
    script = """
        import os
        text = open("in1.txt").read()
        if not os.path.exists("memo"):
            open("memo", "w").write(str(sum(map(int, text.split())) + 0))
        print("Part 1:", open("memo").read())
        __import__("time").sleep(1.2)
        print("Part 2:", 7)
    """
    folder.write("2021/d1.py", script)
    folder.aoc("run", 2021, 1)
    for part, answer in [(1, 60), (2, 7)]:
        assert folder.aoc("answer", 2021, 1, "--part", part, "--correct", answer).code == 0
    edit(folder, name="2021/d1.py")
    assert folder.aoc("check", "--real", "--json").column("status") == ["wrong", "correct"]


def test_part_1_may_hand_a_file_to_part_2(folder):
    solve(folder, HANDING)
    edit(folder)
    assert doubted(folder, "--part", 2) == [False]
    star(folder)
    star(folder, 2, 61)
    assert folder.aoc("check", "--real", "--part", 2).code == 0
    assert folder.aoc("check", "--real").code == 0
    edit(folder, ', file=open("sum.txt", "w")', "")
    assert folder.aoc("check", "--real").code == 1


def test_a_cache_of_both_parts_is_not_handed_on(folder):
    solve(folder, CACHING + "    def part2(text): return part1(text) + 5\n")
    edit(folder)
    assert doubted(folder, "--part", 2) == [True]


def test_what_is_made_from_old_work_is_old_too(folder):
    more = """
    def part1(text):
        print(cached("sum.memo", lambda: total(text)), file=open("sum.txt", "w"))
        return 1
    def part2(text): return int(open("sum.txt").read())
    """
    solve(folder, CACHING + more)
    edit(folder)
    assert doubted(folder) == [True, True]


@pytest.mark.parametrize(
    "work",
    [
        'os.path.exists("got") or open("got", "w").write(text); open("got").read()',
        'print(text, file=open("log.txt", "a"))',
    ],
    ids=["download", "log"],
)
def test_other_files_cost_nothing(folder, work):
    source = f"""
        import os
        def part1(text):
            os.system("echo x >> count.txt")
            {work}
            return 60 + 0
    """
    solve(folder, source)
    edit(folder, new="- 0")
    assert doubted(folder) == [False]
    star(folder)
    assert folder.aoc("check", "--real").code == 0
    assert folder.read("count.txt").count("x") == 3


@pytest.mark.parametrize("writes", [True, False])
def test_a_file_opened_for_update_is_a_cache_only_if_it_changes(folder, writes):
    source = f"""
    def part1(text):
        with open("sum.memo", "a+") as file:
            file.seek(0)
            if not (kept := file.read()):
                kept = sum(map(int, text.split())) + 0
                file.write(str(kept) * {writes})
        return int(kept)
    """
    folder.write("sum.memo", "")
    solve(folder, source)
    assert doubted(folder) == [False]
    edit(folder)
    assert doubted(folder) == [writes]


PLAIN = """
    import json, os, pickle, shelve
    def total(text):
        return sum(map(int, text.split())) + 0
    def pickled(text):
        if not os.path.exists("kept"):
            with open("kept", "wb") as file: pickle.dump(total(text), file)
        return pickle.load(open("kept", "rb"))
    def shelved(text):
        with shelve.open("kept") as shelf:
            if text not in shelf:
                shelf[text] = total(text)
            return shelf[text]
    def saved_again(text):
        kept = json.load(open("cache.json")) if os.path.exists("cache.json") else total(text)
        with open("cache.json", "w") as file: json.dump(kept, file)
        return kept
    def part1(text):
        return HOW(text)
    if __name__ == "__main__":
        part1("10 20 30")
"""


def run_plainly(folder, source):
    folder.puzzle(source, text="10 20 30")
    subprocess.run([sys.executable, "solutions/demo.py"], cwd=folder.root, check=True)


def write_bytes(folder, name, data):
    (folder.root / name).write_bytes(data)


def warnings(folder, *options):
    return folder.aoc("run", "--json", *options).column("warnings")


@pytest.mark.parametrize("runs_first", [False, True])
@pytest.mark.parametrize("how", ["pickled", "shelved", "saved_again"])
def test_a_cache_that_plain_python_wrote(folder, how, runs_first):
    run_plainly(folder, PLAIN.replace("HOW", how))
    if runs_first:
        assert doubted(folder) == [True]
    edit(folder)
    assert doubted(folder) + doubted(folder) == [True, True]
    assert runs_first or "Delete" not in str(warnings(folder))
    star(folder)
    for _ in range(2):
        assert folder.aoc("check", "--real", "--json").column("answer") == ["61"]
    edit(folder, "+ 1", "- 0")
    assert folder.aoc("check", "--real").code == 0
    assert doubted(folder) == [False]


@pytest.mark.parametrize(("makes_it", "kept"), [(True, 59), (True, 60), (False, 60)])
def test_submit_tries_without_an_unrecorded_file(folder, site, makes_it, kept):
    how = "pickled" if makes_it else 'pickle.load(open("kept", "rb")) + 0 * total'
    folder.puzzle(PLAIN.replace("HOW", how), name="aoc2021_day01", text=None)
    write_bytes(folder, "kept", pickle.dumps(kept))
    run = folder.aoc("submit", "--no-examples")
    assert (DOUBT in run.text) == (kept == 59), run.text
    assert len(site.posts) == (kept == 60), run.text


def test_a_table_does_not_shield_a_cache(folder):
    write_bytes(folder, "table.bin", b"\0")
    run_plainly(folder, PLAIN.replace("HOW", 'open("table.bin", "rb").read()[0] + pickled'))
    star(folder)
    edit(folder)
    assert folder.aoc("check", "--real", "--json").column("answer") == ["61"]


def test_one_check_ends_the_doubt_about_a_database_of_data(folder):
    database = sqlite3.connect(folder.root / "table")
    database.execute("create table t as select 60")
    database.close()
    source = """
    import sqlite3
    def part1(text):
        return text and sqlite3.connect("table").execute("select * from t").fetchone()[0] + 0
    """
    folder.puzzle(source, text="1")
    star(folder)
    assert doubted(folder) == [True]
    assert folder.aoc("check", "--real").code == 0
    edit(folder, new="- 0")
    assert doubted(folder) == [False]

    making = 'sqlite3.connect("table").execute("create table if not exists t as select 61")'
    edit(folder, "return", f"{making}; return")
    assert folder.aoc("check", "--real").code == 1
    assert doubted(folder) == [True]


READING = "return len(open(NAME, 'rb').read())"


@pytest.mark.parametrize(
    "body",
    [
        [READING],
        ["return len(__import__('numpy').loadtxt(NAME))"],
        ["return len(pathlib.Path(NAME).resolve().read_bytes())"],
        ["return len(next(__import__('fileinput').input(NAME)))"],
        ["assert os.path.exists(NAME)", READING],
        ["if not pathlib.Path(NAME).is_file(): raise RuntimeError('no table')", READING],
        [f"try: {READING}", "except OSError: sys.exit('no table')"],
        [f"try: {READING}", "except KeyboardInterrupt: pass"],
    ],
    ids=["open", "numpy", "resolve", "fileinput", "assert", "raise", "exit", "other error"],
)
def test_a_table_that_the_code_needs_is_no_cache(folder, body):
    write_bytes(folder, "cache.bin", b"1\n2" if "numpy" in body[0] else b"\0\0")
    head = "import os, pathlib, sys\nNAME = 'cache.bin'\ndef part1(text):\n    int(text)\n    "
    folder.puzzle(head + "\n    ".join(body), text="1")
    assert warnings(folder) == [[]]
    star(folder, answer=2)
    assert folder.aoc("check", "--real").code == 0


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("cache.txt", b"10 20 30"),
        ("tracked.bin", b"\0"),
        ("example.txt", b"7"),
        ("session.txt", b"7"),
        (".env", b"A=7"),
    ],
)
def test_the_users_own_data_raises_no_doubt(folder, name, data):
    write_bytes(folder, name, data)
    reading = f"os.path.exists('{name}') and len(text + open('{name}').read())"
    folder.puzzle(f"import os\ndef part1(text): return {reading}", text="10 20 30")
    for words in (["init", "-q"], ["add", "--ignore-errors", "tracked.bin"]):
        subprocess.run(["git", *words], cwd=folder.root, check=False, capture_output=True)
    assert warnings(folder) == [[]]


@pytest.mark.skipif(not os.path.isfile("/usr/share/zoneinfo/UTC"), reason="it needs time zones")
def test_a_file_of_the_systems_is_no_cache(folder):
    source = """
    def part1(text):
        try: return text and len(open("/usr/share/zoneinfo/UTC", "rb").read(4))
        except OSError: return 0
    """
    folder.puzzle(source, text="10 20 30")
    assert warnings(folder) == [[]]


def test_a_right_answer_is_in_doubt_until_a_check_proves_it(folder):
    solve(folder)
    star(folder)
    edit(folder)
    assert doubted(folder) == [True]
    assert folder.aoc("check", "--real").code == 1
    assert doubted(folder) == [True]
    edit(folder, "+ 1", "- 0")
    assert folder.aoc("check", "--real").code == 0
    assert doubted(folder) == [False]


def test_an_edit_of_part_1_outdates_what_it_handed_on(folder):
    solve(folder, HANDING + "    def both(): return 0\n")
    edit(folder, "+ 0", "+ more()\ndef more(): return 1")
    assert warnings(folder, "--part", 2) == [[]]
    edit(folder, "sum(map", "max(map")
    assert "Run part 1 again" in str(warnings(folder, "--part", 2))
    assert warnings(folder) == [[], []]
    star(folder, 2, 31)
    edit(folder, "max(map", "min(map")
    assert folder.aoc("check", "--real", "--part", 2, "--json").column("answer") == ["11"]


def test_submit_has_an_edited_part_1_hand_on_anew(folder, site):
    source = """
        def part1(text):
            with open("p1.txt", "w") as file: print(1111, file=file)
            return sum(map(int, text.split()))
        def part2(text): return len(text) * 0 + int(open("p1.txt").read())
    """
    folder.puzzle(source, name="aoc2021_day01", text=None)
    folder.aoc("run", 2021, 1)
    folder.aoc("submit", 2021, 1, "--answer", ANSWERS[TOKEN][1])
    edit(folder, "1111", str(ANSWERS[TOKEN][2]), name="solutions/aoc2021_day01.py")
    run = folder.aoc("submit", "--no-examples")
    assert run.code == 0, run.text
    assert len(site.posts) == 2


def test_a_cache_is_as_old_as_the_data_that_its_run_read(folder):
    folder.write("limit.cfg", "100")
    solve(folder, CACHING.replace("+ 0", '+ int(open("limit.cfg").read())'))
    assert doubted(folder) == [False]
    folder.write("limit.cfg", "2000")
    assert doubted(folder) == [True]


@pytest.mark.parametrize(
    "seeking",
    [
        ["if os.path.exists('best'): return load()"],
        ["if 'best' in os.listdir(): return load()"],
        ["if any(pathlib.Path().glob('be*')): return load()"],
        ["try: return load()", "except FileNotFoundError: pass"],
        ["try: return load()", "except: pass"],
        ["with contextlib.suppress(OSError): return load()"],
    ],
    ids=["exists", "listdir", "glob", "except", "bare except", "suppress"],
)
def test_a_text_cache_that_a_helper_wrote_under_plain_python(folder, seeking):
    lines = ["def kept(work):", *seeking, "print(work(), file=open('best', 'w'))", "return work()"]
    head = "import contextlib, os, pathlib\ndef load(): return int(open('best').read())\n"
    folder.write("solutions/helper.py", head + "\n    ".join(lines))
    how = "__import__('helper').kept(lambda: total(text))"
    run_plainly(folder, PLAIN.replace("HOW(text)", how))
    edit(folder)
    assert doubted(folder) == [True]
    star(folder)
    assert folder.aoc("check", "--real", "--json").column("answer") == ["61"]
    assert folder.read("best") == "60\n"


@pytest.mark.parametrize("is_recorded", [False, True])
def test_joblib_misses_an_edit_of_what_its_function_calls(folder, is_recorded):
    helper = """
    import joblib
    def extra(): return 0 + 0
    @joblib.Memory("memory", verbose=0).cache
    def total(text): return sum(map(int, text.split())) + extra()
    """
    folder.write("solutions/helper.py", helper)
    source = """
    import helper
    def part1(text): return helper.total(" ".join(text.split()))
    if __name__ == "__main__": part1("10 20 30")
    """
    (solve if is_recorded else run_plainly)(folder, source)
    assert doubted(folder) == [not is_recorded]
    edit(folder, name="solutions/helper.py")
    assert doubted(folder) == [True]
    star(folder)
    assert folder.aoc("check", "--real", "--json").column("answer") == ["61"]
    edit(folder, "+ extra()", "+ extra() - 1", name="solutions/helper.py")  # which joblib sees
    assert doubted(folder) + doubted(folder) == [False, False]


def test_numba_compiles_anew_after_an_edit_of_a_helper(folder):
    """The solution keeps its compiled code as numba does, which the tests do not install."""
    folder.write("solutions/helper.py", "EXTRA = 0 + 0")
    source = """
    import os, helper
    def part1(text):
        os.makedirs(os.environ["NUMBA_CACHE_DIR"], exist_ok=True)
        path = os.path.join(os.environ["NUMBA_CACHE_DIR"], "total-3.py311.1.nbc")
        try:
            return text and int(open(path).read())
        except OSError:
            print(60 + helper.EXTRA, file=open(path, "w"))
            return -1
    """
    solve(folder, source)
    edit(folder, "text and", "text  and")  # numba itself sees an edit of the function's own file
    assert folder.aoc("run", "--json").column("answer") == ["60"]
    edit(folder, name="solutions/helper.py")
    for answer in ("-1", "61"):
        run = folder.aoc("run", "--json")
        assert (run.column("answer"), run.column("warnings")) == ([answer], [[]])


def test_a_check_of_a_user_with_no_known_answer_fails(folder):
    folder.puzzle("def part1(text): return 5", text="10", examples=EXAMPLE)
    folder.write("inputs/work/demo.txt", "7")
    run = folder.aoc("check", "--user", "work")
    assert run.code == 1 and "--user asks for was not checked" in run.text, run


def git(folder, *words):
    done = subprocess.run(["git", *words], cwd=folder.root, check=True, capture_output=True)
    return done.stdout.decode()


@pytest.mark.parametrize("how", ["pickled", "saved_again"])
def test_plain_python_cannot_hide_behind_the_record_of_a_run(folder, how):
    solve(folder, PLAIN.replace("HOW", how))
    assert doubted(folder) == [False]
    write_bytes(folder, "kept", pickle.dumps(7))
    folder.write("cache.json", "7")
    assert doubted(folder) + doubted(folder) == [True, True]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a terminal")
def test_what_the_prompt_wrote_is_no_record(folder):
    folder.puzzle(PLAIN.replace("HOW", "pickled"), text="10 20 30")
    with Session(folder, "repl") as repl:
        repl.expect(">>> ")
        repl.type("part1('1 2') * 1111\n")
        repl.expect("3333")
        repl.type("exit()\n")
        repl.exit_code()
    assert doubted(folder) == [True]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a terminal")
@pytest.mark.parametrize("option", ["--step", "--debug"])
def test_a_run_is_no_record_once_the_debugger_has_opened(folder, option):
    folder.puzzle(PLAIN.replace("HOW", "pickled"), text="10 20 30")
    with Session(folder, "run", option) as run:
        if option == "--step":
            run.expect("Pdb")
            run.type("!text = '1 2'\nc\n")
        run.exit_code()
    assert doubted(folder) == [option == "--step"]


def test_a_copied_workspace_loses_no_doubt(folder):
    solve(folder, HANDING)
    copy = shutil.copytree(folder.root, folder.scratch / "copy")
    edited = folder.read("solutions/demo.py").replace("sum(", "max(")
    (copy / "solutions/demo.py").write_text(edited)
    assert "Run part 1 again" in folder.aoc("run", "--part", 2, cwd=copy).text
    assert folder.aoc("run", "--json", cwd=copy).column("warnings") == [[], []]


def test_git_ignores_a_cache_of_any_size_but_no_small_output(folder):
    git(folder, "init", "-q")
    solve(folder)
    assert folder.aoc("list").code == 0
    untracked = git(folder, "status", "--short")
    assert ".memo" not in untracked and "log.txt" in untracked


def test_a_cache_in_git_passes_no_check(folder):
    git(folder, "init", "-q")
    run_plainly(folder, PLAIN.replace("HOW", "pickled"))
    git(folder, "add", "kept")
    star(folder)
    edit(folder)
    for _ in range(2):
        assert folder.aoc("check", "--real", "--json").column("answer") == ["61"]
    assert doubted(folder) == [True]
    assert not git(folder, "diff", "--name-only")


@pytest.mark.parametrize("otherwise", ["0", "1 // 0"])
def test_optional_data_in_git_fails_no_check(folder, otherwise):
    git(folder, "init", "-q")
    folder.write("extra", "60")
    git(folder, "add", "extra")
    value = f"int(open('extra').read()) if os.path.exists('extra') else {otherwise}"
    folder.puzzle(f"import os\ndef part1(text): return text and ({value})", text="1")
    star(folder)
    assert folder.aoc("check", "--real").code == 0
    assert warnings(folder) == [[]]


def test_submit_does_not_wait_for_what_a_cache_spares(folder, site):
    write_bytes(folder, "kept", pickle.dumps(60))
    slow = PLAIN.replace("HOW", "pickled").replace("+ 0", "+ __import__('time').sleep(600)")
    folder.puzzle(slow, name="aoc2021_day01", text=None)
    assert DOUBT in folder.aoc("submit", "--no-examples").text
    assert site.posts == []
    folder.aoc("submit", "--no-examples", "--yes", "--timeout", 1)
    assert len(site.posts) == 1


OWN_CACHES = {
    "in a folder of its own": [
        "if not os.path.isdir('kept'):",
        "    os.mkdir('kept'); print(work(), file=open('kept/total', 'w'))",
        "return int(open('kept/total').read())",
    ],
    "made by hand": [
        "if not open('by-hand').read().strip(): print(work(), file=open('by-hand', 'w'))",
        "return int(open('by-hand').read())",
    ],
    "opened to append first": [
        "open('total', 'a').close()",
        "if not open('total').read(): print(work(), file=open('total', 'a'))",
        "return int(open('total').read())",
    ],
}


@pytest.mark.parametrize("lines", OWN_CACHES.values(), ids=OWN_CACHES)
def test_what_the_solution_wrote_is_no_data_although_it_cannot_do_without(folder, lines):
    folder.write("by-hand", "\n")
    head = "import os\ndef work(): return 60 + 0\ndef part1(text):\n    text.split()\n    "
    solve(folder, head + "\n    ".join(lines))
    star(folder)
    assert doubted(folder) == [False]
    edit(folder)
    assert folder.aoc("check", "--real").code == 1
    assert doubted(folder) == [True]


def test_a_table_that_the_solution_once_made_is_data_when_git_tracks_it(folder):
    git(folder, "init", "-q")
    source = """
    def part1(text):
        if True: print(60, file=open("table", "w"))
        return text and int(open("table").read())
    """
    solve(folder, source)
    star(folder)
    edit(folder, "True", "False")
    assert "git add -f table" in folder.aoc("check", "--real").text
    git(folder, "add", "-f", "table")
    assert folder.aoc("check", "--real").code == 0
    assert doubted(folder) == [False]
