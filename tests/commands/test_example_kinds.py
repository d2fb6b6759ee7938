"""Examples that are unconfirmed, that have no answer, or that are in files."""

import pytest

from harness import LAMP_EXAMPLE, LAMPS

UNCONFIRMED = '[[example]]\ninput = "2\\n3"\npart1 = 6\nguessed = true\n'
MINE = '\n[[example]]\nname = "mine"\ninput = "4\\n5"\n'


@pytest.mark.parametrize(
    ("code", "verdict", "status"),
    [(LAMPS, "? differs", "wrong"), ("def part1(text): return 1 // 0", "? error", "error")],
)
def test_an_unconfirmed_example_that_fails_is_a_doubt(folder, code, verdict, status):
    folder.puzzle(code, examples=UNCONFIRMED)
    run = folder.aoc("check")
    assert run.code == 1 and verdict in run.out and "1 (unconfirmed)" in run.out, run
    assert "page says 6" in run.out and "1 of them unconfirmed" in run.out
    assert "✗" not in run.text and "guess" not in run.text
    [row] = folder.aoc("check", "--json").rows
    assert (row["status"], row["guessed"]) == (status, True)


def test_a_confirmed_example_beside_it_is_plainly_wrong(folder):
    folder.puzzle(LAMPS, examples=UNCONFIRMED + UNCONFIRMED.replace("true", "false"))
    run = folder.aoc("check")
    assert "? demo part 1, example 1" in run.out and "✗ demo part 1, example 2" in run.out, run
    assert "2 of 2 checks failed, 1 of them unconfirmed." in run.out


def test_check_passes_over_an_example_with_no_answer(folder):
    folder.puzzle(LAMPS, examples=LAMP_EXAMPLE + MINE)
    run = folder.aoc("check", "--json")
    assert run.code == 0 and set(run.column("example")) == {"three lamps"}, run
    assert "'mine' of demo has no answer to check" in folder.aoc("check", "-k", "mine").text


def test_run_gives_every_part_of_an_example_with_no_answer(folder):
    folder.puzzle(LAMPS, examples=LAMP_EXAMPLE + MINE + "[[example]]\ninput = ''")
    rows = folder.aoc("run", "--example", "--json").rows
    assert [(r["example"], r["part"], r["status"]) for r in rows if r["status"] != "correct"] == [
        ("mine", 1, "unverified"),
        ("mine", 2, "unverified"),
    ]
    assert folder.aoc("run", "-k", "mine", "--json").column("answer") == ["9", "20"]


def test_a_named_example_runs_for_a_part_that_it_has_no_answer_to(folder):
    folder.puzzle(LAMPS, examples=MINE + "part1 = 9")
    [row] = folder.aoc("run", "-k", "mine", "--part", 2, "--json").rows
    assert (row["answer"], row["status"]) == ("20", "unverified")


def test_a_folder_of_pairs_is_checked(folder):
    code = "def part1(text): return ''.join(f'{n} {n * n}\\n' for n in range(int(text)))"
    folder.puzzle(code, examples='[[example]]\nfiles = "test/*.in"')
    for size in range(192, 201):
        squares = "".join(f"{n}  {n * n + (n == 195)}\r\n" for n in range(size))
        folder.write(f"solutions/test/{size}.in", str(size))
        folder.write(f"solutions/test/{size}.ans", squares)
    run = folder.aoc("check")
    assert run.code == 1 and "5 of 9 checks failed" in run.out, run
    assert run.out.count("✓") == 1 and "4 files" in run.out
    assert run.out.count("first at line 196, word 2") == 3 and "2 more failures" in run.out
    assert "solutions/test/196.in, 196.ans" in run.out and len(run.out.splitlines()) < 40
    alone = folder.aoc("check", "-k", 192).out
    assert "✓" in alone and "below" not in alone and "191 36481" not in alone
    run = folder.aoc("check", "--json")
    assert run.column("example") == list(map(str, range(192, 201)))
    assert run.column("status") == ["correct"] * 4 + ["wrong"] * 5
