"""Reads a command line with typer, and calls its command."""

import importlib
import os
import re
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from aocrun import __version__
from aocrun.core.errors import AocError
from aocrun.display.json_output import JsonOutput

# By when they are needed, each with its module. Only the one that is called gets imported.
GROUPS = {
    "To set up": {"init": "init", "doctor": "archive"},
    "To solve a puzzle": {
        "new": "solving",
        "watch": "solving",
        "read": "archive",
        "run": "solving",
        "submit": "solving",
    },
    "When it is wrong or slow": {
        "check": "solving",
        "examples": "solving",
        "repl": "investigate",
        "stress": "investigate",
        "bench": "investigate",
    },
    "To keep an archive": {
        "list": "archive",
        "fetch": "archive",
        "answer": "solving",
        "leaderboard": "archive",
    },
}
COMMANDS = {name: module for group in GROUPS.values() for name, module in group.items()}


class Groups(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for title, names in GROUPS.items():
            helps = ((name, str(self.commands[name].help).split("\n")[0]) for name in names)
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), text) for name, text in helps])


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        """Without a number's range, which typer would spell as [1<=x<=3]."""
        return re.sub(r"\s+\[[-\d<>=]*x[<>=]+\d+\]|;\s+x[<>=]+\d+", "", super().get_help(ctx))


def show_version(wanted: bool) -> None:
    if wanted:
        print(f"aoc {__version__}")
        raise typer.Exit


def root(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=show_version, is_eager=True),
    ] = False,
) -> None:
    """Run, check, time and submit Advent of Code solutions.

    \b
    aoc init          make a workspace here
    aoc new 2022 18   start a puzzle, with its input and examples
    aoc watch         on each save, run the examples and then the input
    aoc submit        send the answer, unless that would waste a guess
    """
    if context.invoked_subcommand is None:
        print(context.get_help())


def build_app(first_word: str | None) -> typer.Typer:
    names = [first_word] if first_word in COMMANDS else list(COMMANDS)
    app = typer.Typer(
        cls=Groups,
        add_completion=len(names) > 1,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(root)
    for name in names:
        module = importlib.import_module(f"aocrun.cli.{COMMANDS[name]}")
        app.command(name, cls=Command)(getattr(module, f"{name}_command"))
    return app


def is_powershell() -> bool:
    """Say whether that is the shell that typer would install completion for."""
    import shellingham  # type: ignore[import-untyped]

    try:
        shell = shellingham.detect_shell()[0]
    except shellingham.ShellDetectionFailure:
        return False
    return shell in ("powershell", "pwsh")


def call(command: str | None, arguments: list[str], output: JsonOutput | None) -> int:
    program = "aocrun" if os.path.basename(sys.argv[0]).startswith("aocrun") else "aoc"
    if command not in COMMANDS and "--install-completion" in arguments and is_powershell():
        # typer would also set the user's execution policy to Unrestricted.
        arguments = ["--show-completion"]
        print("Add this script to the file that `$PROFILE` names:\n", file=sys.stderr)
    try:
        code = build_app(command)(arguments, prog_name=program, standalone_mode=False, obj=output)
    except typer.TyperException as error:
        topic = f"{program} {command}" if command in COMMANDS else program
        raise AocError(f"{error.format_message()}\nSee `{topic} --help`.") from None
    except typer.Abort:
        raise KeyboardInterrupt from None
    return code or 0
