"""Finds the command, runs it, and turns every ending into an exit code."""

import contextlib
import os

from aocrun.core.errors import AocError
from aocrun.core.interrupts import catch_interrupts
from aocrun.display.json_output import JsonOutput
from aocrun.display.streams import prepare_streams
from aocrun.display.terminal import SCREEN, say

RESULT_COMMANDS = ("run", "check", "bench")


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
    try:
        if command in ("run", "check"):
            from aocrun.cli import run

            if asked := run.read_plain(arguments):
                return (run.run if command == "run" else run.check)(asked, output), ""
        from aocrun.cli import parser

        return parser.call(command, arguments, output), ""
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
