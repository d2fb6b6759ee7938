"""Libraries load once, and nothing that a solution does is changed by that."""

import json
import os
import shutil
import sys
import textwrap

import psutil
import pytest

from harness import constants, needs_posix, wait_until
from stand_in import TOKEN
from terminal import Session

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks after a library")
COUNTED = "import os\nwith open(os.environ['LOADS'], 'a') as log: print(__name__, file=log)\n"
EXAMPLES = '[[example]]\ninput = "a"\npart1 = 1\npart2 = 1\n' * 2
ONE = "def part1(text): return 1\npart2 = part1\n"


class Shelf:
    """Invented libraries, as if installed, which log each time that they are imported."""

    def __init__(self, folder):
        self.path, self.log = folder.home / "site-packages", folder.home / "loads"
        self.path.mkdir()
        self.log.touch()
        folder.env["TEST_SITE_PACKAGES"] = str(self.path)
        folder.env["LOADS"] = str(self.log)
        self.env, self.well_known = folder.env, ["numpy", "aocd"]

    def add(self, name, source="", *, well_known=True):
        if well_known:
            self.well_known.append(name.partition("/")[0])
            self.env |= constants(common__imports__WELL_KNOWN=self.well_known)
        path = self.path / f"{name}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(COUNTED + textwrap.dedent(source))

    def loads(self, name):
        return self.log.read_text().split().count(name)


@pytest.fixture
def shelf(folder):
    return Shelf(folder)


@pytest.fixture(params=["fork", "no fork"])
def either(folder, request):
    if request.param == "no fork":
        folder.env["TEST_NO_FORK"] = "1"
    else:
        needs_posix()


def both(head, answer):
    return f"{textwrap.dedent(head)}\ndef part1(text): return {answer}\npart2 = part1\n"


def answers(folder, *arguments):
    run = folder.aoc("run", "--json", "--jobs", 1, *arguments)
    assert not any(run.column("error")), run
    return run.column("answer")


@linux_only
def test_a_library_loads_once_and_the_users_code_for_each_job(folder, shelf):
    shelf.add("heavy/__init__", "A = B = 1\nprint('hello from heavy')")
    folder.write("solutions/_tools.py", COUNTED)
    folder.write(
        "solutions/_grid.py", "import heavy\ndef size(): return heavy.A\nSTEPS = list('ab')"
    )
    heads = [
        '"""A docstring."""\nimport sys\nLIMIT = 9\nimport heavy\nimport _tools',
        "import heavy as h",
        "from _grid import size",
        "from _grid import *",
    ]
    for number, head in enumerate(heads):
        folder.puzzle(f"{head}\n{ONE}", name=f"p{number}", examples=EXAMPLES)
    assert folder.aoc("check", "--jobs", 1).code == 0
    assert (shelf.loads("heavy"), shelf.loads("_tools")) == (1, 4)
    assert folder.aoc("run", "p1").out.count("hello from heavy") == 2


@linux_only
def test_an_adopted_script_is_warm_and_numpy_reads_the_example(folder, shelf):
    shelf.add("heavy")
    script = """
        import heavy, numpy, sys
        print("Part 1:", numpy.loadtxt(sys.argv[1], int).sum())
    """
    folder.write("2021/day1.py", script)
    folder.write("2021/1.in", "20\n30\n")
    example = '[[example]]\ninput = "{}\\n1"\npart1 = {}\n'
    assert folder.aoc("init", "--yes").code == 0
    folder.write("2021/day1.toml", example.format(1, 2) + example.format(2, 3))
    before = shelf.loads("heavy")
    assert folder.aoc("check", "--json").column("status") == ["correct"] * 2
    assert shelf.loads("heavy") == before + 1


