"""The JSON that scripts depend on. Keys may be added here, but never changed or removed."""

import json
import sys
from typing import Any

from aocrun.core.model import Result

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
        "example": example and example.label,
        "guessed": bool(example and example.guessed),
        "status": result.status,
        "answer": outcome.answer and outcome.answer.text,
        "expected": result.expected,
        "parse_seconds": outcome.parse_seconds,
        "seconds": outcome.seconds,
        "error": outcome.error or result.objection,
    }
    if outcome.hotspots:
        row["profile"] = [spot._asdict() for spot in outcome.hotspots]
    return row
