"""Gives a job random numbers of its own, in a process that was not started for it."""

import sys


def reseed() -> None:
    """Seed the generators that the loaded libraries keep, as their import would."""
    for name in ("random", "numpy.random", "sympy.core.random"):
        if module := sys.modules.get(name):
            module.seed()