@pytest.mark.windows
def test_a_patch_a_cache_and_a_neighbours_import_stay_where_they_are(folder, shelf, either):
    shelf.add("heavy", "CACHE = []")
    shelf.add("other")
    look = "[len(heavy.CACHE), int(hasattr(heavy, 'x')), int('other' in sys.modules)]"
    spoil = (
        "\ndef look():\n    seen = {}\n    heavy.CACHE.append(1)\n    heavy.x = 1\n    return seen"
    )
    folder.puzzle(both("import sys, heavy, other" + spoil.format(look), "look()"), name="a")
    folder.puzzle(both("import sys, heavy" + spoil.format(look), "look()"), name="b")
    folder.puzzle(both("import sys", "int('heavy' in sys.modules)"), name="c")
    assert answers(folder) == ["[0, 0, 1]"] * 2 + ["[0, 0, 0]"] * 2 + ["0"] * 2


def test_a_setting_before_an_import_takes_effect(folder, shelf, either):
    shelf.add("heavy", "SEEN = os.environ.get('MODE', 'none')")
    shelf.add("matplotlib/__init__", "NAME = 'none'\ndef use(name): globals()['NAME'] = name")
    shelf.add("matplotlib/pyplot", "from matplotlib import NAME as SEEN")
    folder.write("solutions/_setup.py", "import os\ndef run(): os.environ.update(MODE='helper')")
    heads = {
        "none": "import heavy\nos.environ['MODE'] = 'late'",
        "one": "assert 'MODE' not in os.environ\nos.environ['MODE'] = 'one'\nimport heavy",
        "two": "os.environ.setdefault('MODE', 'two')\nimport heavy",
        "three": "os.environ['MODE'] = 'three'\nimport heavy",
        "xx": "os.environ['MODE'] = 'x' * 2\nimport heavy",
        "helper": "from _setup import run\nrun()\nimport heavy",
        "Agg": "import matplotlib\nmatplotlib.use('Agg')\nimport matplotlib.pyplot as heavy",
        "pdf": "import matplotlib as m\nm.use('PDF'.lower())\nimport matplotlib.pyplot as heavy",
    }
    for number, head in enumerate(heads.values()):
        folder.puzzle(both(f"import os\n{head}", "heavy.SEEN"), name=f"p{number}")
    assert answers(folder, "--part", 1) == list(heads)


def test_a_helper_wins_over_a_library_of_its_name(folder, shelf, either):
    shelf.add("heavy", "WHO = 'library'")
    shelf.add("outer", "from heavy import WHO")
    folder.write("solutions/own/heavy.py", "WHO = 'helper'")
    folder.write("extra/heavy.py", "WHO = 'inserted'")
    folder.puzzle(both("from outer import WHO", "WHO"), name="a")
    folder.write("solutions/own/b.py", both("from outer import WHO", "WHO"))
    folder.write("solutions/own/c.py", both("from heavy import WHO", "WHO"))
    inserting = "import sys\nsys.path.insert(0, 'extra')\nfrom heavy import WHO"
    folder.puzzle(both(inserting, "WHO"), name="d")
    for name in "bc":
        folder.write(f"inputs/{name}.txt", "1")
    found = answers(folder, "--part", 1)
    assert found == ["library", "helper", "helper", "inserted"]


@linux_only
def test_random_generators_differ_from_job_to_job(folder):
    head = "import random, numpy.random, sympy.core.random"
    draws = "[random.random(), numpy.random.random(), sympy.core.random.random()]"
    folder.puzzle(both(head, draws))
    first, second = map(json.loads, answers(folder))
    assert not set(first) & set(second)


@linux_only
def test_a_part_meets_the_collector_as_under_plain_python(folder, shelf):
    shelf.add("heavy", "ROWS = [[] for _ in range(200_000)]")
    counting = """
        import gc, heavy
        def part1(text):
            young = sum(len(gc.get_objects(generation)) for generation in (0, 1))
            return [young, len(gc.get_objects(2))]
    """
    folder.puzzle(counting)
    young, old = json.loads(*answers(folder))
    assert young < 50_000
    assert old > 150_000


