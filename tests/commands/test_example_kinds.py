"""Examples that are unconfirmed, and examples that have no answer."""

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
