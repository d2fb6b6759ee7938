"""The commands, a file each: arguments in, exit code out.

`aoc --help` and the shell's completion import every command, so what is slow to import is imported
inside the command's function.
"""
