"""What a run on a site's real input writes or prints stays out of git, whatever its form."""

import json
import shlex
import sys

import pytest

from harness import COMMAND
from repos import DAY, INPUT, SOLUTION, commit, real, taken

NOTE = "A run on a real input wrote"
COLUMNS = "''.join(f'{word[::-1]},seen\\n' for word in text.split()[::-1])"
WRITERS = {
    "rows.csv": f"Path('rows.csv').write_text({COLUMNS})",
    "ints.pkl": "Path('ints.pkl').write_bytes(pickle.dumps(list(map(int, text.split()))))",
    "text.gz": "Path('text.gz').write_bytes(gzip.compress(text[::-1].encode()))",
    "rows.db": (
        "db = sqlite3.connect('rows.db'); db.execute('create table t (n int)'); "
        "db.executemany('insert into t values (?)', zip(text.split())); db.commit()"
    ),
}


def solution(*lines):
    imports = "import gzip, pickle, sqlite3, subprocess, sys\nfrom pathlib import Path\n"
    body = "".join(f"    {line}\n" for line in lines)
    return f"{imports}def part1(text):\n{body}    return len(text)\n"


@pytest.fixture
def used(native, site):
    """Give a workspace in which all is committed."""
    native.write(INPUT, real(1))
    native.write(SOLUTION, solution())
    native.aoc("run", DAY)
    commit(native)
    return native


@pytest.mark.parametrize("name", WRITERS)
def test_any_form_is_ignored_and_named_once(used, name):
    used.write(SOLUTION, solution(WRITERS[name]))
    used.write("mine.txt", "my own words\n" * 500)
    assert used.aoc("run", DAY).text.count(f"{NOTE} {name}") == 1
    assert taken(used) == ["mine.txt"]
    assert NOTE not in used.aoc("run", DAY).text
    assert NOTE not in used.aoc("check", DAY).text
    assert taken(used) == ["mine.txt"]


@pytest.mark.posix
@pytest.mark.parametrize(
    "line", ["rev | gzip > $((1 + 1)).gz", "tr 0-9 a-j > rows.csv", "mkdir o; rev > o/$$.log"]
)
def test_what_a_child_writes(used, line):
    used.write(SOLUTION, solution(f"subprocess.run({line!r}, shell=True, input=text.encode())"))
    assert NOTE in used.aoc("run", DAY).text
    assert taken(used) == []


@pytest.mark.posix
def test_what_a_command_writes(folder):
    folder.git("init")
    layout = '[[layout]]\nyear = 2021\nsolution = "day{day}.sh"\ninput = "in/{day}.txt"\n'
    folder.write("aoc.toml", layout + 'command = "sh {solution}"')
    folder.write("day1.sh", "rev | gzip > $$.gz; echo 'Part 1: 7'")
    folder.write("in/1.txt", real(1))
    assert NOTE in folder.aoc("run", 2021, 1).text
    assert taken(folder) == ["aoc.toml", "day1.sh"]


def saving(name, data):
    """Return a line that saves a file as another program would, with no name in the code."""
    script = f"open({name[::-1]!r}[::-1], 'wb').write({data!r} * 999)"
    return f"subprocess.run([sys.executable, '-I', '-S', '-c', {script!r}])"


@pytest.mark.parametrize(
    ("name", "data"), [("mine.txt", b"words"), ("process", b"words"), (".day.py.swp", b"\0")]
)
def test_a_file_that_is_saved_during_the_run_is_the_users(used, name, data):
    used.write(SOLUTION, solution(saving(name, data)))
    assert NOTE not in used.aoc("run", DAY).text
    assert taken(used) == [name]


def test_so_it_is_where_the_run_writes_many_files(used):
    frames = "for n in range(30): Path(f'{n}.png').write_text('#'); Path(f'{n}.csv').write_text(%s)"
    used.write(SOLUTION, solution(frames % COLUMNS, saving("mine.txt", b"words")))
    used.aoc("run", DAY)
    assert [name for name in taken(used) if not name.endswith(".png")] == ["mine.txt"]


