"""The commands, a file each: arguments in, exit code out.

`aoc --help` and the shell's completion import every command, so each one imports its workflow and
its display only when it is called.
"""

import aocrun.sites  # noqa: F401 (it declares the sites' tokens, before anything can leak one)
