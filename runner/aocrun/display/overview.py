"""`aoc list`: as a table with a calendar, as JSON, and as Markdown."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from aocrun.core.model import PARTS
from aocrun.core.units import format_seconds
from aocrun.display.details import puzzle_label, puzzle_name
from aocrun.display.results import puzzle_column
from aocrun.display.table import Cell, Column, show_table
from aocrun.display.terminal import one_line, say, verbatim
from aocrun.workflows.overview import Entry, Overview

DAY_MARKS = "·☆★"


def part_time(entry: Entry, part: int) -> str:
    return format_seconds(entry.timings[part].seconds) if part in entry.timings else ""


def parse_time(entry: Entry) -> str:
    first = next(iter(entry.timings.values()), None)
    return format_seconds(first.parse_seconds) if first and first.parse_seconds else ""


def times(entry: Entry) -> list[str]:
    return [parse_time(entry), *(part_time(entry, part) for part in PARTS)]


def show_overview(overview: Overview) -> None:
    if not overview.entries:
        say("There are no solutions yet. Start one with `aoc new YEAR DAY`.")
    else:
        columns = [puzzle_column(entry.solution for entry in overview.entries)]
        columns += [Column("Examples", right=True), Column("Input"), Column("Stars")]
        columns += [Column(name, right=True) for name in ("Parse", "Part 1", "Part 2")]
        show_table(columns, [row(entry) for entry in overview.entries])
    if overview.years:
        days = range(1, max(map(len, overview.years.values())) + 1)
        verbatim("\n" + " " * 6 + "".join(f"{day:>10}" for day in days[4::5]), "dim")
    for year, stars in overview.years.items():
        marks = " ".join(DAY_MARKS[number] for number in stars)
        done = "  complete" if sum(stars) == 2 * len(stars) else ""
        verbatim(
            f" {year}  {marks:<{2 * len(days)}} {sum(stars):>2}/{2 * len(stars)}{done}", "yellow"
        )
    for problem in dict.fromkeys(entry.problem for entry in overview.entries if entry.problem):
        say(f"\n{problem}", "red")


def row(entry: Entry) -> list[Cell]:
    return [
        puzzle_label(entry.solution, entry.title),
        str(entry.examples),
        "yes" if entry.has_input else ("no", "dim"),
        ("★" * entry.stars, "yellow"),
        *times(entry),
    ]


def overview_json(overview: Overview, root: Path) -> dict[str, Any]:
    puzzles = [
        {
            "puzzle": entry.solution.id,
            "title": entry.title,
            "path": entry.solution.path.relative_to(root).as_posix(),
            "examples": entry.examples,
            "has_input": entry.has_input,
            "stars": entry.stars,
            "timings": [
                {"part": part, "parse_seconds": timing.parse_seconds, "seconds": timing.seconds}
                for part, timing in entry.timings.items()
            ],
            "error": entry.problem,
        }
        for entry in overview.entries
    ]
    years = [
        {"year": year, "stars": sum(days), "complete": sum(days) == 2 * len(days), "days": days}
        for year, days in overview.years.items()
    ]
    return {"puzzles": puzzles, "years": years}


def overview_markdown(overview: Overview, root: Path) -> str:
    lines = ["| Puzzle | Solution | Stars | Parse | Part 1 | Part 2 |", "|---|---|---|--:|--:|--:|"]
    for entry in overview.entries:
        solution, day = entry.solution, entry.solution.day
        name = markdown_text(puzzle_name(solution))
        if day:
            name = f"[{name}](https://adventofcode.com/{day.year}/day/{day.day})"
        path = quote(solution.path.relative_to(root).as_posix(), errors="replace")
        link = f"[{markdown_text(entry.title or solution.path.name)}]({path})"
        lines.append(f"| {' | '.join([name, link, '★' * entry.stars, *times(entry)])} |")
    return "\n".join(lines)


def markdown_text(text: str) -> str:
    text = re.sub(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", one_line(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
