"""`aoc list`: what there is for each puzzle, without running anything."""

from collections import defaultdict
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import PARTS, Solution
from aocrun.puzzles.progress import Knowledge
from aocrun.puzzles.selection import refuse_shared_ids
from aocrun.sites.advent.calendar import Day, days_in
from aocrun.workspace.discovery import day_named, discover, title_of
from aocrun.workspace.examples import read_examples
from aocrun.workspace.root import Workspace
from aocrun.workspace.timings import Timing, read_timings


class Entry(NamedTuple):
    solution: Solution
    title: str
    examples: int
    has_input: bool
    stars: int
    timings: dict[int, Timing]
    problem: str | None


class Overview(NamedTuple):
    entries: list[Entry]
    years: dict[int, list[int]]  # the stars of each day


def overview(workspace: Workspace) -> Overview:
    knowledge = Knowledge(workspace)
    solutions = discover(workspace)
    refuse_shared_ids(solutions)
    timings = read_timings(workspace)
    # Stars are earned by an account, so they count where its input or solution is absent too.
    recorded: dict[str, int] = defaultdict(int)
    for key, answers in knowledge.ledger.answers.items():
        recorded[key.puzzle] = max(recorded[key.puzzle], len(answers))
    entries = [
        entry(knowledge, solution, recorded[solution.id], timings.get(solution.id, {}))
        for solution in solutions
    ]
    stars = {day: number for name, number in recorded.items() if (day := day_named(name))}
    stars |= {each.solution.day: each.stars for each in entries if each.solution.day}
    years = calendars(stars)
    entries = [
        each._replace(stars=years[day.year][day.day - 1]) if (day := each.solution.day) else each
        for each in entries
    ]
    return Overview(entries, years)


def entry(
    knowledge: Knowledge, solution: Solution, stars: int, timings: dict[int, Timing]
) -> Entry:
    examples, text, problems = 0, None, []
    try:
        examples = sum(bool(each.text or each.answers) for each in read_examples(solution))
    except AocError as error:
        problems.append(str(error))
    try:
        text = knowledge.real_input(solution)
        if text is not None:
            histories = knowledge.histories(solution, text)
            stars = sum(histories[part].correct is not None for part in PARTS)
    except AocError as error:
        problems.append(str(error))
    problem = "\n".join(problems) or None
    return Entry(solution, title_of(solution), examples, text is not None, stars, timings, problem)


def calendars(stars: dict[Day, int]) -> dict[int, list[int]]:
    years = {day.year: [0] * days_in(day.year) for day in sorted(stars) if day.exists}
    for day, number in stars.items():
        if day.exists:
            years[day.year][day.day - 1] = number
    for days in years.values():
        if sum(days) == 2 * len(days) - 1 and days[-1] == 1:
            days[-1] = 2  # the last star has no puzzle: it comes with all the others
    return years
