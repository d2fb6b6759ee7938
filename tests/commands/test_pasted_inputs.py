"""A long literal in a day that reads no input is a real input, although no file has its text."""

import pytest

from repos import commit, real, taken

DAY = "2021/day02.py"
NUMBERS = [n * 7919 % 99991 for n in range(1, 400)]
TEXT = "\n".join(map(str, NUMBERS))
IN_A_STRING = f'DATA = """\n{TEXT}"""\nprint("Part 1:", sum(map(int, DATA.split())))\n'
IN_A_LIST = f'print("Part 1:", sum({NUMBERS}))\n'
SHORT = 'print("Part 1:", 347991 * 2)\n'


@pytest.fixture
def adopted(repo):
    repo.write("aoc.toml", '[[layout]]\nsolution = "{year}/day{day:02}.py"\n')
    commit(repo)
    return repo


@pytest.mark.parametrize("source", [IN_A_STRING, IN_A_LIST], ids=["string", "list"])
def test_a_new_file_is_ignored_and_kept_until_the_input_is_out(adopted, source):
    adopted.write(DAY, source)
    assert f"a real input in {DAY}" in adopted.aoc("run", "2021", "2").text
    assert adopted.read(f".aoc/kept/{DAY}") == source
    for edited in (source, source + "def unfinished(\n"):
        adopted.write(DAY, edited)
        adopted.aoc("list")
        assert DAY not in taken(adopted)
    adopted.write(DAY, SHORT)
    adopted.aoc("list")
    assert DAY in taken(adopted)


def test_a_tracked_file_is_named_by_each_command(adopted):
    adopted.write(DAY, SHORT)
    commit(adopted)
    adopted.write(DAY, IN_A_STRING)
    for words in (["run", "2021", "2"], ["list"]):
        assert "which git tracks" in adopted.aoc(*words).text
    doctor = adopted.aoc("doctor")
    assert doctor.code == 1
    assert f"a real input inside {DAY}" in doctor.text


@pytest.mark.parametrize(
    "source",
    [f'"""{TEXT}"""\n{SHORT}', f"TABLE = {NUMBERS}\nprint(TABLE[int(input())])\n"],
    ids=["docstring", "table"],
)
def test_other_long_literals_are_left_to_git(adopted, source):
    adopted.write(DAY, source)
    if "TABLE" in source:
        adopted.write("inputs/aoc2021_day02.txt", "7")
    adopted.aoc("run", "2021", "2")
    assert DAY in taken(adopted)


GRID = "#..//.*/.#'\n" * 100
PROSE = "You see that there are lamps. What is the sum of your lamps in this example?\n" * 20
PASTES = {
    "day3/input.js": f"// it's mine\nmodule.exports = `{TEXT}`;\n",
    "day3/list.ts": f"export default {NUMBERS};\n",
    "day3/main.pl": f"print <DATA>;\n__DATA__\n{TEXT}\n",
    "day3/raw.rs": f'fn f<\'a>() {{}}\nconst S: &str = r#"{GRID}"#;\n',
    "day3/plain.rs": f'const Q: char = \'"\';\nconst S: &str = "\\\n{TEXT}";\n',
    "day3/main.go": f"package main\nvar s = `{GRID}`\n",
    "day3/main.cpp": f'#include <string>\nauto s = R"({TEXT})";\n',
    "Day03.java": f'class A {{ String s = """\n{TEXT}"""; }}\n',
    "Day03.kt": "val s = " + " +\n".join(f'"{n}\\n"' for n in NUMBERS),
    "day3/here.rb": f"s = <<~TEXT\n{GRID}TEXT\n",
    "day3/end.rb": f"puts DATA.read\n__END__\n{GRID}",
    "day3/main.lua": f"local s = [[{TEXT}]]\n",
    "2021/day03.py": IN_A_STRING,
    "lib/inputs.py": f"def numbers():\n    return {NUMBERS}\n",
}
OTHERS = {
    "day4/block.js": f"/* `{TEXT}` */\n",
    "day4/lines.rb": "".join(f"# '{n}',\n" for n in NUMBERS),
    "day4/begin.rb": f"=begin\n{TEXT}\n=end\n",
    "day4/doc.ex": f'@moduledoc """\n{PROSE}"""\n',
    "day4/code.js": 'let a = s.split(/"/);\n' + "a = f(a, 1) + g('x');\n" * 99 + 'f("");\n',
    "day4/unfinished.py": "total = f(1)\n" * 99 + "def g(\n",
    "lib/primes.js": f"export default {NUMBERS};\n",
    "lib/md5.c": f"int k[] = {NUMBERS};\n",
}


def test_an_input_that_was_never_met_is_found_in_any_language(adopted):
    for name, source in (PASTES | OTHERS).items():
        adopted.write(name, source)
    adopted.aoc("list")
    assert {*PASTES, *OTHERS} & set(taken(adopted)) == set(OTHERS)
    for name, source in PASTES.items():
        assert adopted.read(f".aoc/kept/{name}") == source
        adopted.write(name, "x = 1\n" * 200)
    adopted.aoc("list")
    assert set(PASTES) <= set(taken(adopted))


def test_init_finds_an_input_in_code_that_no_layout_runs(repo):
    repo.write("day3/index.js", "console.log(require('./input'))")
    repo.write("day3/input.js", PASTES["day3/input.js"])
    repo.aoc("init", "--yes", "--year", 2021)
    assert "day3/input.js" not in taken(repo)
    assert "day3/index.js" in taken(repo)


@pytest.mark.parametrize(
    ("text", "is_a_table"), [(real(2), True), (TEXT, False), ("1\n2\n", False)], ids=range(3)
)
def test_the_days_real_input_settles_whether_a_literal_is_a_table(adopted, text, is_a_table):
    adopted.write(DAY, IN_A_LIST)
    adopted.aoc("list")
    assert DAY not in taken(adopted)
    adopted.write("inputs/aoc2021_day02.txt", text)
    adopted.aoc("list")
    assert (DAY in taken(adopted)) == is_a_table
