"""The options of a night's commands: new, examples, watch, submit, answer, run and check."""

from pathlib import Path
from typing import Annotated

import typer

from aocrun.cli import options
from aocrun.cli.options import flag, value
from aocrun.cli.run import Arguments, check, run
from aocrun.cli.values import given_limits, limits_of, read_param
from aocrun.core.errors import AocError
from aocrun.core.history import Verdict
from aocrun.core.model import PARTS, Choices
from aocrun.display.terminal import SCREEN, say
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.root import find_workspace

Saved = Annotated[
    Path | None, value("--from", "FILE", "A saved puzzle page or TopCoder statement.")
]


def new_command(
    puzzle: Annotated[
        list[str] | None, options.puzzle_argument("`2022 18` or an id. By default, today's puzzle.")
    ] = None,
    saved: Saved = None,
    wait: Annotated[bool, flag("--wait", "Count down to the unlock.")] = False,
) -> None:
    """Start a solution, with its input and examples.

    \b
    aoc new 2022 18
    aoc new --wait
    aoc new ec 2024 5      a quest of Everybody Codes
    aoc new topcoder_srm172 --from statement.html
    """
    from aocrun.workflows.scaffold import new

    new(find_workspace().require(), puzzle or [], saved, wait, SCREEN)


def examples_command(
    puzzle: options.Puzzle = None,
    saved: Saved = None,
    pick: Annotated[bool, flag("--pick", "Choose from the page's blocks and values.")] = False,
) -> None:
    """Add examples from the puzzle's page, or from a saved file.

    \b
    aoc examples
    aoc examples 2022 18 --pick
    aoc examples topcoder_srm172 --from statement.txt
    """
    from aocrun.display.picking import ask_for_examples
    from aocrun.workflows.scaffold import add_and_tell, pick_examples, statement_for

    workspace = find_workspace().require()
    entry = Catalog(workspace, SCREEN).select_one(puzzle or []).entry
    state = PuzzleState(Ledger(workspace), entry)
    statement = statement_for(state, saved, SCREEN)
    if pick:
        pick_examples(state, statement, SCREEN, ask_for_examples)
    else:
        add_and_tell(state, statement, SCREEN, PARTS)


def watch_command(
    puzzle: Annotated[
        list[str] | None,
        options.puzzle_argument("Stay on this one. By default, it follows the one that you save."),
    ] = None,
    example: Annotated[bool, flag("--example", "Run only the examples.")] = False,
    no_examples: options.NoExamples = False,
    params: options.Params = None,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
) -> None:
    """On each save, run the examples and then the real input.

    In a terminal, s submits, e switches to examples only and back, i runs the real input now,
    d opens the debugger, x drops an unconfirmed example that fails, r runs again and q quits.

    \b
    aoc watch
    aoc watch 2022 18 --part 2
    aoc watch --example --param steps=6
    """
    from aocrun.common.keyboard import has_keyboard
    from aocrun.display.key_presses import Keyboard
    from aocrun.display.streams import nobody_reads
    from aocrun.display.watch import WatchScreen
    from aocrun.workflows.watch.monitor import Terminal, Triggers
    from aocrun.workflows.watch.watcher import Watcher

    if example and no_examples:
        raise AocError("--example cannot go with --no-examples. Give one of them.")
    workspace = find_workspace()
    catalog = Catalog(workspace, SCREEN)
    solution = catalog.select_one(puzzle or []) if puzzle or catalog.entries else None
    choices = Choices(
        part,
        given_limits(timeout, memory),
        params=dict(map(read_param, params or ())),
        examples="none" if no_examples else "quick",
    )
    screen = WatchScreen(keyboard=has_keyboard())
    triggers = Triggers(screen, workspace, follows=not puzzle)
    with Keyboard(triggers.press) as keyboard:
        terminal = Terminal(keyboard.present, keyboard.lent, nobody_reads)
        watcher = Watcher(workspace, solution, choices, triggers, terminal, examples_only=example)
        for update in watcher.watch():
            screen.show(update)


def submit_command(
    puzzle: options.Puzzle = None,
    answer: Annotated[str | None, value("--answer", "X", "Send this instead of running.")] = None,
    dry_run: Annotated[bool, flag("--dry-run", "Do all but send.")] = False,
    wait: Annotated[bool, flag("--wait", "Count down through a lockout.")] = False,
    no_examples: options.NoExamples = False,
    force: Annotated[bool, flag("--force", "Send past the guards.")] = False,
    yes: Annotated[bool, flag("--yes", "Trust an answer that is in doubt.")] = False,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
) -> int:
    """Send the answer, unless that would waste a guess.

    \b
    aoc submit
    aoc submit 2022 18 --wait
    aoc submit 2022 10 --part 2 --answer EHZFZHCZ
    """
    from aocrun.display.report import show_failures
    from aocrun.display.submission import show_receipt
    from aocrun.puzzles.account import Accounts
    from aocrun.workflows.scaffold import add_part
    from aocrun.workflows.submit.candidate import FailedRun
    from aocrun.workflows.submit.steps import SubmitOptions
    from aocrun.workflows.submit.submission import submit_anew

    workspace = find_workspace()
    catalog = Catalog(workspace, SCREEN)
    solution = catalog.select_one(puzzle or []) if answer is None else None
    entry = solution.entry if solution else catalog.select_entry(puzzle or [])
    state = PuzzleState(Ledger(workspace), entry)
    limits = limits_of(workspace, timeout, memory)
    choices = Choices(part, limits, examples="none" if no_examples else "quick")
    wishes, accounts = SubmitOptions(part, answer, dry_run, wait, force, yes), Accounts(SCREEN)
    try:
        receipt = submit_anew(state, solution, choices, wishes, accounts)
    except FailedRun as failure:
        show_failures(failure.results, echoed=True)
        raise
    show_receipt(receipt)
    if receipt.opened_part:
        add_part(state, receipt.opened_part, accounts)
    return receipt.exit_code