UNFIT = {
    "thread": """
        from concurrent.futures import ThreadPoolExecutor
        pool = ThreadPoolExecutor(1)
        pool.submit(int).result()
        def use(): return pool.submit(int, 1).result(20)
    """,
    "native": """
        import ctypes
        libc = ctypes.CDLL(None)
        libc.pthread_create(ctypes.byref(ctypes.c_void_p()), None, libc.pause, None)
        def use(): return len(os.listdir("/proc/self/task")) - 1
    """,
    "file": "file = open(__file__, 'rb', 0)\ndef use(): return int(bool(file.read()))",
    "shared": "import mmap\nm = mmap.mmap(-1, 1)\ndef use():\n    m[0] += 1\n    return m[0]",
    "folder": """
        import tempfile
        own = tempfile.TemporaryDirectory()
        def use(): return int(os.path.isdir(own.name))
    """,
}


@linux_only
def test_a_library_that_a_fork_would_change_is_loaded_for_each_job(folder, shelf):
    for name, source in UNFIT.items():
        shelf.add(f"lib_{name}", source)
        folder.puzzle(both(f"from lib_{name} import use", "use()"), name=name)
    assert answers(folder) == ["1"] * 2 * len(UNFIT)
    folder.assert_no_process_left()


def test_a_library_that_reads_the_workspace_or_the_site_does_so_inside_the_job(folder, shelf, site):
    folder.write("../home/.config/aocd/token", TOKEN)
    shelf.add("wrapper", "from aocd import data, submit", well_known=False)
    day = "import aocd\nimport wrapper\ndef part1(text): return wrapper.submit(1) or wrapper.data"
    folder.puzzle(day, name="aoc2021_day01", text="first")
    direct = "from aocd import data, submit\ndef part1(text): return submit(1) or data"
    folder.puzzle(direct, name="aoc2021_day02", text="second")
    shelf.add("reader", "TEXT = open('note').read()", well_known=False)
    folder.write("note", "old")
    folder.puzzle("open('note', 'w').write('new')\n" + both("import reader", "reader.TEXT"))
    assert answers(folder, "--part", 1) == ["first", "second", "new"]
    assert site.requests == []


def test_an_import_that_hangs_or_fails_names_the_users_line(folder, shelf, either):
    shelf.add("fine")
    sources = {"stuck": "while True: pass", "broken": "1 / 0", "fatal": "os._exit(3)"}
    for name, source in sources.items():
        shelf.add(f"lib_{name}", source)
        folder.write(f"solutions/_{name}.py", f"import os\n\nimport lib_{name}")
        folder.puzzle(f"import fine\nimport _{name}\n{ONE}", name=name)
    folder.puzzle(both("try: import lib_broken\nexcept ArithmeticError: pass", 7), name="tried")
    broken, fatal, stuck, tried, _ = folder.aoc("run", "--json", "--timeout", 3).rows
    assert stuck["status"] == "timeout" and shelf.loads("lib_stuck") == 1
    for row in (broken, stuck):
        places = [line.strip() for line in row["error"].replace("\\", "/").splitlines()]
        assert [line for line in places if line.startswith("File")] == [
            f'File "solutions/{row["puzzle"]}.py", line 2, in <module>',
            f'File "solutions/_{row["puzzle"]}.py", line 3, in <module>',
        ]
    assert "ZeroDivisionError" in broken["error"] and "exited with code 3" in fatal["error"]
    assert tried["answer"] == "7"
    folder.assert_no_process_left()


@pytest.mark.windows
def test_watch_keeps_a_library_until_it_is_edited(folder, shelf, either):
    shelf.add("heavy", "BASE = 7000")
    folder.puzzle("import heavy\ndef part1(text): return heavy.BASE + 1")
    with Session(folder, "watch", terminal=False) as session:
        session.expect("7001")
        folder.puzzle("import heavy\ndef part1(text): return heavy.BASE + 2", text=None)
        session.expect("7002")
        if "TEST_NO_FORK" in folder.env or sys.platform != "linux":
            wait_until(lambda: shelf.loads("heavy") > 2)  # a spare, ahead of the next save
        else:
            assert shelf.loads("heavy") == 1
        shelf.add("heavy", "BASE = 80000")
        folder.puzzle("import heavy\ndef part1(text): return heavy.BASE + 3", text=None)
        session.expect("80003")
    folder.assert_no_process_left()


