"""Rewrites what only a newer Python can parse. Solutions may run in a newer one than the runner."""

import re

# As in `except KeyError, IndexError:`, since 3.14.
EXCEPTIONS_WITHOUT_BRACKETS = r"(?m)^([ \t]*except\b\*?)([\w. ]+,[\w., ]*):"
# As in `lazy import numpy`, since 3.15.
LAZY_IMPORT = r"(?m)^([ \t]*)lazy +(?=(?:import|from)\b)"


def in_older_syntax(source: str) -> str:
    """Return a source that uses the same names on the same lines. It is to be read, never run."""
    source = re.sub(EXCEPTIONS_WITHOUT_BRACKETS, r"\1(\2):", source)
    return re.sub(LAZY_IMPORT, r"\1", source)
