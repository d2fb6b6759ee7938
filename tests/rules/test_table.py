"""Tables whose rows come one by one, and prose that is fitted to the screen."""

import random
import re
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from aocrun.core.model import (
    Answer,
    Entry,
    Example,
    Forecast,
    Input,
    Outcome,
    Puzzle,
    Result,
    Solution,
    Times,
)
from aocrun.display.fitting import console, wrapped
from aocrun.display.results import ResultsTable
from aocrun.files.text import shown


@pytest.fixture
def screen():
    yield console()
    console.cache_clear()


def word(rng, letters, longest):
    return "".join(rng.choices(letters, k=rng.randint(1, rng.choice([5, 15, longest]))))


def random_results(rng, folder):
    for number in range(rng.randint(1, 4)):
        path = folder / f"p{number}.py"
        path.write_text(f'"""{word(rng, "ABC雪", 60)}"""', encoding="utf-8")
        solution = Solution(Entry(Puzzle.plain(f"p{number}"), path, folder, path))
        for place in range(rng.randint(1, 3)):
            example = Example("", {}, word(rng, "def雪", 50), number=place + 1)
            given = rng.choice([Input("example", "", example), Input("real", "")])
            for variant in (None, word(rng, "ghi", 30))[: rng.randint(1, 2)]:
                answer = Answer(word(rng, "789", 100))
                outcome = Outcome(answer=answer, times=Times(solve=10 ** rng.uniform(-7, 3)))
                status = rng.choice(["correct", "unverified", "timeout"])
                yield Result(solution, rng.randint(1, 3), variant, given, status, outcome)


def columns_of(pattern, lines, edge):
    matches = (match for line in lines for match in re.finditer(pattern, line))
    return {cell_len(match.string[: match.span()[edge]]) for match in matches}


@pytest.mark.parametrize("foreseen", [True, False])
def test_no_column_moves_and_nothing_is_cut(screen, capsys, tmp_path, foreseen):
    rng = random.Random(21)
    for _ in range(150):
        screen.width = rng.randint(30, 140)
        results = list(random_results(rng, tmp_path))
        solutions = [each.solution for each in results]
        coming = Forecast(
            solutions,
            [each.input for each in results],
            [each.variant for each in results if each.variant],
            [each.outcome.answer.text for each in results],
        )
        table = ResultsTable(results[:1], coming if foreseen else Forecast(solutions))
        for count in range(1, len(results)):
            table.show(results[:count])
        table.finish(results, parallel=False, again=False)
        text = capsys.readouterr().out
        rows = [line for line in text.splitlines() if line.startswith(" ")]
        assert text.count("Answer") == 1 and "…" not in text
        assert len(columns_of(r"(?<= )[123](?= [ g-i]|$)|Part", rows, 0)) == 1, text
        assert len(columns_of(r"[✓?✗]", rows, 0)) == 1, text
        assert len(columns_of(r"(?<= )[789]+(?=  )|\(below\)|Answer", rows, 1)) == 1, text
        assert len(columns_of(r"\d [nµm]?s$|Solve", rows, 1)) == 1, text
        for each in results:
            names = [each.variant or "", each.input.example and each.input.example.name]
            assert each.outcome.answer.text in text.split()
            assert all(name in text for name in names if name)
        if foreseen and screen.width >= 80:  # only one long name can be wider than the screen
            assert all(cell_len(row) <= screen.width for row in rows), text


def test_the_files_that_pass_share_a_row_however_they_arrive(screen, capsys, tmp_path):
    screen.width, path = 80, tmp_path / "p.py"
    path.write_text("")
    solution = Solution(Entry(Puzzle.plain("p"), path, tmp_path, path))

    def result(number, name, variant=None, status="correct"):
        given = Input("example", "", Example("", {}, name, number=number, answer_file=path))
        return Result(
            solution, 1, variant, given, status, Outcome(answer=Answer("7"), times=Times(solve=1))
        )

    results = [result(1, str(n), variant) for n in range(1200) for variant in (None, "v")]
    results[8] = result(1, "4", status="wrong")
    results.append(result(2, "only"))
    coming = Forecast([solution], [each.input for each in results[::2]], ["v"])
    table = ResultsTable(results[:1], coming)
    for count in range(1, len(results), 7):
        table.show(results[:count])
    table.finish(results, parallel=False, again=False)
    assert capsys.readouterr().out.splitlines() == [
        " Puzzle  Example      Part   Answer               Solve",
        " p       4            1           7  ✗ wrong     1.00 s",
        "         1,199 files  1              ✓           1199 s",
        "         1,200 files  1 v            ✓           1200 s",
        "         only         1           7  ✓           1.00 s",
    ]


def test_prose_breaks_between_words_and_never_in_a_command_or_a_path(screen, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    path = shown(Path.cwd() / "my puzzles" / "day 1.txt")
    text = f"It overflowed the stack. Save it as {path}, or run `aoc fetch 2021 1`."
    screen = console(stderr=False)
    for screen.width in range(25, 100):
        lines = wrapped(text).split("\n")
        assert " ".join(lines) == text and max(map(len, lines)) <= screen.width
        assert any(f"{path}," in line for line in lines) and "`aoc fetch 2021 1`." in lines[-1]
