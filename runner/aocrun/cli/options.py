"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from aocrun.core.errors import AocError
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace.root import find_workspace


def complete_puzzle(incomplete: str) -> list[str]:
    """Return the ids that begin with what has been typed, for the shell's completion."""
    try:
        entries = Catalog(find_workspace()).entries
    except AocError:
        return []
    return [entry.id for entry in entries if entry.id.startswith(incomplete)]


def flag(name: str, description: str) -> object:
    """Declare an option that takes no value."""
    return typer.Option(name, help=description)


def value(name: str, placeholder: str, description: str, **bounds: Any) -> object:
    """Declare an option that takes a value. A number may have a `min` and a `max`."""
    return typer.Option(name, metavar=placeholder, help=description, **bounds)


def puzzle_argument(description: str) -> object:
    """Declare the words that name a puzzle."""
    return typer.Argument(
        metavar="[PUZZLE]", help=description, autocompletion=complete_puzzle, show_default=False
    )


Puzzles = Annotated[
    list[str] | None, puzzle_argument("`2022 18`, a day, a year, an id or a path. All by default.")
]
Puzzle = Annotated[
    list[str] | None,
    puzzle_argument("`2022 18`, a day, an id or a path. By default, the solution edited last."),
]
Part = Annotated[int | None, value("--part", "N", "Only this part.", min=1, max=3)]
Timeout = Annotated[float | None, value("--timeout", "S", "Seconds that a part may take.")]
Memory = Annotated[
    str | None, value("--memory", "SIZE", "A part's memory cap, such as 512M or 4G.")
]
InputFile = Annotated[str | None, value("--input", "FILE", "Use this input; - is standard input.")]
ExampleName = Annotated[str | None, value("-k", "NAME", "Pick examples by name or number.")]
Params = Annotated[list[str] | None, value("--param", "KEY=VALUE", "Set a keyword parameter.")]
Variants = Annotated[bool, flag("--variants", "Run the variants too.")]
Jobs = Annotated[
    int | None, value("--jobs", "N", "Puzzles at a time. By default, one a core.", min=1)
]
Last = Annotated[bool, flag("--last", "Only the solution edited last.")]
User = Annotated[str | None, value("--user", "NAME", "Another user's input and answers.")]
NoExamples = Annotated[bool, flag("--no-examples", "Run no example.")]
SavedPage = Annotated[
    Path | None, value("--from", "FILE", "A saved puzzle page or TopCoder statement.")
]
AsJson = Annotated[bool, flag("--json", "Print one JSON object and nothing else.")]
