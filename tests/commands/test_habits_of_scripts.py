"""Scripts that pass values on, count from zero, pick a function, or keep their data elsewhere."""

import pytest

LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/sol.py"\ninput = "{folder}/input.txt"\n'
READ = "n = [int(x) for x in open('input.txt')]\n"
PARTS = "def part1(n): return sum(n)\ndef part2(n): return n[0] * n[1] * n[2]\n" + READ
EXAMPLE = '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\npart2 = 24\n'


def adopt(folder, source, keys=""):
    folder.write("2021/day01/sol.py", source + "\n")
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("aoc.toml", LAYOUT + keys)


def rows(folder, *options):
    return folder.aoc("run", 2021, 1, "--json", *options).rows


def both_ways(folder):
    return rows(folder), rows(folder, "--part", 1) + rows(folder, "--part", 2)


def answers(rows):
    return [row["answer"] for row in rows]


def two_parts(first, calls):
    second = "def part2(n, top=30): print(n[0] * n[1] * top)"
    return f"def show(x): print(x)\ndef part1(n): {first}\n{second}\n{READ}{calls}"


@pytest.mark.parametrize(
    ("printing", "calls"),
    [
        ("print", "top = part1(n)\npart2(n, top)"),
        ("show", "top = part1(n)\npart2(n, top=top)"),
        ("show", "part1(n)\npart2(n)"),
        ("print", "show.top = part1(n)\npart2(n, show.top)"),
    ],
)
def test_a_value_that_is_never_shown_gives_way_to_the_printed_one(folder, printing, calls):
    adopt(folder, two_parts(f"{printing}(sum(n)); return max(n)", calls))
    for found in both_ways(folder):
        assert answers(found) == ["60", "6000"]
        assert "returned 30" in found[0]["warnings"][0]
        assert found[1]["warnings"] == []
    folder.write("2021/day01/sol.toml", EXAMPLE.replace("part2 = 24\n", ""))
    assert folder.aoc("check", "--json").column("status") == ["correct"]
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    assert rows(folder)[0]["warnings"] == []


@pytest.mark.parametrize(
    ("first", "calls"),
    [
        ("print(sum(n)); return max(n)", "top = part1(n)\nprint(top)\npart2(n, top)"),
        ("print(max(n)); return max(n)", "top = part1(n)\npart2(n, top)"),
        ("print('thinking'); return max(n)", "top = part1(n)\npart2(n, top)"),
        ("return max(n)", "top = part1(n)\npart2(n, top)"),
    ],
)
def test_a_value_that_is_shown_or_has_no_rival_stays_sure(folder, first, calls):
    adopt(folder, two_parts(first, calls))
    [row] = rows(folder, "--part", 1)
    assert (row["answer"], row["warnings"]) == ("30", [])


@pytest.mark.parametrize(
    "source",
    [
        READ + "print('Part 0:', sum(n))\nprint('Part 1:', n[0] * n[1] * n[2])",
        READ + "print('Part 0')\nprint(sum(n))\nprint('Part 1')\nprint(n[0] * n[1] * n[2])",
        READ + "for i, x in enumerate([sum(n), n[0] * n[1] * n[2]]): print(f'Part {i}: {x}')",
        PARTS + "for i, f in enumerate([part1, part2]): print(f'Part {i}: {f(n)}')",
        PARTS.replace("part1", "part0").replace("part2", "part1")
        + "print('Part 0:', part0(n))\nprint('Part 1:', part1(n))",
        PARTS.replace("part1", "part0").replace("part2", "part1")
        + "a, b = part0(n), part1(n)\nprint('Part 0:', a)\nprint('Part 1:', b)",
    ],
)
def test_labels_may_count_from_zero(folder, source):
    adopt(folder, source)
    for found in both_ways(folder):
        assert answers(found) == ["60", "6000"]
    if "def part2" not in source:
        assert all(row["warnings"] for row in rows(folder))
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    assert rows(folder)[0]["warnings"] == []


@pytest.mark.parametrize(
    "printing",
    [
        "print('Part 0:', n[0])\nprint('Part 1:', sum(n))\nprint('Part 2:', n[1])",
        "print('Part 0: 3 ms')\nprint('Part 1:', sum(n))",
        "print('task 0:', n[0])\nprint('Part 1:', sum(n))",
    ],
)
def test_a_zero_that_is_no_part_changes_nothing(folder, printing):
    adopt(folder, READ + printing)
    for found in both_ways(folder):
        assert (found[0]["answer"], found[0]["warnings"]) == ("60", [])


