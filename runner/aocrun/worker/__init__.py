"""Runs in the user's Python, so it needs only Python 3.9 and the standard library."""
