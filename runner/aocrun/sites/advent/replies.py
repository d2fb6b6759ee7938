"""Reads what the site says to an answer, or in place of an input."""

import re

from aocrun.sites.interface import Reply, Ruling

NUMBER_WORDS = {"a": 1, "one": 1, "two": 2, "three": 3, "five": 5, "ten": 10, "fifteen": 15}
UNIT_SECONDS = {"h": 3600, "m": 60, "s": 1}
DEFAULT_WAIT = 60
LONGEST_PAGE = 2**20
COMPLAINTS = ("Puzzle inputs differ by user", "Please log in", "Please don't repeatedly req")
HOW_TO_GET_TOKEN = (
    "Log in at adventofcode.com, and open the browser's developer tools (F12). Under Application "
    "(Chrome) or Storage (Firefox, Safari), then Cookies, copy the value of `session`."
)


def not_an_input(text: str) -> str | None:
    """Return what the text is, if it is something that the site sends in an input's place."""
    start = text[:300].lstrip()
    if start.lower().startswith(("<!doctype html", "<html")) and "Advent of Code" in text:
        return "a web page"
    if start.startswith(COMPLAINTS):
        return f'the site\'s message "{start.splitlines()[0]}"'
    return None


def article_text(page: bytes) -> str:
    """Return the text of the page's first article.

    No HTML parser is used, since broken markup must not lose a verdict.
    """
    import html

    match = re.search(rb"(?is)<article\b[^<>]*>(.*?)(?:</article|\Z)", page[:LONGEST_PAGE])
    if match is None:
        return ""
    markup = match[1].decode("utf-8", "replace")
    # Drop the tags, and any character number that is too long to convert.
    text = re.sub(r"<[^<>]*>|&#[0-9]{8,}", "", markup)
    return html.unescape(text).strip()


def read_reply(message: str) -> Reply:
    """Return the verdict in the text of the reply's article."""
    message = " ".join(message.replace("\u2019", "'").split())
    if "That's not the right answer" in message:
        kind: Ruling = "wrong"
        if side := re.search(r"answer is too (high|low)", message):
            kind = "too_high" if side[1] == "high" else "too_low"
        return Reply(kind, message, penalty(message), someone_elses="for someone else" in message)
    if "That's the right answer" in message or "You've finished every puzzle" in message:
        return Reply("correct", message)
    if "You gave an answer too recently" in message:
        return Reply("too_soon", message, time_left(message))
    if "You don't seem to be solving the right level" in message:
        return Reply("wrong_level", message)
    return Reply("unknown", message)


def penalty(message: str) -> int:
    """Return the seconds in words such as "wait one minute before"."""
    match = re.search(r"wait ([a-z]+|[0-9]{1,4}) (hour|minute|second)s? before", message)
    if match is None:
        return 0
    amount = int(match[1]) if match[1].isdigit() else NUMBER_WORDS.get(match[1], 1)
    return amount * UNIT_SECONDS[match[2][0]]


def time_left(message: str) -> int:
    """Return the seconds in words such as "You have 4m 32s left to wait"."""
    match = re.search(r"You have ((?:[0-9]{1,4}[hms] ){1,3})left to wait", message)
    if match is None:
        return DEFAULT_WAIT
    return sum(int(term[:-1]) * UNIT_SECONDS[term[-1]] for term in match[1].split())
