"""The JSON that scripts depend on. Keys may be added here, but never changed or removed."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aocrun.core.model import Result
from aocrun.sites import DEFAULT_SITE

if TYPE_CHECKING:
    from aocrun.workflows.bench.summary import Measurement
    from aocrun.workflows.leaderboard import Board
    from aocrun.workflows.overview import Overview

SCHEMA = 1


class JsonOutput:
    """Keeps standard output for one object. All else that is printed goes to standard error."""

    def __init__(self) -> None:
        self.stream, sys.stdout = sys.stdout, sys.stderr
        self.fields: dict[str, Any] = {"schema": SCHEMA}

    def write(self, error: str) -> None:
        self.stream.write(json.dumps(self.fields | ({"error": error} if error else {})) + "\n")
        self.stream.flush()


def result_row(result: Result) -> dict[str, Any]:
    outcome = result.outcome
    example = result.input.example if result.part else None
    row: dict[str, Any] = {
        "puzzle": result.solution.id,
        "part": result.part,
        "variant": result.variant,
        "input": result.input.kind,
        "user": result.input.user,
        "example": example and example.label,
        "guessed": bool(example and example.guessed),
        "status": result.status,
        "answer": outcome.answer and outcome.answer.text,
        "expected": result.expected,
        "parse_seconds": outcome.parse_seconds,
        "seconds": outcome.seconds,
        "error": outcome.error or result.objection,
        "timing": outcome.timing if outcome.seconds is not None else None,
        "warnings": [*(outcome.answer.warnings if outcome.answer else ()), *result.warnings],
    }
    if (profile := outcome.profile) and profile.functions:
        row["profile"] = [each._asdict() for each in profile.functions]
        row["profile_lines"] = [each._asdict() for each in profile.lines]
        row["profile_calls"] = [each._asdict() for each in profile.calls]
    return row


def measurement_row(measurement: "Measurement") -> dict[str, Any]:
    row = result_row(measurement.result)
    row["warnings"] += measurement.warnings
    row |= {"samples": measurement.samples, "peak_memory": measurement.result.outcome.peak_memory}
    if measurement.before and (ratio := measurement.ratio):
        before = measurement.before.result.outcome
        row["against"] = {
            "parse_seconds": before.parse_seconds,
            "seconds": before.seconds,
            "ratio": ratio.value,
            "low": ratio.low,
            "high": ratio.high,
            "verdict": ratio.verdict,
        }
    return row


def board_json(board: "Board", day: int | None) -> dict[str, Any]:
    members = [
        {
            "id": member.id,
            "name": member.name,
            "score": member.score,
            "stars": member.stars,
            "days": [
                {"day": number, "part1_seconds": parts.get(1), "part2_seconds": parts.get(2)}
                for number, parts in sorted(member.seconds.items())
                if day in (None, number)
            ],
        }
        for member in (board.members if day is None else board.finishers(day))
    ]
    return {"id": board.id, "year": board.year, "fetched_at": board.fetched_at, "members": members}


def overview_json(overview: "Overview", root: Path) -> dict[str, Any]:
    puzzles = [
        {
            "puzzle": listing.entry.id,
            "title": listing.title,
            "path": listing.entry.path.relative_to(root).as_posix(),
            "examples": listing.examples,
            "has_input": listing.has_input,
            "stars": listing.stars,
            "timings": [
                {
                    "part": part,
                    "parse_seconds": timing.parse_seconds,
                    "seconds": timing.seconds,
                    "timed_out": bool(timing.timed_out),
                }
                for part, timing in listing.timings.items()
            ],
            "error": listing.problem,
        }
        for listing in overview.listings
    ]
    years = [
        {
            "year": event.number,
            "stars": sum(stars.values()),
            "complete": all(number == len(each.starred_parts) for each, number in stars.items()),
            "days": list(stars.values()),
        }
        for event, stars in overview.events.items()
        if event.site == DEFAULT_SITE.name
    ]
    return {"puzzles": puzzles, "years": years}
