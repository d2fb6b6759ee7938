"""Marks a module's tests that no statement starts: its test functions, and its doctests."""

import re

UNSTARTED = -1  # the column of such a test's `Check`, at which no statement is watched
TEST_FUNCTION = re.compile(r"^def +(test(?:[_0-9]\w*)?) *\(", re.MULTILINE)
DOCTEST = re.compile(r"^[ \t]*>>> \w", re.MULTILINE)
