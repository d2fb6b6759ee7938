"""`aoc list`: as a table with a calendar, as JSON, and as Markdown."""

import re
from pathlib import Path
from urllib.parse import quote

from aocrun.core.model import PARTS
from aocrun.core.units import format_seconds
from aocrun.display.details import puzzle_label
from aocrun.display.results import puzzle_column
from aocrun.display.table import Cell, Column, show_table
from aocrun.display.terminal import one_line, say, verbatim
from aocrun.workflows.overview import Listing, Overview

DAY_MARKS = "·☆★"


def part_time(listing: Listing, part: int) -> str:
    return format_seconds(listing.timings[part].seconds) if part in listing.timings else ""


def parse_time(listing: Listing) -> str:
    first = next(iter(listing.timings.values()), None)
    return format_seconds(first.parse_seconds) if first and first.parse_seconds else ""


def times(listing: Listing) -> list[str]:
    return [parse_time(listing), *(part_time(listing, part) for part in PARTS)]


def show_overview(overview: Overview) -> None:
    if not overview.listings:
        say("There are no solutions yet. Start one with `aoc new YEAR DAY`.")
    else:
        columns = [puzzle_column(listing.entry.puzzle for listing in overview.listings)]
        columns += [Column("Examples", right=True), Column("Input"), Column("Stars")]
        columns += [Column(name, right=True) for name in ("Parse", "Part 1", "Part 2")]
        show_table(columns, [row(listing) for listing in overview.listings])
    if overview.events:
        days = range(1, max(map(len, overview.events.values())) + 1)
        verbatim("\n" + " " * 6 + "".join(f"{day:>10}" for day in days[4::5]), "dim")
    for event, stars in overview.events.items():
        marks = " ".join(DAY_MARKS[number] for number in stars.values())
        earned, most = sum(stars.values()), sum(len(puzzle.starred_parts) for puzzle in stars)
        done = "  complete" if earned == most else ""
        verbatim(f" {event.label}  {marks:<{2 * len(days)}} {earned:>2}/{most}{done}", "yellow")
    for problem in dict.fromkeys(
        listing.problem for listing in overview.listings if listing.problem
    ):
        say(f"\n{problem}", "red")


def row(listing: Listing) -> list[Cell]:
    return [
        puzzle_label(listing.entry, listing.title),
        str(listing.examples),
        "yes" if listing.has_input else ("no", "dim"),
        ("★" * listing.stars, "yellow"),
        *times(listing),
    ]


def overview_markdown(overview: Overview, root: Path) -> str:
    lines = ["| Puzzle | Solution | Stars | Parse | Part 1 | Part 2 |", "|---|---|---|--:|--:|--:|"]
    for listing in overview.listings:
        entry, puzzle = listing.entry, listing.entry.puzzle
        name = markdown_text(puzzle.short)
        if puzzle.url:
            name = f"[{name}]({puzzle.url})"
        path = quote(entry.path.relative_to(root).as_posix(), errors="replace")
        link = f"[{markdown_text(listing.title or entry.path.name)}]({path})"
        lines.append(f"| {' | '.join([name, link, '★' * listing.stars, *times(listing)])} |")
    return "\n".join(lines)


def markdown_text(text: str) -> str:
    text = re.sub(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", one_line(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