@pytest.mark.parametrize("part", [1, 2])
@pytest.mark.parametrize(
    "switch",
    [
        "solve = part1 if PART == 1 else part2\nprint(solve(n))",
        "print({1: part1, 2: part2}[PART](n))",
        "PARTS = [part1, part2]\nsolve = PARTS[PART - 1]\nprint(f'Part {PART}:', solve(n))",
        "if PART == 1:\n    solve = part1\nelse:\n    solve = part2\nprint(solve(n))",
    ],
)
def test_a_switch_may_pick_the_function(folder, switch, part):
    adopt(folder, f"PART = {part}\n{PARTS}{switch}")
    assert answers(rows(folder)) == ["60", "6000"]
    folder.write("2021/day01/sol.toml", EXAMPLE)
    assert folder.aoc("check", "--json").column("status") == ["correct", "correct"]


def test_a_part_that_has_a_function_is_to_be_called_before_it_is_given_up(folder):
    adopt(folder, PARTS + "PART = 1\nprint({1: part1, 2: part2}[PART](n) + 0)")
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    folder.aoc("answer", 2021, 1, "--part", 2, "--correct", 6000)
    assert "Have it call `part2`" in folder.aoc("check", "--real").text


@pytest.mark.parametrize(
    ("value", "use", "is_sure"),
    [
        ("'10 20 30'", "data.split()", True),
        ("'10 20 30'.split()", "data", True),
        ("'10 20 30'", "example.split()", False),
        ("'10 20 30'.split()", "example.split()", False),
    ],
)
def test_the_input_may_be_pasted_into_a_helper(folder, value, use, is_sure):
    adopt(folder, f"from pasted import data, example\nprint('Part 1:', sum(map(int, {use})))")
    folder.write("2021/day01/pasted.py", f"data = {value}\nexample = '2 3 4'\n")
    assert (rows(folder)[0]["warnings"] == []) == is_sure


def test_the_prints_of_a_script_for_both_parts_are_headed_by_neither(folder):
    adopt(folder, READ + "print(sum(n))\nprint(n[0] * n[1] * n[2])")
    assert "── printed on real input\n" in folder.aoc("run", 2021, 1, "--part", 2).err


def save_and_load(folder, first):
    saving = "import json\njson.dump(sorted(n), open('sorted.json', 'w'))\nprint(sum(n))"
    adopt(folder, first + saving, 'part2 = "{folder}/two.py"\n')
    loading = "import json\nn = json.load(open('sorted.json'))\nprint(n[0] * n[1] * n[2])\n"
    folder.write("2021/day01/two.py", loading)
    folder.write("2021/day01/sol.toml", EXAMPLE)


def test_what_part_1_saves_of_an_example_is_that_example_to_part_2(folder):
    save_and_load(folder, READ)
    assert answers(rows(folder)) == ["60", "6000"]
    assert folder.aoc("check", "--json").column("status") == ["correct", "correct"]
    assert answers(rows(folder, "--part", 2)) == ["6000"]


def test_what_part_1_saves_of_another_file_is_not(folder):
    save_and_load(folder, READ.replace("input.txt", "test.txt"))
    folder.write("2021/day01/test.txt", "4\n3\n2\n")
    assert "correct" not in folder.aoc("check", "--json").column("status")


@pytest.mark.parametrize(("paste", "is_doubted"), [("n = [2, 3, 4]", True), ("", False)])
def test_a_real_answer_that_is_the_examples_is_doubted(folder, paste, is_doubted):
    adopt(folder, f"{READ}{paste}\nprint('Part 1:', sum(n))")
    folder.write("2021/day01/sol.toml", EXAMPLE)
    [row] = rows(folder, "--part", 1)
    assert ("is the answer to an example" in str(row["warnings"])) == is_doubted


def test_so_is_a_modules_and_force_alone_sends_it(folder, site):
    folder.write("inputs/aoc2021_day01.txt", "10\n20\n30\n")
    folder.write("solutions/aoc2021_day01.py", "def part1(text): return 9")
    folder.write("solutions/aoc2021_day01.toml", '[[example]]\ninput = "4 5"\npart1 = 9')
    assert "9 is the answer to an example" in folder.aoc("run").text
    assert "--yes" not in folder.aoc("submit").text
    assert site.posts == []
    folder.aoc("submit", "--force")
    assert site.posts == [("1", "9")]


@pytest.mark.parametrize(
    ("test", "is_shown"),
    [("print('FAIL: 1 is not 2')", True), ("for _ in range(20): print('FAIL: 1 is not 2')", False)],
    ids=["a test of its own", "a loop's debugging"],
)
def test_a_check_shows_a_printed_failure(folder, test, is_shown):
    adopt(folder, f"{test}\n{READ}print('Part 1:', sum(n))")
    folder.write("2021/day01/sol.toml", EXAMPLE)
    assert ("FAIL: 1 is not 2" in folder.aoc("check", "--part", 1).text) == is_shown