def test_git_takes_a_file_that_the_run_reads_and_prints(used):
    used.write(SOLUTION, solution("print(Path('banner.txt').read_text())"))
    used.write("banner.txt", "my own words\n" * 500)
    assert NOTE not in used.aoc("run", DAY).text
    assert taken(used) == ["banner.txt"]


def test_git_takes_code_pictures_and_small_files(used):
    names = ["made.py", "map.svg", "report.md"]
    lines = [f"Path({name!r}).write_text('# a line\\n' * 500)" for name in names]
    used.write(SOLUTION, solution(*lines, "Path('sum.txt').write_text('Part 1: 123456\\n' * 4)"))
    assert NOTE not in used.aoc("run", DAY).text
    assert taken(used) == [*names, "sum.txt"]


def test_git_takes_what_a_puzzle_of_no_site_writes(used):
    used.puzzle(solution(WRITERS["rows.csv"]), text=real(2))
    used.aoc("run", "demo")
    assert "rows.csv" in taken(used)


def in_shell(repo, ending):
    line = f"{shlex.quote(str(COMMAND))} run {DAY} {ending}"
    return repo.finish(repo.start("-c", line, command=("sh",)))


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
@pytest.mark.parametrize("printed", ["text", COLUMNS])
@pytest.mark.parametrize("ending", ["> out.txt", "--json 2> out.txt", "| tee out.txt"])
def test_saved_output_that_has_the_input(used, printed, ending):
    used.write(SOLUTION, solution(f"print({printed})"))
    run = in_shell(used, ending)
    assert ("3997" if printed == "text" else "7993,seen") in used.read("out.txt")
    assert taken(used) == []
    assert "--json" not in ending or run.rows


@pytest.mark.posix
def test_git_takes_saved_results(used):
    used.write(SOLUTION, solution("print('a word of progress\\n' * 9)"))
    in_shell(used, "> out.txt")
    assert taken(used) == ["out.txt"]


def test_many_small_files_count_together(used):
    pieces = "range(0, len(text), 50)"
    writing = f"for at in {pieces}: Path(f'{{at}}.piece').write_text(text[at:at + 50][::-1])"
    used.write(INPUT, real(1) * 5)
    used.write(SOLUTION, solution(writing))
    assert NOTE in used.aoc("run", DAY).text
    assert len(taken(used)) <= 1  # the last may be too short to say anything


@pytest.mark.parametrize(
    ("name", "data", "is_ignored"),
    [(".cache/a.json", "7", True), ("results.dat", "\0\7", True), ("words.txt", "a b", False)],
)
def test_a_cache_that_plain_python_wrote_is_ignored_once_a_run_finds_it(
    used, name, data, is_ignored
):
    used.write(name, data)
    used.write(SOLUTION, solution(f"if Path({name!r}).exists(): Path({name!r}).read_bytes()"))
    assert ("may be a cache" in used.aoc("run", DAY).text) == is_ignored
    assert taken(used) == ([] if is_ignored else [name])
    assert "may be a cache" not in used.aoc("run", DAY).text


def test_a_product_is_known_again_under_another_name(used):
    totals = "str([sum(map(int, text.split()[:n])) for n in range(400)])"
    used.write(SOLUTION, solution(f"Path('totals.txt').write_text({totals})"))
    used.aoc("run", DAY)
    used.write("copy.txt", used.read("totals.txt") + "\nthe bug is above")
    (used.root / "totals.txt").rename(used.root / "before.txt")
    used.write("mine.txt", "my own words\n" * 500)
    assert "before.txt" in used.aoc("list").text
    assert taken(used) == ["mine.txt"]
    assert json.loads(used.read(".aoc/products.json"))["format"] == 1
