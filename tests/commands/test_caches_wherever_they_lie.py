"""One input's cache decides nothing for another: outside the workspace, in a pool, or in stress."""

import sqlite3
import sys
from contextlib import closing

import pytest

from terminal import Session

EXAMPLE = '[[example]]\ninput = "2 3"\npart1 = 5'
REAL = "10 20 30"
MEMO = """
    import json, os, sqlite3, tempfile
    from pathlib import Path
    MEMO = Path({place})
    def work(text):
        return sum(map(int, text.split()))
    def part1(text):
        {body}
"""
BODIES = {
    "look": """if not MEMO.exists():
            MEMO.write_text(str(work(text)))
        return int(MEMO.read_text())""",
    "try": """try:
            return int(open(MEMO).read())
        except FileNotFoundError:
            Path(f"{MEMO}.new").write_text(str(work(text)))
            os.replace(f"{MEMO}.new", MEMO)
            return work(text)""",
    "sqlite": """with sqlite3.connect(MEMO) as base:
            base.execute("create table if not exists m (v)")
            if not base.execute("select v from m").fetchone():
                base.execute("insert into m values (?)", [work(text)])
            return base.execute("select v from m").fetchone()[0]""",
}
KEYED = """known = json.loads(MEMO.read_text()) if MEMO.exists() else {}
        if text not in known:
            MEMO.write_text(json.dumps(known | {text: work(text)}))
        return json.loads(MEMO.read_text())[text]"""
ADD_A_ROW = "import sqlite3; sqlite3.connect('words.db').executescript('insert into m values (10)')"
IN_TEMP = 'tempfile.gettempdir(), "memo"'
STRESS = """
    VARIANTS = {"part1": [work]}
    def generate(random, size):
        return " ".join(str(random.randrange(99)) for _ in range(size))
"""


def solve(folder, body, place=IN_TEMP, more="", name="demo"):
    source = MEMO.format(place=place, body=body) + more
    folder.puzzle(source, name=name, text=REAL, examples=EXAMPLE)


def real_row(folder):
    row = folder.aoc("run", "--json").rows[0]
    return row["answer"], row["warnings"]


@pytest.mark.parametrize("body", BODIES)
def test_a_memo_outside_serves_only_its_own_input(folder, body):
    solve(folder, BODIES[body])
    assert folder.aoc("check").code == 0
    assert real_row(folder) == ("60", [])
    memo = (folder.scratch / "memo").read_bytes()
    assert folder.aoc("check").code == 0
    assert (folder.scratch / "memo").read_bytes() == memo
    assert real_row(folder) == ("60", [])


def test_a_memo_outside_is_left_for_the_next_part(folder):
    solve(folder, BODIES["look"], more="\n    def part2(text): return int(MEMO.read_text()) + 1")
    folder.write("solutions/demo.toml", EXAMPLE + "\npart2 = 6")
    assert folder.aoc("check", "--json").column("answer") == ["5", "6"]
    assert not (folder.scratch / "memo").exists()
    assert folder.read(".aoc/example-files/demo/outside/memo") == "5"


def test_a_memo_outside_does_not_pass_broken_code(folder):
    solve(folder, KEYED)
    folder.aoc("run")
    assert folder.aoc("check").code == 0
    folder.write("solutions/demo.py", folder.read("solutions/demo.py").replace("sum(", "max("))
    assert folder.aoc("check").code == 1


def test_submit_asks_about_a_memo_outside_that_why_has_changed(folder, site):
    body = """total = int(MEMO.read_text() or work(text))
        MEMO.write_text(str(total))
        return total + 100"""
    solve(folder, body, name="aoc2021_day01")
    (folder.root / "inputs/aoc2021_day01.txt").unlink()
    (folder.scratch / "memo").touch()
    folder.aoc("fetch", 2021, 1)
    folder.aoc("why")
    assert "which a run on another input wrote" in folder.aoc("submit", "--no-examples").text
    assert site.posts == []


def test_what_is_merely_written_outside_stays(folder):
    solve(folder, 'MEMO.write_text("#"); return work(text)')
    assert folder.aoc("check").code == 0
    assert (folder.scratch / "memo").read_text() == "#"


def test_a_file_that_is_only_renamed_outside_stays(folder):
    solve(folder, 'MEMO.exists() or os.rename(MEMO.with_name("old"), MEMO); return work(text)')
    (folder.scratch / "old").write_text("mine")
    assert folder.aoc("check").code == 0
    assert (folder.scratch / "memo").read_text() == "mine"


def test_a_look_may_pass_its_path_by_keyword(folder):
    solve(folder, 'os.stat(path="."); os.access(path=".", mode=os.F_OK); return work(text)')
    assert folder.aoc("check").code == 0


def test_a_librarys_own_cache_is_neither_doubted_nor_removed(folder):
    library = """
        import pathlib
        FONTS = pathlib.Path.home() / "fonts.json"
        try:
            FONTS.read_text()
        except OSError:
            FONTS.write_text("[]")
    """
    folder.write("../site-packages/plots.py", library)
    place = str(folder.root.parent / "site-packages")
    solve(folder, f"import sys; sys.path.append({place!r}); import plots; return work(text)")
    assert folder.aoc("check").code == 0
    assert (folder.home / "fonts.json").exists()
    assert real_row(folder) == ("60", [])


IN_A_FOLDER = """
    import os
    from pathlib import Path
    def part1(text):
        if {look}:
            return int(Path("cache/sum").read_text())
        os.makedirs("cache", exist_ok=True)
        Path("cache/sum").write_text(str(sum(map(int, text.split()))))
        return sum(map(int, text.split()))
"""


