"""Runs a command line, and turns every ending into an exit code."""

import contextlib
import os

from aocrun.cli.parser import COMMANDS, call_command
from aocrun.core.errors import AocError
from aocrun.core.interrupts import catch_interrupts
from aocrun.display.json_output import JsonOutput
from aocrun.display.streams import prepare_streams
from aocrun.display.terminal import SCREEN, say

RESULT_COMMANDS = ("run", "check", "bench")


def dispatch(arguments: list[str]) -> int:
    """Run the command, write its JSON and its error, and return its exit code."""
    prepare_streams()
    catch_interrupts()
    command = arguments[0] if arguments else None
    output = json_output_for(command, arguments)

    exit_code, message = call_safely(command, arguments, output)

    if output:
        try:
            output.write(message)
        except OSError as error:
            exit_code = 2
            message = f"Cannot write the JSON: {error.strerror}."
    with contextlib.suppress(OSError, SystemExit):  # nobody is reading any more
        SCREEN.clear()
        if message:
            say(message, "red", stderr=True)
    if command in COMMANDS and not asks_for_help(arguments):
        look_at_what_git_takes(command)
    return exit_code


def look_at_what_git_takes(command: str) -> None:
    """Do so however the command has ended."""
    with contextlib.suppress(AocError, OSError, SystemExit, KeyboardInterrupt):
        from aocrun.puzzles.last_look import take_last_look
        from aocrun.workspace.root import find_root
        from aocrun.workspace.saved_output import printouts

        # A solution that is named by its path may lie in another workspace.
        for root in {find_root(), *printouts}:
            if root:
                take_last_look(root, SCREEN, is_doctors=command == "doctor")


def asks_for_help(arguments: list[str]) -> bool:
    return "-h" in arguments or "--help" in arguments


def json_output_for(command: str | None, arguments: list[str]) -> JsonOutput | None:
    """Return the object that the command fills in, if it is to print JSON.

    This is decided before the arguments are parsed, so that a usage error is JSON too.
    """
    if "--json" not in arguments:
        return None
    if asks_for_help(arguments):
        return None
    output = JsonOutput()
    if command in RESULT_COMMANDS:
        output.fields["results"] = []
    return output


def call_safely(
    command: str | None, arguments: list[str], output: JsonOutput | None
) -> tuple[int, str]:
    """Call the command, and return its exit code and the error to show, which may be empty."""
    try:
        return call_command(command, arguments, output), ""
    except AocError as error:
        return error.exit_code, str(error)
    except SystemExit as ending:  # shell completion, or endless prints that nobody reads
        return int(ending.code or 0), ""
    except KeyboardInterrupt:
        return 130, ""
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return 2, f"{place}{error.strerror or error}. Mend that, and run the command again."
    except Exception as error:
        import traceback

        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__} at {os.path.basename(frame.filename)}:{frame.lineno}"
        return 2, f"This is a fault in aoc, not in your code: {cause}: {error}"
