"""Searches a file for a whole input, be that file a text or a program."""

from collections.abc import Iterator
from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.files.text import LARGEST_FILE
from aocrun.workspace.inputs import text_if_input

SHORTEST_QUOTE = 40  # characters; a shorter input may turn up in a file by chance
LONG_TEXT = 500  # bytes; a program seldom goes so long without a zero, and most inputs are longer


def forms_of(text: str) -> set[str]:
    """Return an input as it is, and as it stands in a string's literal."""
    return {text.strip(), repr(text.strip())[1:-1]}


def has_inside(path: Path, forms: set[str], most: int = LARGEST_FILE) -> bool:
    """Say whether a file has one of the texts: a log, or a program that has it compiled in."""
    if text := text_if_input(path):
        return any(form in text for form in forms)
    data = contents(str(path), most).replace(b"\r\n", b"\n")
    return binary_holds_an_input(data, {form.encode(errors="replace") for form in forms})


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
