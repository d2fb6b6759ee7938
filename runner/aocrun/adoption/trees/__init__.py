"""Reads the syntax tree of an adopted file, without running it. Start at `outline.py`."""
