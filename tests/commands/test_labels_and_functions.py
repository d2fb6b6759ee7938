"""An adopted part's answer is what the file shows as that part's, whichever parts are asked for."""

import pytest

PARTS = """
def part1(n): return sum(n)
def part2(n): return n[0] * n[1] * n[2]
def fast(n): return n[0] * n[1] * n[2] + 1
n = [int(x) for x in open('input.txt')]
"""
READ = "n = [int(x) for x in open('input.txt')]\n"
LAYOUT = '[[layout]]\nsolution = "{year}/day{day:02}/sol.py"\ninput = "{folder}/input.txt"\n'
CROSSED = "print('Part 1:', part2(n))\nprint('Part 2:', part1(n))"


def adopt(folder, source, keys=""):
    folder.write("2021/day01/sol.py", source + "\n")
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("aoc.toml", LAYOUT + keys)


def rows(folder, *options):
    return folder.aoc("run", 2021, 1, "--json", *options).rows


def answers(rows):
    return [row["answer"] for row in rows]


@pytest.mark.parametrize(
    "printing",
    [
        CROSSED,
        "print('Part 2:', part1(n))\nprint('Part 1:', part2(n))",
        "a, b = part1(n), part2(n)\nprint(f'Part 1: {b}, part 2: {a}')",
        "print('Part 1')\nprint(part2(n))\nprint('Part 2')\nprint(part1(n))",
    ],
)
def test_crossed_labels_count_and_are_doubtful(folder, printing):
    adopt(folder, PARTS + printing)
    for found in (rows(folder), rows(folder, "--part", 1) + rows(folder, "--part", 2)):
        assert answers(found) == ["6000", "60"]
        for row in found:
            assert "function returned" in row["warnings"][0]


def test_crossed_labels_pass_no_example(folder):
    adopt(folder, PARTS + CROSSED)
    folder.write("2021/day01/sol.toml", '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\npart2 = 24')
    assert folder.aoc("check", "--json").column("status") == ["wrong", "wrong"]


def test_a_known_answer_settles_that_the_labels_are_right(folder):
    adopt(folder, PARTS + CROSSED)
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 6000)
    assert rows(folder)[0]["warnings"] == []


@pytest.mark.parametrize(
    "printing",
    [
        "print(part1(n)); print(fast(n))",
        "print(part1(n), fast(n))",
        "print(f'{part1(n)} {fast(n)}')",
        "print('Part 1:', part1(n))\nprint('slow:', part2(n))\nprint('Part 2:', fast(n))",
        "print('Part 1:', part1(n))\nprint('Part 2:', fast(n))\nprint('slow:', part2(n))",
    ],
)
def test_a_rewritten_part_is_not_checked_by_its_old_function(folder, printing):
    adopt(folder, PARTS + printing)
    assert answers(rows(folder)) == ["60", "6001"]
    assert answers(rows(folder, "--part", 2)) == ["6001"]
    folder.aoc("answer", 2021, 1, "--part", 2, "--correct", 6000)
    assert folder.aoc("check", "--real").code == 1


@pytest.mark.parametrize(
    "printing",
    [
        "print(part1(n))\nprint('Part 1 took', len(n), 'seconds')\nprint(part2(n))",
        "print(part1(n))\nprint('Part 1:', 1 / 8)\nprint(part2(n))",
        "print('Part 1: OK')\nprint(part1(n))\nprint(part2(n))",
        "print(f'Part 1: {part1(n)} of {len(n) * 100}')\nprint(f'Part 2: {part2(n):,}')",
        "print('Part 1')\nprint(len(n))\nprint(part1(n))\nprint('Part 2')\nprint(part2(n))",
        "print(part1(n), 1 / 8)",
    ],
)
def test_other_values_beside_a_returned_answer_raise_no_doubt(folder, printing):
    adopt(folder, PARTS + printing)
    found = rows(folder)
    assert answers(found) == ["60", "6000"]
    assert found[0]["warnings"] == []


@pytest.mark.parametrize(
    "printing",
    [
        "a, b = part1(n), part2(n)\nprint('Part 1:', a)\nprint('Part 2:', b)",
        "def both(): return part1(n), part2(n)\na, b = both()\nprint('Part 1:', a, 'Part 2:', b)",
    ],
)
def test_part_1_under_its_own_label_does_not_wait_for_part_2(folder, printing):
    adopt(folder, f"{PARTS}def part2(n): open('reached', 'w').close()\n{printing}")
    assert answers(rows(folder, "--part", 1)) == ["60"]
    assert "reached" not in str(list(folder.files()))


@pytest.mark.parametrize("echo", ["typer.echo", "typer.secho"])
def test_a_main_that_echoes_its_answers_is_run(folder, echo):
    main = (
        "def main(path: str = 'input.txt'):\n"
        "    n = [int(x) for x in open(path)]\n"
        f"    {echo}(f'Part 1: {{sum(n)}}')\n"
        f"    {echo}(f'Part 2: {{max(n)}}')\n"
    )
    adopt(folder, f"import typer\n{main}if __name__ == '__main__':\n    typer.run(main)")
    assert answers(rows(folder)) == ["60", "30"]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("{sum(n) + 1}, correct: 60", ""),
        ("{sum(n) + 1} of 60", ""),
        ("{sum(n) + 1} (expected {sum(n)})", ""),
        ("{sum(n) + 1}, correct: 60", 'command = "python sol.py"\ncwd = "{folder}"\n'),
    ],
)
def test_a_wanted_value_is_not_offered_for_picking(folder, text, keys):
    adopt(folder, f"{READ}print(f'Part 1: {text}')", keys)
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    [row] = rows(folder, "--part", 1)
    assert row["answer"] == "61"
    assert "known answer was printed" not in str(row["warnings"])


@pytest.mark.parametrize(
    "printing",
    [
        "print(part1(n[:2]))\nprint(part1(n))",
        "a = part1(n[:2])\nprint(a)\nb = part1(n)\nprint(b)",
    ],
)
def test_one_of_a_functions_several_values_is_doubtful(folder, site, printing):
    adopt(folder, "def part1(n): return sum(n)\n" + READ + printing)
    run = folder.aoc("submit", 2021, 1)
    assert site.posts == [], run
    assert "several values" in run.text
    assert all(row["warnings"] for row in rows(folder))


def test_a_function_that_serves_both_parts_is_borne_out_by_the_first_answer(folder):
    printing = "print(part1(n, 1))\nprint(part1(n, 100))"
    adopt(folder, "def part1(n, times): return sum(n) * times\n" + READ + printing)
    folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 60)
    found = rows(folder)
    assert answers(found) == ["60", "6000"]
    assert not any(row["warnings"] for row in found)
