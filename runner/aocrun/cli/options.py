"""The arguments and options that several commands share."""

from typing import Annotated

import typer

from aocrun.core.errors import AocError
from aocrun.puzzles.catalog import Catalog
from aocrun.workspace.root import find_workspace


def complete_puzzle(incomplete: str) -> list[str]:
    try:
        return [
            each.id for each in Catalog(find_workspace()).entries if each.id.startswith(incomplete)
        ]
    except AocError:
        return []


def puzzle_argument(description: str) -> object:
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
Part = Annotated[
    int | None, typer.Option("--part", min=1, max=3, metavar="N", help="Only this part.")
]
Timeout = Annotated[
    float | None, typer.Option("--timeout", metavar="S", help="Seconds that a part may take.")
]
Memory = Annotated[
    str | None,
    typer.Option("--memory", metavar="SIZE", help="A part's memory cap, such as 512M or 4G."),
]
InputFile = Annotated[
    str | None,
    typer.Option("--input", metavar="FILE", help="Use this input; - is standard input."),
]
ExampleName = Annotated[
    str | None, typer.Option("-k", metavar="NAME", help="Pick examples by name or number.")
]
Params = Annotated[
    list[str] | None, typer.Option("--param", metavar="KEY=VALUE", help="Set a keyword parameter.")
]
Variants = Annotated[bool, typer.Option("--variants", help="Run the variants too.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", min=1, metavar="N", help="Puzzles at a time. By default, one a core."),
]
Last = Annotated[bool, typer.Option("--last", help="Only the solution edited last.")]
User = Annotated[
    str | None, typer.Option("--user", metavar="NAME", help="Another user's input and answers.")
]
NoExamples = Annotated[bool, typer.Option("--no-examples", help="Run no example.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