@pytest.mark.parametrize(
    "look", ['os.path.isdir("cache")', 'Path("cache").exists()', 'list(Path("cache").glob("*"))']
)
def test_a_cache_in_a_folder_that_was_looked_for_is_put_back(folder, look):
    folder.puzzle(IN_A_FOLDER.format(look=look), text=REAL, examples=EXAMPLE)
    assert folder.aoc("run", "--example").code == 0
    assert not (folder.root / "cache").exists()


@pytest.mark.parametrize(
    "making",
    [
        'if not os.path.exists("out/a"): os.makedirs("out/a")',
        'os.makedirs("out/a", exist_ok=True)',
        'Path("out/a").mkdir(parents=True, exist_ok=True)',
    ],
)
def test_a_picture_stays_in_a_folder_that_is_made_for_it(folder, making):
    solve(folder, f'{making}\n        Path("out/a/picture").write_text("#"); return 5')
    assert folder.aoc("run", "--example").code == 0
    assert folder.read("out/a/picture") == "#"


@pytest.mark.parametrize("look", ['list(Path().glob("*.memo"))', "MEMO in Path().iterdir()"])
def test_a_listing_is_seen_where_pathlib_was_loaded_first(folder, look):
    folder.write("../early/sitecustomize.py", "import pathlib")
    folder.env["PYTHONPATH"] = str(folder.root.parent / "early")
    solve(folder, BODIES["look"].replace("MEMO.exists()", f"({look})"), '"sum.memo"')
    assert folder.aoc("run", "--example").code == 0
    assert not (folder.root / "sum.memo").exists()


def test_a_watch_that_turns_to_the_examples_and_back_leaves_no_state(folder):
    body = """try:
            return json.load(open(MEMO))
        except FileNotFoundError:
            json.dump(work(text), open(MEMO, "w"))
            return work(text)"""
    solve(folder, body, '"state.json"')
    with Session(folder, "watch", "--example") as watch:
        watch.expect("Watching the examples only")
        assert not (folder.root / "state.json").exists()
        for shown in ("60", "Watching the examples only"):
            watch.type("e")
            watch.expect(shown)
        assert folder.read("state.json") == "60"
    assert real_row(folder) == ("60", [])


POOL = """
    import multiprocessing, os
    from pathlib import Path
    def share(job):
        number, text = job
        path = Path("cache", str(number))
        if not path.exists():
            path.write_text(str(sum(map(int, text.split()[number::30]))))
        return int(path.read_text())
    def part1(text):
        os.makedirs("cache", exist_ok=True)
        with multiprocessing.get_context({method!r}).Pool(2) as pool:
            return sum(pool.map(share, [(number, text) for number in range(30)], 1))
"""


@pytest.mark.parametrize("method", [pytest.param("fork", marks=pytest.mark.posix), "spawn"])
def test_the_caches_of_a_pool_belong_to_its_job(folder, method):
    folder.puzzle(POOL.format(method=method), text="1 " * 30, examples=EXAMPLE)
    for _ in range(2):
        assert real_row(folder) == ("30", [])
        assert folder.aoc("check").code == 0
    assert "another input" in folder.aoc("run", "--input", "-", stdin="4").text


@pytest.mark.parametrize("place", ['"memo"', IN_TEMP])
def test_stress_sees_no_cache_of_the_real_input(folder, place):
    solve(folder, BODIES["look"], place, STRESS)
    folder.aoc("run")
    run = folder.aoc("stress", "--rounds", 5)
    assert run.code == 0, run
    assert real_row(folder) == ("60", [])


def test_stress_keeps_a_table_that_is_too_slow_to_make(folder):
    body = """if not MEMO.exists():
            __import__("time").sleep(2)
            MEMO.write_text("0")
        return int(MEMO.read_text()) + work(text)"""
    solve(folder, body, '"table"', STRESS)
    folder.aoc("run")
    run = folder.aoc("stress", "--rounds", 5, "--timeout", 1)
    assert run.code == 0, run


@pytest.mark.parametrize("place", ['"scratch.db"', IN_TEMP])
@pytest.mark.parametrize("start", ["pass", "MEMO.unlink(missing_ok=True)"])
def test_bench_times_a_part_with_a_scratch_database(folder, place, start):
    body = f"""{start}
        with sqlite3.connect(MEMO) as base:
            base.executescript("drop table if exists m; create table m (v)")
            base.execute("insert into m values (?)", [work(text)])
        return sqlite3.connect(MEMO).execute("select v from m").fetchone()[0]"""
    solve(folder, body, place)
    for _ in range(2):
        run = folder.aoc("bench", "--budget", 0.05, "--json")
        assert run.code == 0, run
        assert run.rows[0]["seconds"]


def test_an_example_leaves_a_database_sound_that_another_program_has_open(folder):
    body = 'return sqlite3.connect(MEMO).execute("select sum(v) from m").fetchone()[0]'
    solve(folder, body, '"words.db"')
    with closing(sqlite3.connect(folder.root / "words.db")) as browser:
        browser.executescript("pragma journal_mode=wal; create table m as select 5 as v")
        assert folder.aoc("check").code == 0
        assert folder.aoc("-c", ADD_A_ROW, command=[sys.executable]).code == 0
        browser.executescript("insert into m values (2)")
    assert real_row(folder)[0] == "17"


def test_bench_does_not_time_a_look_into_a_database(folder):
    solve(folder, BODIES["sqlite"], '"memo.db"')
    assert "No time, since it reads memo.db" in folder.aoc("bench", "--budget", 0.05).text
