"""Finds the command, runs it, and turns every ending into an exit code."""

import contextlib
import importlib
import os
import sys
from typing import Annotated

import typer

from aocrun import __version__
from aocrun.core.errors import AocError
from aocrun.core.interrupts import catch_interrupts
from aocrun.display.json_output import JsonOutput
from aocrun.display.streams import prepare_streams
from aocrun.display.terminal import SCREEN, say

# Each command's module. Only the one that is called gets imported.
COMMANDS = {
    "run": "run",
    "check": "run",
    "list": "overview",
    "init": "scaffold",
    "new": "scaffold",
    "examples": "scaffold",
    "watch": "watch",
    "repl": "repl",
    "fetch": "site",
    "read": "site",
    "submit": "submit",
    "answer": "submit",
    "leaderboard": "site",
    "bench": "bench",
    "stress": "stress",
    "doctor": "overview",
}
RESULT_COMMANDS = ("run", "check", "bench")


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
        add_completion=len(names) > 1,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(root)
    for name in names:
        module = importlib.import_module(f"aocrun.cli.{COMMANDS[name]}")
        app.command(name)(getattr(module, f"{name}_command"))
    return app


def dispatch(arguments: list[str]) -> int:
    prepare_streams()
    catch_interrupts()
    command = next(iter(arguments), None)
    # Decided before they are parsed, so that a usage error is JSON too.
    wanted = "--json" in arguments and not {"-h", "--help"} & set(arguments)
    output = JsonOutput() if wanted else None
    if output and command in RESULT_COMMANDS:
        output.fields["results"] = []
    code, message = attempt(command, arguments, output)
    if output:
        try:
            output.write(message)
        except OSError as error:
            code, message = 2, f"Cannot write the JSON: {error.strerror}."
    with contextlib.suppress(OSError, SystemExit):  # nobody is reading any more
        SCREEN.clear()
        if message:
            say(message, "red", stderr=True)
    return code


def attempt(
    command: str | None, arguments: list[str], output: JsonOutput | None
) -> tuple[int, str]:
    """The exit code, and the error to show."""
    program = "aocrun" if os.path.basename(sys.argv[0]).startswith("aocrun") else "aoc"
    try:
        code = build_app(command)(arguments, prog_name=program, standalone_mode=False, obj=output)
    except AocError as error:
        return error.exit_code, str(error)
    except typer.TyperException as error:
        topic = f"{program} {command}" if command in COMMANDS else program
        return 2, f"{error.format_message()}\nSee `{topic} --help`."
    except SystemExit as ending:  # shell completion, or endless prints that nobody reads
        return int(ending.code or 0), ""
    except (KeyboardInterrupt, typer.Abort):
        return 130, ""
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return 2, f"{place}{error.strerror or error}. Mend that, and run the command again."
    except Exception as error:
        return 2, internal_error(error)
    return code or 0, ""


def internal_error(error: Exception) -> str:
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
    return f"This is a fault in aoc, not in your code: {type(error).__name__} at {place}: {error}"
