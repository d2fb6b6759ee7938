"""The `aoc` command's entry point."""

import gc
import os
import sys
from contextlib import ExitStack, suppress


def main() -> None:
    # aocrun_command.pth puts a stand-in here; the real module must be importable again.
    if not hasattr(sys.modules.get("aocd.runner"), "__file__"):
        sys.modules.pop("aocd.runner", None)
    gc.set_threshold(200_000)  # start-up makes no garbage worth looking for
    sys.set_int_max_str_digits(0)  # answers are whole numbers of any size
    try:
        with head_start(sys.argv[1:]):
            from aocrun.cli.app import dispatch

            code = dispatch(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(code)  # tearing the interpreter down would only keep the user waiting


def head_start(arguments: list[str]) -> ExitStack:
    """Let a worker boot while typer loads. Whatever goes wrong here, the command meets again."""
    unused = ExitStack()
    if arguments[:1] in (["run"], ["check"], ["watch"]) and not {"-h", "--help"} & set(arguments):
        from aocrun.engine.stock import early_worker
        from aocrun.workspace.root import find_workspace

        with suppress(Exception):
            unused.enter_context(early_worker(find_workspace().python()))
    return unused


if __name__ == "__main__":
    main()
