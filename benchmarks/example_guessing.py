"""Measure how often the example of an unknown puzzle is found, and how often a solution passes it.

    python benchmarks/example_guessing.py FOLDER [--workspace DIR] [--year YEAR] [--misses]

FOLDER holds saved puzzle pages (*.html). The truth is aocd-example-parser's table, which the
guesser never sees. Each part is read from the page as it was before that part was solved.
A choice is right if its input and its answer both equal those of one of the table's examples.
It is wrong if it is anything else, which is worse than none: it fails a right solution.
"With the table" counts the parts that get the table's example in use, where the day is known.
A part for which the table has no answer is counted apart, since nothing can be right there.

DIR lends its inputs/ and its correct solutions/, in a copy without their examples. A solution runs
as in `aoc check`, and then has its star.
"""

import argparse
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from aocd.examples import Page as TablePage
from aocd_example_parser import simple

from aocrun.core.errors import AocError
from aocrun.core.listener import SILENT
from aocrun.core.model import Choices, Example
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.runs.unconfirmed import settle
from aocrun.sites.advent.examples import known_examples, statement_of
from aocrun.sites.advent.page import Document, read_document
from aocrun.workflows.examples import add_and_tell
from aocrun.workflows.run import check
from aocrun.workspace.examples import read_examples
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import Workspace, find_workspace

Pairs = set[tuple[str, str]]


def before_solving(page: Document, part: int) -> str:
    assert page.day
    articles = "".join(map(str, page.articles[:part]))
    return f"<title>Day {page.day.number} - Advent of Code {page.day.event}</title>{articles}"


def pairs(examples: Iterable[Example], part: int) -> Pairs:
    return {(each.text, str(each.answers[part])) for each in examples if part in each.answers}


def fallback(html: str, part: int) -> Pairs:
    found = simple(TablePage.from_raw(html), [])
    return {(each.input_data, each.answers[part - 1]) for each in found}


def passes(state: PuzzleState, part: int) -> bool:
    selection = Catalog(state.workspace).select([state.puzzle.id])
    report = check(state.workspace, selection, Choices(part), SILENT, jobs=1, real=False, users=[])
    settle(state, report.results, part)
    return report.exit_code == 0


def score(space: Workspace, page: Document, known: Iterable[Example], part: int) -> Counter[str]:
    assert page.day
    html = before_solving(page, part)
    state = PuzzleState(Ledger(space), Catalog(space).entry_for(page.day))
    add_and_tell(state, statement_of(read_document(html)._replace(day=None)), SILENT)
    truth, ours = pairs(known, part), pairs(read_examples(state.entry), part)
    is_solved = state.entry.path.exists()
    passed = is_solved and passes(state, part)
    if not truth:
        return Counter(no_truth=1, needless=len(ours))
    return Counter(
        pages=1,
        right=int(bool(ours & truth)),
        wrong=int(bool(ours - truth)),
        silent=int(not ours),
        solved=int(is_solved),
        passed=int(passed),
        in_use=int(bool(pairs(known_examples(read_document(html)) or (), part) & truth)),
        fallback=int(bool(fallback(html, part) & truth)),
    )


def row(label: str, part: int, tally: Counter[str]) -> str:
    def share(key: str) -> str:
        return f"{tally[key]} ({tally[key] / tally['pages']:.0%})" if tally["pages"] else "-"

    cells = [label, part, tally["pages"], share("right"), tally["wrong"], tally["silent"]]
    cells += [share("fallback"), share("in_use")]
    cells.append(f"{tally['needless']} of {tally['no_truth']}")
    cells.append(f"{tally['passed']} of {tally['solved']}")
    return "| " + " | ".join(map(str, cells)) + " |"


def main(scratch: Path) -> None:
    parser = argparse.ArgumentParser(description="Measure the guessing of examples.")
    parser.add_argument("folder", type=Path, help="a folder of saved puzzle pages")
    parser.add_argument("--workspace", type=Path, help="one with real inputs and solutions")
    parser.add_argument("--year", type=int, help="measure this year only")
    parser.add_argument("--misses", action="store_true", help="name the parts that were missed")
    options = parser.parse_args()

    for name in ("inputs", "solutions"):
        (scratch / name).mkdir()
        if options.workspace and (source := options.workspace / name).is_dir():
            without_examples = shutil.ignore_patterns("*.toml")
            shutil.copytree(source, scratch / name, ignore=without_examples, dirs_exist_ok=True)
    workspace = find_workspace(scratch)

    tallies: defaultdict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for path in sorted(options.folder.glob("*.html")):
        try:
            page = read_document(path.read_text(encoding="utf-8", errors="replace"))
        except (AocError, OSError) as error:
            parser.error(f"{path}: {error}")
        if page.day and options.year not in (None, page.day.event):
            continue
        known = known_examples(page)
        if page.day is None or known is None:
            print(f"Skipped {path.name}: the table has nothing for it.")
            continue
        for part in page.day.parts[: len(page.articles)]:
            tally = score(workspace, page, known, part)
            tallies[part, str(page.day.event)].update(tally)
            tallies[part, "all"].update(tally)
            if options.misses and tally["pages"] > tally["right"]:
                print(f"Missed {page.day.label}, part {part}")
    if not tallies:
        parser.error(f"{options.folder} has no page of a puzzle that the table knows")

    print(
        "| Year | Part | Pages | Right | Wrong | None "
        "| aocd's fallback | With the table | Without truth | Passes |"
    )
    print("|---" * 10 + "|")
    for (part, label), tally in sorted(tallies.items()):
        print(row(label, part, tally))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder).resolve())
