"""Runs the test functions and classes in a solution's own file, as `pytest FILE` does."""
