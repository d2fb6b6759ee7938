"""A line that is read without typer must mean what it would with typer."""

import random

import pytest

from aocrun.cli import parser, solving
from aocrun.cli.run import read_plain

WORDS = [
    *("2022", "18", "day.py", "", "-", "--", "-k", "-h", "--jobs=2", "--LAST", "--la"),
    *("--json", "--last", "--real", "--example", "--part", "--jobs") * 2,
    *("0", "1", "2", "3", "4", "12", "02", "-1", "1 ", "\u0662"),
]


@pytest.mark.parametrize("command", ["run", "check"])
def test_plain_lines_are_read_as_typer_reads_them(command, monkeypatch):
    by_typer = []
    monkeypatch.setattr(solving, command, lambda asked, output: by_typer.append(asked))
    rng, compared = random.Random(0), set()
    for _ in range(1500):
        line = [command, *rng.choices(WORDS, k=rng.randrange(6))]
        if (plain := read_plain(line)) and (any(plain[1:]) or len(line) < 2):
            parser.call(command, line, None)
            assert by_typer.pop()._replace(params=()) == plain, line
            compared |= {name for name, value in plain._asdict().items() if value}
    assert compared == {"puzzle", "last", "part", "jobs", "example" if command == "run" else "real"}