def answer_command(
    puzzle: options.Puzzle = None,
    part: Annotated[
        int | None, value("--part", "N", "By default, the open part.", min=1, max=3)
    ] = None,
    correct: Annotated[str | None, value("--correct", "X", "X is the answer.")] = None,
    wrong: Annotated[str | None, value("--wrong", "X", "X is wrong.")] = None,
    too_high: Annotated[str | None, value("--too-high", "X", "X is too high.")] = None,
    too_low: Annotated[str | None, value("--too-low", "X", "X is too low.")] = None,
    forget: Annotated[str | None, value("--forget", "X", "Take back X.")] = None,
    user: options.User = None,
) -> None:
    """Record what is known of an answer, or show the history.

    \b
    aoc answer 2022 18
    aoc answer 2022 18 --part 2 --too-high 3000
    aoc answer 2022 18 --forget 3000
    """
    from aocrun.display.submission import show_histories
    from aocrun.workflows.answer import AnswerEditor

    offered: dict[Verdict, str | None] = {
        "correct": correct,
        "wrong": wrong,
        "too_high": too_high,
        "too_low": too_low,
        "forgotten": forget,
    }
    verdicts = {verdict: answer for verdict, answer in offered.items() if answer is not None}
    if len(verdicts) > 1:
        raise AocError("Give one of --correct, --wrong, --too-high, --too-low and --forget.")
    workspace = find_workspace()
    if verdicts:
        workspace.require()
    catalog = Catalog(workspace, SCREEN)
    entry = catalog.select_entry(puzzle or [])
    editor = AnswerEditor(PuzzleState(Ledger(workspace), entry, catalog.user(user)), SCREEN)
    editor.check_part(part)
    for verdict, answer in verdicts.items():
        part = editor.record(part, answer, verdict)
        whose = f", {user}'s input" if user else ""
        say(f"{entry.id} part {part}{whose}: {answer} is {verdict.replace('_', ' ')}.")
    if not verdicts:
        histories = editor.histories()
        show_histories(entry.puzzle, {part: histories[part]} if part else histories)


def run_command(
    context: typer.Context,
    puzzle: options.Puzzles = None,
    last: options.Last = False,
    user: options.User = None,
    input_file: options.InputFile = None,
    example: Annotated[bool, flag("--example", "Run the examples.")] = False,
    name: options.ExampleName = None,
    params: options.Params = None,
    variants: options.Variants = False,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = None,
    debug: Annotated[bool, flag("--debug", "Run in the foreground, with the debugger.")] = False,
    profile: Annotated[bool, flag("--profile", "Show where the time goes.")] = False,
    profile_out: Annotated[
        str | None, value("--profile-out", "FILE", "Profile one part, for pstats too.")
    ] = None,
    pick: Annotated[bool, flag("--pick", "Say which printed line is which.")] = False,
    as_json: options.AsJson = False,
) -> int:
    """Run and time each part.

    \b
    aoc run 2022 18
    aoc run 2022 18 --example --part 2 --debug
    aoc run 2023 2 --input other.txt --param red=20
    aoc run 2022 --jobs 1
    """
    if pick:
        from aocrun.cli.init import pick_lines

        pick_lines(arguments(context))
    return run(arguments(context), context.obj)


def check_command(
    context: typer.Context,
    puzzle: options.Puzzles = None,
    last: options.Last = False,
    user: options.User = None,
    name: options.ExampleName = None,
    real: Annotated[bool, flag("--real", "Also check real inputs against known answers.")] = False,
    part: options.Part = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    jobs: options.Jobs = None,
    as_json: options.AsJson = False,
) -> int:
    """Check the examples, with every variant. Offline.

    \b
    aoc check
    aoc check 2022 18 -k "two cubes"
    aoc check --real
    """
    return check(arguments(context), context.obj)


def arguments(context: typer.Context) -> Arguments:
    given = {name: value for name, value in context.params.items() if name in Arguments._fields}
    given |= {name: list(given.get(name) or ()) for name in ("puzzle", "params")}
    return Arguments(**given)
