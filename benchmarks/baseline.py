"""The work that a user waits for, done by this release and by another in turns."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from libraries import night, quick_archive, saved
from rig import AOC, Row, finish, ratio, record_answers, watching, workspace

Turns = list[list[float]]  # for each round, each program's seconds


def commands(programs: list[str], words: list[str], folder: Path, rounds: int) -> Turns:
    return [[finish([each, *words], folder).seconds for each in programs] for _ in range(rounds)]


def check(programs: list[str], folder: Path) -> Turns:
    text, answers = night(folder)
    record_answers(folder, ["demo"], text, *answers)
    return commands(programs, ["check", "--real"], folder, 15)


def save(programs: list[str], folder: Path) -> Turns:
    folders = [folder / str(number) for number in range(len(programs))]
    [answer] = {night(each)[1][1] for each in folders}
    with ExitStack() as watches:
        waits = [watches.enter_context(each)[1] for each in map(watching, folders, programs)]
        return [[wait(saved(number), answer + number) for wait in waits] for number in range(1, 31)]


def quick_puzzles(programs: list[str], folder: Path) -> Turns:
    quick_archive(folder)
    return commands(programs, ["run", "--jobs", "1"], folder, 7)


def one_trivial(programs: list[str], folder: Path) -> Turns:
    record_answers(workspace(folder, ["aoc2015_day01"]), ["aoc2015_day01"], "1", 11, 22)
    return commands(programs, ["run", "--jobs", "1"], folder, 25)


def against(folder: Path, other: str) -> Iterator[Row]:
    for work in (check, save, quick_puzzles, one_trivial):
        name = work.__name__.replace("_", "-")
        turns = work([AOC, other], folder / name)
        middle, words = ratio([(ours, theirs) for ours, theirs in turns])
        yield Row(f"{name}, against the other release", words, "at most 1.1x", middle <= 1.1)