@linux_only
def test_a_part_is_not_charged_for_copying_the_libraries_memory(folder, shelf):
    shelf.add("heavy", "ROWS = [[] for _ in range(200_000)]")
    counting = """
        import heavy, resource
        def part1(text):
            before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
            for row in heavy.ROWS: pass
            return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before
        part2 = part1
    """
    if tuple(map(int, os.uname().release.split(".")[:2])) < (5, 14):
        pytest.skip("this kernel cannot copy pages ahead")
    folder.puzzle(counting, name="a")
    folder.puzzle(ONE, name="b")
    assert max(map(int, answers(folder, "a"))) < 100
    assert int(answers(folder)[0]) < 100


def test_bench_imports_for_each_sample(folder, shelf):
    shelf.add("heavy")
    shelf.add("late")
    folder.puzzle("import heavy\n__import__('late')\ndef part1(text): return 1")
    assert folder.aoc("bench", "--budget", 0.2).code == 0
    assert shelf.loads("heavy") == shelf.loads("late") > 2


@linux_only
def test_an_archive_keeps_only_a_few_warm_processes(folder, shelf):
    for number in range(20):
        shelf.add(f"heavy{number}")
        folder.puzzle(f"import heavy{number}\ndef part1(text): return 1", name=f"p{number:02}")
    waiting = "import os, time\ndef part1(text):\n    os.mkdir('last')\n    time.sleep(600)"
    folder.puzzle(waiting, name="z")
    process = folder.start("run", "--jobs", 1)
    wait_until((folder.root / "last").exists, 120)
    assert len(psutil.Process(process.pid).children()) <= 8
    process.kill()
    folder.assert_no_process_left()
    assert not any(folder.scratch.iterdir())


@linux_only
@pytest.mark.parametrize("words", ["run", "check demo", "check --last", "run --example"])
def test_the_worker_that_starts_before_the_command_is_the_one_that_serves_it(folder, shelf, words):
    shelf.add("heavy")
    folder.puzzle(f"import heavy\n{ONE}", examples=EXAMPLES)
    assert folder.aoc(*words.split()).code == 0 and shelf.loads("heavy") == 1
    assert folder.aoc("run", "missing").code == 2 and not any(folder.scratch.iterdir())


def test_a_spare_that_printed_and_loaded_while_it_waited_still_runs(folder, shelf):
    shelf.add("heavy", "print('hello from heavy')")
    folder.env["TEST_NO_FORK"] = "1"
    folder.puzzle(both("import heavy, time", "time.sleep(2) or 7"))
    assert answers(folder) == ["7", "7"]


OWN_PACKAGE = """
    import heavy, signal, sys
    SEEN = [os.path.basename(sys.argv[0]), os.path.basename(sys.path[0]), os.environ.get("MODE")]
    os.chdir("solutions")
"""


@pytest.mark.parametrize("way", ["PYTHONPATH", "editable"])
def test_the_users_own_package_runs_for_each_job_even_under_a_librarys_name(folder, shelf, way):
    shelf.add("heavy")
    place = folder.home / ("mine/site-packages" if way == "PYTHONPATH" else "mine")
    source = "import heavy\n" + COUNTED + textwrap.dedent(OWN_PACKAGE)
    folder.write(place / "kit/__init__.py", source)
    folder.env |= constants(common__imports__WELL_KNOWN=["heavy", "kit"])
    if way == "PYTHONPATH":
        folder.env["PYTHONPATH"] += os.pathsep + str(place)
    else:
        (shelf.path / "mine.pth").write_text(str(place))
    folder.puzzle(both("import os, kit", "' '.join(map(str, kit.SEEN + os.listdir()))"))
    assert answers(folder) == ["demo.py solutions None demo.py"] * 2
    assert shelf.loads("kit") == 2


