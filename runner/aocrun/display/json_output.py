"""The JSON that scripts depend on. Keys may be added here, but never changed or removed."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aocrun.core.model import Event, Puzzle, Result
from aocrun.sites import DEFAULT_SITE

if TYPE_CHECKING:
    from aocrun.workflows.bench.summary import Measurement
    from aocrun.workflows.leaderboard import Board
    from aocrun.workflows.overview import Listing, Overview
    from aocrun.workflows.why import Inquiry

SCHEMA = 1


class JsonOutput:
    """Keeps standard output for one object. All else that is printed goes to standard error."""

    def __init__(self) -> None:
        self.stream = sys.stdout
        sys.stdout = sys.stderr
        self.fields: dict[str, Any] = {"schema": SCHEMA}

    def write(self, error: str) -> None:
        """Write the object, with the command's error if there was one."""
        fields = dict(self.fields)
        if error:
            fields["error"] = error
        self.stream.write(json.dumps(fields) + "\n")
        self.stream.flush()


def result_row(result: Result) -> dict[str, Any]:
    """Return one result of `aoc run` or `aoc check`."""
    outcome = result.outcome
    answer = outcome.answer
    example = result.input.example if result.part else None
    answer_warnings = answer.warnings if answer else ()
    row: dict[str, Any] = {
        "puzzle": result.solution.id,
        "part": result.part,
        "variant": result.variant,
        "input": result.input.kind,
        "user": result.input.user,
        "example": example.label if example else None,
        "guessed": example.guessed if example else False,
        "status": result.status,
        "answer": answer.text if answer else None,
        "expected": result.expected,
        "parse_seconds": outcome.times.parse,
        "seconds": outcome.times.solve,
        "error": outcome.error or result.objection,
        "timing": outcome.times.timing if outcome.times.solve is not None else None,
        "warnings": [*answer_warnings, *result.warnings, *outcome.advice],
        "bundled": result.solution.bundled,
    }
    profile = outcome.profile
    if profile and profile.functions:
        row["profile"] = [function._asdict() for function in profile.functions]
        row["profile_lines"] = [line._asdict() for line in profile.lines]
        row["profile_calls"] = [call._asdict() for call in profile.calls]
    return row


def measurement_row(measurement: "Measurement") -> dict[str, Any]:
    """Return one result of `aoc bench`, which has all the keys of `result_row` too."""
    row = result_row(measurement.result)
    row["warnings"] += measurement.warnings
    row["samples"] = measurement.samples
    row["peak_memory"] = measurement.result.outcome.peak_memory
    ratio = measurement.ratio
    if measurement.before and ratio:
        before = measurement.before.result.outcome
        row["against"] = {
            "parse_seconds": before.times.parse,
            "seconds": before.times.solve,
            "ratio": ratio.value,
            "low": ratio.low,
            "high": ratio.high,
            "verdict": ratio.verdict,
        }
    return row


def inquiry_json(inquiry: "Inquiry") -> dict[str, Any]:
    """Return what `aoc why` has found, with every clue."""
    clues = [{"kind": clue.kind, "text": clue.text, "place": clue.place} for clue in inquiry.clues]
    return {
        "puzzle": inquiry.solution.id,
        "part": inquiry.part,
        "clues": clues,
        "warnings": inquiry.caveats,
    }


def board_json(board: "Board", only_day: int | None) -> dict[str, Any]:
    """Return a leaderboard, for the whole year or for one day."""
    members = board.members if only_day is None else board.finishers(only_day)
    rows = []
    for member in members:
        days = [
            {"day": day, "part1_seconds": seconds.get(1), "part2_seconds": seconds.get(2)}
            for day, seconds in sorted(member.seconds.items())
            if only_day is None or day == only_day
        ]
        rows.append(
            {
                "id": member.id,
                "name": member.name,
                "score": member.score,
                "stars": member.stars,
                "days": days,
            }
        )
    return {"id": board.id, "year": board.year, "fetched_at": board.fetched_at, "members": rows}


def overview_json(overview: "Overview", root: Path) -> dict[str, Any]:
    """Return what `aoc list` shows."""
    puzzles = [listing_json(listing, root) for listing in overview.listings]
    years = [
        year_json(event, stars)
        for event, stars in overview.events.items()
        if event.site == DEFAULT_SITE.name
    ]
    return {"puzzles": puzzles, "years": years}


def listing_json(listing: "Listing", root: Path) -> dict[str, Any]:
    timings = [
        {
            "part": part,
            "parse_seconds": timing.parse_seconds,
            "seconds": timing.seconds,
            "timed_out": bool(timing.timed_out),
        }
        for part, timing in listing.timings.items()
    ]
    return {
        "puzzle": listing.entry.id,
        "title": listing.title,
        "path": listing.entry.path.relative_to(root).as_posix(),
        "examples": listing.examples,
        "has_input": listing.has_input,
        "stars": listing.stars,
        "timings": timings,
        "error": listing.problem,
    }


def year_json(event: Event, stars: dict[Puzzle, int]) -> dict[str, Any]:
    return {
        "year": event.number,
        "stars": sum(stars.values()),
        "complete": all(earned == len(puzzle.starred_parts) for puzzle, earned in stars.items()),
        "days": list(stars.values()),
    }
