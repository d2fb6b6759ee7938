"""Runs a solution with probes in its code, for `aoc why`."""
