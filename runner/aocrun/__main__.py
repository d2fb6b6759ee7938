"""The `aoc` command's entry point."""

import gc
import os
import signal
import sys


def main() -> None:
    """Run the command that the arguments name, and end the process with its exit code."""
    # aocrun_command.pth puts a stand-in here; the real module must be importable again.
    if not hasattr(sys.modules.get("aocd.runner"), "__file__"):
        sys.modules.pop("aocd.runner", None)
    if sys.platform != "win32":  # a parent that ignores it would hide our children's exit codes
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    gc.set_threshold(200_000)  # start-up makes no garbage worth looking for
    sys.set_int_max_str_digits(0)  # answers are whole numbers of any size
    if sys.version_info >= (3, 15):  # PYTHON_LAZY_IMPORTS=all would break truststore
        sys.set_lazy_imports("normal")

    try:
        from aocrun.cli.app import dispatch  # here, so that Ctrl-C during the imports is quiet

        exit_code = dispatch(sys.argv[1:])
    except KeyboardInterrupt:
        exit_code = 130

    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(exit_code)  # tearing the interpreter down would only keep the user waiting


if __name__ == "__main__":
    main()
