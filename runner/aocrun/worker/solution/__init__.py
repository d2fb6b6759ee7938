"""Loads and calls a solution, stands between it and the outside, and describes what came of it."""
