"""Tells a line that plainly reports a failed test from a solution's remark on its data."""

from __future__ import annotations

import re

NONE_FAILED = re.compile(r"(?i)\b(?:0|no) (?:tests? )?fail\w*|\bfail\w*\s*[:=]\s*0\b")
VERDICT = re.compile(
    r"\b(?:FAIL(?:ED|URE)?|WRONG)\b"
    r"|(?i:\b(?:test|example|sample)s?\b.{0,40}\b(?:fail(?:ed|s)?|wrong|mismatch)\b)"
    r"|(?i:\b(?:fail(?:ed)?|wrong|mismatch)\b.{0,40}\b(?:test|example|sample|expected)s?\b)"
)
CROSS = re.compile(r"[❌✗✘]")
GOT = re.compile(r"(?i)\b(?:got|actual)[:= ]+(-?\d+)\b(?![.,]\d)")
EXPECTED = re.compile(r"(?i)\b(?:expected|want(?:ed)?)[:= ]+(-?\d+)\b(?![.,]\d)")
EXPECTING = re.compile(r"(?i)\b(?:expect\w*|should|want(?:ed|s)?|must)\b")
NUMBER = r"(?<![\w.,])-?\d+(?!\w|[.,]\d)"
LINK = r"(?:\W+?(?:to|be|is|equal|give|get|return|answer|value|result|output))*[\s:=('\"]*"
EXPECTATION = re.compile(rf"{EXPECTING.pattern}(?<!as expected){LINK}({NUMBER})")
NUMBERING = re.compile(r"(?i)\b(?:part|day) ?\d+|\b(?:test|example|sample|case) ?#?\d+(?=:)")
COUNTED_TEST = re.compile(r"(?i)\b(?:test|example|sample|case) ?#?\d\b(?! *\()")
PASSED = re.compile(r"(?i)(?<!not )\b(?:pass(?:ed|es)?|ok)\b|[✓✔✅]")
COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")  # or any other order to the terminal
MAY_BE_A_TEST = "If that is a test of its own, mend the code."  # `aoc submit` asks at such a note
LONGEST_SHOWN = 100  # characters of a line that a message quotes
LONGEST_REPORT = 300  # characters of a line that are read


def failures_in(text: str) -> list[str]:
    """Return the lines that report a failure."""
    lines = (COLOUR.sub("", line[:LONGEST_REPORT]).strip() for line in text.splitlines())
    return list(filter(reports_failure, lines))


def expects_another(line: str) -> bool | None:
    """Tell whether a line expects a number that it does not show. None if it expects none."""
    line = NUMBERING.sub("", COLOUR.sub("", line[:LONGEST_REPORT]))
    expected = EXPECTATION.findall(line)
    if not expected:
        return None
    return not set(expected) <= set(re.findall(NUMBER, EXPECTATION.sub(" ", line)))


def misses_in(text: str) -> list[str]:
    """Return the lines that state a number and expect another, whatever code printed them."""
    lines = [line[:LONGEST_REPORT] for line in text.splitlines() if EXPECTING.search(line)]
    lines = [line.strip() for line in lines if expects_another(line) and not PASSED.search(line)]
    return [line for line in lines if numbers_in(COUNTED_TEST.sub("", EXPECTATION.sub(" ", line)))]


def numbers_in(line: str) -> set[str]:
    """Return the line's numbers, less those that only number a part or a test."""
    return set(re.findall(NUMBER, NUMBERING.sub("", COLOUR.sub("", line[:LONGEST_REPORT]))))


def reports_failure(line: str) -> bool:
    if VERDICT.search(NONE_FAILED.sub("", line)):
        return True
    if len(CROSS.findall(line)) == 1:  # more of them are a picture
        return not NONE_FAILED.search(line)
    got = GOT.search(line)
    expected = EXPECTED.search(line)
    return bool(got and expected and got[1] != expected[1])
