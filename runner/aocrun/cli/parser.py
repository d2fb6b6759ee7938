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
from aocrun.files.secrets import withhold_from_children

# The sections of `aoc --help`. The command NAME is `NAME_command`, in the module `cli/NAME.py`.
GROUPS = {
    "To set up": ("init", "login", "doctor"),
    "To solve a puzzle": ("new", "watch", "read", "run", "submit"),
    "When it is wrong or slow": ("check", "examples", "why", "repl", "stress", "bench"),
    "To keep an archive": ("list", "fetch", "answer", "leaderboard"),
}
COMMANDS = [name for group in GROUPS.values() for name in group]
# An alias may set these, so a later value replaces an earlier one.
OVERRIDABLE = ("--timeout", "--memory", "--jobs", "--budget", "--rounds", "--seed")

# How typer spells a number's range in the help.
RANGE_ALONE = r"\s+\[[-\d<>=]*x[<>=]+\d+\]"  # [1<=x<=3]
RANGE_AFTER_DEFAULT = r";\s+x[<>=]+\d+"  # the end of [default: 1000; x>=1]


def call_command(command: str | None, arguments: list[str], output: JsonOutput | None) -> int:
    """Parse the arguments, call their command, and return its exit code.

    `command` is the first of the arguments, which may also be an option or a slip. With `--json`,
    the command finds `output` as `context.obj`, and fills it in.
    """
    program = "aocrun" if os.path.basename(sys.argv[0]).startswith("aocrun") else "aoc"
    if command not in COMMANDS and "--install-completion" in arguments and is_powershell():
        # typer would also set the user's execution policy to Unrestricted.
        arguments = ["--show-completion"]
        print("Add this script to the file that `$PROFILE` names:\n", file=sys.stderr)

    if command and command not in COMMANDS and not command.startswith("-"):
        raise no_such_command(program, arguments)

    app = build_app(command)
    withhold_from_children()  # only now, as the command's imports have declared the secrets
    try:
        exit_code = app(arguments, prog_name=program, standalone_mode=False, obj=output)
    except typer.TyperException as error:
        topic = f"{program} {command}" if command in COMMANDS else program
        raise AocError(f"{error.format_message()}\nSee `{topic} --help`.") from None
    except typer.Abort:
        raise KeyboardInterrupt from None
    return exit_code or 0


def no_such_command(program: str, arguments: list[str]) -> AocError:
    from aocrun.cli.suggestions import command_meant

    meant = command_meant(arguments, COMMANDS)
    way_out = f"Did you mean `{program} {meant}`?" if meant else f"See `{program} --help`."
    return AocError(f"No such command {arguments[0]!r}. {way_out}")


def build_app(first_word: str | None) -> typer.Typer:
    """Return an app with only the command that the word names, or else with them all."""
    names = [first_word] if first_word in COMMANDS else COMMANDS
    app = typer.Typer(
        cls=GroupedCommands,
        add_completion=len(names) > 1,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(root)
    for name in names:
        module = importlib.import_module(f"aocrun.cli.{name}")
        app.command(name, cls=Command)(getattr(module, f"{name}_command"))
    return app


class GroupedCommands(TyperGroup):
    """Lists the commands in the help by when they are needed."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for title, names in GROUPS.items():
            rows = []
            for name in names:
                summary = str(self.commands[name].help).split("\n")[0]
                rows.append((name.ljust(width), summary))
            with formatter.section(title):
                formatter.write_dl(rows)


class Command(TyperCommand):
    """Differs from typer's in how it reads a repeated option, and in its help."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse an option that is given twice, since typer would drop its first value."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            if given.count(option) == 1 or ctx.resilient_parsing:
                continue
            name = option.opts[0]
            if not (option.multiple or getattr(option, "is_flag", False) or name in OVERRIDABLE):
                raise AocError(f"{name} takes one value. Run the command once for each.")
        return super().parse_args(ctx, args)

    def get_help(self, ctx: Any) -> str:
        """Leave each number's range out of the help, where it is only noise."""
        return re.sub(f"{RANGE_ALONE}|{RANGE_AFTER_DEFAULT}", "", super().get_help(ctx))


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
    aoc login         store your token, to download and submit
    aoc new 2022 18   start a puzzle, with its input and examples
    aoc watch         on each save, run the examples and then the input
    aoc submit        send the answer, unless that would waste a guess
    """
    if context.invoked_subcommand is None:
        print(context.get_help())


def is_powershell() -> bool:
    """Say whether PowerShell is the shell that typer would install completion for."""
    import shellingham  # type: ignore[import-untyped]

    try:
        shell = shellingham.detect_shell()[0]
    except shellingham.ShellDetectionFailure:
        return False
    return shell in ("powershell", "pwsh")
