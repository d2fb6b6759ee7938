"""Searches a file for a whole input, be that file a text or a program."""

import contextlib
import io
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import islice, takewhile
from pathlib import Path

from aocrun.common.binaries import PROBE_BYTES, contents
from aocrun.files.text import LARGEST_FILE
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.own_work import is_written_by_hand
from aocrun.workspace.root import Workspace

SHORTEST_QUOTE = 40  # characters; a shorter input may turn up in a file by chance
SHORTEST_IN_CODE = 200  # characters; people type a shorter input into their solutions
LONG_TEXT = 500  # bytes; a program seldom goes so long without a zero, and most inputs are longer
PROBED_LINES = 8  # from an input's start, by which its place in a log is found

# What a text gains or loses as a list of lines, as JSON or as an indented string. Leaving out every
# n, r and t does away with the escapes in one pass, however often those were escaped again.
LINE_ENDS = b"\r\n\\nrt"
SEPARATORS = LINE_ENDS + b" \t'\","
SEPARATORS_AND_BRACKETS = SEPARATORS + b"[]()"

PICKLE_STARTS = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")  # by protocol


def shortest_quote_in(workspace: Workspace, path: Path) -> int:
    """Return the length from which an input must not stand in this file."""
    return SHORTEST_IN_CODE if is_written_by_hand(workspace, path) else SHORTEST_QUOTE


@cache
def bare_form(text: str) -> tuple[bytes, bytes]:
    """Return what to leave out of a file, and what to search the rest for.

    Less is left out where too little would remain, as of an input that is made of brackets.
    """
    data = text.strip().encode(errors="replace")
    for left_out in (SEPARATORS_AND_BRACKETS, SEPARATORS, LINE_ENDS):
        bare = data.translate(None, left_out)
        if len(bare) >= SHORTEST_QUOTE:
            return left_out, bare
    return b"", data


def has_inside(path: Path, inputs: Collection[str], most: int = LARGEST_FILE) -> bool:
    """Say whether a file has one of the inputs: a log, or a program that has it compiled in."""
    if not inputs:
        return False
    if text := text_if_input(path):
        return text_holds_an_input(text.encode(errors="replace"), inputs)
    data = contents(str(path), most)
    if data.startswith(PICKLE_STARTS) and pickle_holds_an_input(data, inputs):
        return True
    if b"\0" not in data[:PROBE_BYTES]:
        return text_holds_an_input(data, inputs)
    forms = {form.encode(errors="replace") for text in inputs for form in forms_of(text)}
    return binary_holds_an_input(data.replace(b"\r\n", b"\n"), forms)


def text_holds_an_input(data: bytes, inputs: Collection[str]) -> bool:
    """Say whether all of an input stands in the text in order, however it is laid out."""

    @cache
    def without(left_out: bytes) -> bytes:
        return data.translate(None, left_out)

    line_count = data.count(b"\n") + 1
    for text in inputs:
        left_out, bare = bare_form(text)
        if bare in without(left_out):
            return True
        left_out, lines, needed = bare_lines(text)
        if 1 < needed <= line_count and has_behind_prefixes(without(left_out), lines):
            return True
    return False


@cache
def bare_lines(text: str) -> tuple[bytes, list[bytes], int]:
    """Return `bare_form` line by line, and how many of the lines are not blank.

    An input that could turn up by chance has no lines.
    """
    left_out, bare = bare_form(text)
    left_out = left_out.replace(b"\n", b"")
    if len(bare.replace(b"\n", b"")) < SHORTEST_QUOTE:
        return left_out, [], 0
    data = text.strip().encode(errors="replace").translate(None, left_out)
    lines = data.strip(b"\n").split(b"\n")
    return left_out, lines, len(lines) - lines.count(b"")


def has_behind_prefixes(data: bytes, lines: list[bytes]) -> bool:
    """Say whether consecutive lines of the text end with these lines, as in a log."""
    if lines[0] not in data:  # which spares most files the making of a pattern
        return False
    # A pattern rules out nearly every place, and far more quickly than a loop.
    first, *others = map(re.escape, takewhile(bool, lines[:PROBED_LINES]))
    ahead = b"".join(rb"\n++[^\n]*+(?<=%b)" % line for line in others)
    log = io.BytesIO(data)
    for match in re.finditer(rb"%b(?=%b(?:\n|\Z))" % (first, ahead), data):
        log.seek(match.start())
        if begins_with(log, lines):
            return True
    return False


def begins_with(log: Iterable[bytes], lines: list[bytes]) -> bool:
    """Say whether the log's next entries end with the lines. A blank line may have no entry."""
    entries = (entry.rstrip(b"\n") for entry in log if entry != b"\n")
    blanks = 0
    for line in lines:
        if not line:
            blanks += 1
        elif any(entry.endswith(line) for entry in islice(entries, blanks + 1)):
            blanks = 0
        else:
            return False
    return True


def pickle_holds_an_input(data: bytes, inputs: Collection[str]) -> bool:
    """Say whether a pickle's strings make up an input. It is only read, and never loaded."""
    # Reading one is slow, and an input's first word spares most of them that.
    first_words = [text.split(maxsplit=1)[0] for text in inputs if text.strip()]
    if not any(word.encode(errors="replace") in data for word in first_words):
        return False
    import pickletools

    strings = []
    with contextlib.suppress(ValueError):  # it is cut short, or no pickle after all
        for _, argument, _ in pickletools.genops(data):
            if isinstance(argument, str):
                strings.append(argument)
    return text_holds_an_input("\n".join(strings).encode(errors="replace"), inputs)


def forms_of(text: str) -> set[str]:
    """Return an input as it is, and as it stands in a string's literal."""
    return {text.strip(), repr(text.strip())[1:-1]}


def binary_holds_an_input(data: bytes, inputs: set[bytes]) -> bool:
    """Search only the long texts in it for the long inputs, as there may be hundreds of those."""
    long_inputs = {text for text in inputs if len(text) >= LONG_TEXT and b"\0" not in text}
    texts = b"\0".join(long_texts_in(data))
    if any(text in texts for text in long_inputs):
        return True
    return any(text in data for text in inputs - long_inputs)


def long_texts_in(data: bytes) -> Iterator[bytes]:
    """Yield each stretch of at least `LONG_TEXT` bytes that has no zero."""
    start = 0
    while start + LONG_TEXT <= len(data):
        zero = data.rfind(b"\0", start, start + LONG_TEXT)
        if zero < 0:
            zero = data.find(b"\0", start)
            if zero < 0:
                zero = len(data)
            yield data[start:zero]
        start = zero + 1
