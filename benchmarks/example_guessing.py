"""Measure how often the example of an unknown puzzle is guessed exactly.

    python benchmarks/example_guessing.py FOLDER [--year YEAR] [--misses]

FOLDER holds saved puzzle pages (*.html). The truth is aocd-example-parser's table, which the
guesser never sees. Each part is guessed from the page as it was before that part was solved.
A guess is right if its input and its answer both equal those of one of the table's examples.
A part for which the table has no answer is counted apart, since nothing can be right there.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from aocd.examples import Page as TablePage
from aocd_example_parser import simple

from aocrun.core.errors import AocError
from aocrun.core.model import Example
from aocrun.sites.advent.examples import guessed_examples, known_examples
from aocrun.sites.advent.page import Document, read_document

Pairs = set[tuple[str, str]]


def before_solving(page: Document, part: int) -> str:
    assert page.day
    articles = "".join(map(str, page.articles[:part]))
    return f"<title>Day {page.day.number} - Advent of Code {page.day.event}</title>{articles}"


def pairs(examples: tuple[Example, ...], part: int) -> Pairs:
    return {(each.text, str(each.answers[part])) for each in examples if part in each.answers}


def fallback(html: str, part: int) -> Pairs:
    found = simple(TablePage.from_raw(html), [])
    return {(each.input_data, each.answers[part - 1]) for each in found}


def score(page: Document, known: tuple[Example, ...], part: int) -> Counter[str]:
    html = before_solving(page, part)
    truth, ours = pairs(known, part), pairs(guessed_examples(read_document(html)), part)
    if not truth:
        return Counter(no_truth=1, needless=len(ours))
    return Counter(
        pages=1,
        right=int(bool(ours & truth)),
        silent=int(not ours),
        fallback=int(bool(fallback(html, part) & truth)),
    )


def row(label: str, part: int, tally: Counter[str]) -> str:
    def share(key: str) -> str:
        return f"{tally[key]} ({tally[key] / tally['pages']:.0%})" if tally["pages"] else "-"

    cells = [label, part, tally["pages"], share("right"), tally["silent"], share("fallback")]
    cells.append(f"{tally['needless']} of {tally['no_truth']}")
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the guessing of examples.")
    parser.add_argument("folder", type=Path, help="a folder of saved puzzle pages")
    parser.add_argument("--year", type=int, help="measure this year only")
    parser.add_argument("--misses", action="store_true", help="name the parts that were missed")
    options = parser.parse_args()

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
            tally = score(page, known, part)
            tallies[part, str(page.day.event)].update(tally)
            tallies[part, "all"].update(tally)
            if options.misses and tally["pages"] > tally["right"]:
                print(f"Missed {page.day.label}, part {part}")
    if not tallies:
        parser.error(f"{options.folder} has no page of a puzzle that the table knows")

    print("| Year | Part | Pages | Right | No guess | aocd's fallback | Guessed without truth |")
    print("|---|---|---|---|---|---|---|")
    for (part, label), tally in sorted(tallies.items()):
        print(row(label, part, tally))


if __name__ == "__main__":
    main()