@pytest.mark.parametrize("way", ["sys.argv[0]", "sys.modules['__main__'].__file__"])
def test_an_installed_helper_finds_the_script_that_imports_it(folder, shelf, either, way):
    shelf.add("heavy")
    shelf.add("advent", f"import sys\nDAY = 7 if 'day7' in {way} else 1", well_known=False)
    folder.write("day7.py", "import heavy, advent\nprint('Part 1:', int(input()) * advent.DAY)")
    folder.write("inputs/aoc2021_day07.txt", "6")
    folder.write("aoc.toml", '[[layout]]\nsolution = "day{day}.py"\nyear = 2021')
    assert answers(folder, "--part", 1) == ["42"]


def test_an_installed_helper_finds_the_module_that_imports_it(folder, shelf, either):
    source = "import sys\nMAIN = sys.modules['__main__'].__file__\nARGUMENT = sys.argv[0]"
    shelf.add("advent", source, well_known=False)
    folder.puzzle(both("import advent", "[advent.MAIN[-7:], advent.ARGUMENT[-7:]]"))
    assert answers(folder) == ['["demo.py", "demo.py"]'] * 2


def test_a_pools_child_finds_that_module_too(folder, shelf):
    shelf.add("advent", "import sys\nMAIN = sys.modules['__main__'].__file__", well_known=False)
    source = """
        import advent, multiprocessing
        def look(): return advent.MAIN[-7:]
        def part1(text):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                return pool.apply(look)
    """
    folder.puzzle(source)
    assert answers(folder) == ["demo.py"]
    assert shelf.loads("advent") == 2


def test_what_another_library_sets_is_seen_by_a_well_known_one_after_it(folder, shelf, either):
    shelf.add("setter", "os.environ['MODE'] = 'set'", well_known=False)
    shelf.add("heavy", "SEEN = os.environ.get('MODE')")
    folder.puzzle(both("import setter, heavy", "heavy.SEEN"))
    assert answers(folder) == ["set"] * 2
    assert shelf.loads("setter") == 2


def test_warm_false_loads_nothing_ahead(folder, shelf):
    shelf.add("heavy", "import sys\nSEEN = os.path.basename(sys.argv[0])")
    folder.puzzle(both("import heavy", "heavy.SEEN"))
    folder.write("aoc.toml", "warm = false")
    assert answers(folder) == ["demo.py"] * 2 and shelf.loads("heavy") == 2


def test_numba_has_a_cache_for_each_input(folder, shelf):
    """Like numba, this library reads its settings as it is imported, and again on request."""
    library = """
import sys, types
config = sys.modules['numba.core.config'] = types.ModuleType('numba.core.config')
def reload_config():
    config.CACHE_DIR = os.environ.get('NUMBA_CACHE_DIR')
config.reload_config = reload_config
reload_config()
"""
    shelf.add("numba", library)
    folder.puzzle(both("import numba", "numba.config.CACHE_DIR"))
    first, second = answers(folder)
    assert first == second and os.path.dirname(first) == str(folder.root / "__pycache__/_workspace")
    assert answers(folder) == [first, first]
    folder.write("inputs/demo.txt", "another")
    assert first not in answers(folder)


def test_a_swept_temporary_folder_costs_no_later_save(folder):
    source = """
        import multiprocessing
        def double(n): return 2 * n
        def part1(text):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                return pool.apply(double, [int(text)])
    """
    folder.puzzle(source, text="1111")
    with Session(
        folder, "watch", "--timeout", 20, terminal=False, env={"TEST_NO_MEMFD": "1"}
    ) as it:
        it.expect("(?s)2222.*Watching")
        for each in folder.scratch.iterdir():
            shutil.rmtree(each)
        folder.write("inputs/demo.txt", "2222")
        it.expect("4444")
