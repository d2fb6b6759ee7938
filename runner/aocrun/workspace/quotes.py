"""Searches a file for a whole input, be that file a text or a program."""

from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from aocrun.common.binaries import PROBE_BYTES, contents
from aocrun.files.text import LARGEST_FILE
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.own_work import is_written_by_hand
from aocrun.workspace.root import Workspace

SHORTEST_QUOTE = 40  # characters; a shorter input may turn up in a file by chance
SHORTEST_IN_CODE = 200  # characters; people type a shorter input into their solutions
LONG_TEXT = 500  # bytes; a program seldom goes so long without a zero, and most inputs are longer

# What a text gains or loses as a list of lines, as JSON or as an indented string. Leaving out every
# n, r and t does away with the escapes in one pass, however often those were escaped again.
LINE_ENDS = b"\r\n\\nrt"
SEPARATORS = LINE_ENDS + b" \t'\","
SEPARATORS_AND_BRACKETS = SEPARATORS + b"[]()"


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
    if b"\0" not in data[:PROBE_BYTES]:
        return text_holds_an_input(data, inputs)
    forms = {form.encode(errors="replace") for text in inputs for form in forms_of(text)}
    return binary_holds_an_input(data.replace(b"\r\n", b"\n"), forms)


def text_holds_an_input(data: bytes, inputs: Collection[str]) -> bool:
    """Say whether all of an input stands in the text in order, however it is laid out."""
    rests: dict[bytes, bytes] = {}  # of the text, by what was left out
    for left_out, bare in map(bare_form, inputs):
        if left_out not in rests:
            rests[left_out] = data.translate(None, left_out)
        if bare in rests[left_out]:
            return True
    return False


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
