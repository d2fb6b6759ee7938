"""Searches a file for an input, be that file a text, a program or an archive."""

import contextlib
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, chain, islice
from pathlib import Path

from aocrun.common.binaries import PROBE_BYTES, contents
from aocrun.files.archives import inside_archive
from aocrun.files.text import LARGEST_FILE
from aocrun.workspace.drawn_grids import inputs_drawn_in
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.sieve import Sieve, Trace, trace_of_all, trace_of_any
from aocrun.workspace.words import inputs_by_words

SHORTEST_QUOTE = 40  # characters; a shorter input may turn up in a file by chance
LONG_TEXT = 500  # bytes; a program seldom goes so long without a zero, and most inputs are longer
LONG_LINE = 12  # characters; a shorter line may turn up in a file by chance
PROBED_LINES = 16  # of an input's, by which chance is told from an echo
PIECES = 12  # into which an input is cut, at most
ENOUGH_PIECES = 3  # which any third of the input has, and no tenth
SHORTEST_CUT = 640  # characters; a shorter input is found only as a whole
SHORTEST_PIECE = 80  # characters; an example may share a shorter stretch with an input
MOST_STRETCHES = 20  # this keeps the search quick in a large file of numbers
FEWEST_SIFTED = 16  # inputs; it is quicker to search for each of fewer

# What a text gains or loses as a list of lines, as JSON or as an indented string. Leaving out every
# n, r and t does away with the escapes in one pass, however often those were escaped again.
LINE_ENDS = b"\r\n\\nrt"
SEPARATORS = LINE_ENDS + b" \t'\","
SEPARATORS_AND_BRACKETS = SEPARATORS + b"[]()"

PICKLE_STARTS = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")  # by protocol

Search = tuple[int, bool]  # an input's place among the inputs, and whether it is sought by lines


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


def has_inside(path: Path, inputs: Collection[str]) -> bool:
    return any(inputs_inside(path, inputs))


def inputs_inside(path: Path, inputs: Collection[str], most: int = LARGEST_FILE) -> Iterator[str]:
    """Yield the inputs that a file has: a log, or a program that has one compiled in."""
    if not inputs:
        return
    if packed := inside_archive(path):
        yield from inputs_in_text(packed, inputs)
    elif text := text_if_input(path):
        yield from inputs_in_text(text.encode(errors="replace"), inputs)
    else:
        data = contents(str(path), most)
        if data.startswith(PICKLE_STARTS):
            yield from inputs_in_pickle(data, inputs)
        if b"\0" not in data[:PROBE_BYTES]:
            yield from inputs_in_text(data, inputs)
        else:
            yield from inputs_in_binary(data.replace(b"\r\n", b"\n"), inputs)


def text_holds_an_input(data: bytes, inputs: Collection[str]) -> bool:
    return any(inputs_in_text(data, inputs))


def inputs_in_text(data: bytes, inputs: Collection[str]) -> Iterator[str]:
    """Find each input that stands in the text, or a third of a long one, however it is laid out."""

    @cache
    def without(left_out: bytes) -> bytes:
        return data.translate(None, left_out)

    def is_in_one_piece(text: str) -> bool:
        left_out, bare = bare_form(text)
        return bare in without(left_out) or has_pieces(without(left_out), bare)

    def is_in_lines(text: str) -> bool:
        left_out, _ = bare_lines(text)
        return has_lines(without(left_out), text)

    texts = tuple(inputs)
    found = set()
    for left_out, sieve in sieves_for(texts).items():
        # Each input is sought only in a text that has its trace.
        for place, by_lines in sorted(sieve.sift(without(left_out))):
            is_in = is_in_lines if by_lines else is_in_one_piece
            if texts[place] not in found and is_in(texts[place]):
                found.add(texts[place])
                yield texts[place]
    for text in chain(inputs_by_words(data, texts), inputs_drawn_in(data, texts)):
        if text not in found:
            found.add(text)
            yield text


@lru_cache(maxsize=8)  # one file after another is searched for the same inputs
def sieves_for(inputs: tuple[str, ...]) -> dict[bytes, Sieve[Search]]:
    """Return sieves for the inputs, by what is to be left out of a file."""
    groups: dict[bytes, list[int]] = {}
    for place, text in enumerate(inputs):
        groups.setdefault(bare_form(text)[0], []).append(place)
    sieves = {}
    for left_out, places in groups.items():
        sieve = sieves[left_out] = Sieve[Search]()
        is_sifted = len(places) >= FEWEST_SIFTED
        for place in places:
            sieve.add((place, False), trace_in_one_piece(inputs[place]) if is_sifted else Trace())
            sieve.add((place, True), trace_by_lines(inputs[place]) if is_sifted else Trace())
    return sieves


@cache
def trace_in_one_piece(text: str) -> Trace:
    """Return what a file has if it has the bare input, or some of its pieces."""
    _, bare = bare_form(text)
    return trace_of_any(pieces_of(bare) or [bare])


@cache
def trace_by_lines(text: str) -> Trace:
    """Return what a file has if it `has_lines`."""
    _, lines = bare_lines(text)
    return trace_of_all(first_lines(text) or lines)


def pieces_of(bare: bytes) -> list[bytes]:
    """Cut a long input into pieces. A short one has none."""
    if len(bare) < SHORTEST_CUT:
        return []
    length = max(SHORTEST_PIECE, len(bare) // PIECES)
    return [bare[end - length : end] for end in range(length, len(bare) + 1, length)]


def has_pieces(data: bytes, bare: bytes) -> bool:
    """Say whether the data has enough of the input's pieces. Those that are alike count once."""
    pieces = set(pieces_of(bare))
    if not pieces or len(data) < len(bare) // PIECES * ENOUGH_PIECES:
        return False
    may_lack = len(pieces) - ENOUGH_PIECES
    for piece in pieces:
        may_lack -= piece not in data
        if may_lack < 0:
            return False
    return True


def has_lines(data: bytes, text: str) -> bool:
    """Say whether the data has the input's lines, or the first ones, as a broken run logs them."""
    _, lines = bare_lines(text)
    first = first_lines(text)
    if first and not end_of(first, data):
        return False
    return has_in_order(data, lines) or has_in_order(data, first)


@cache
def first_lines(text: str) -> list[bytes]:
    """Return the first of `bare_lines`, as many as make a third of a long input."""
    _, lines = bare_lines(text)
    ends = list(accumulate(map(len, lines)))
    if not ends or ends[-1] < SHORTEST_CUT:
        return []
    return lines[: bisect_left(ends, ends[-1] // 3) + 1]


@cache
def bare_lines(text: str) -> tuple[bytes, list[bytes]]:
    """Return `bare_form` line by line, less the blank ones. Too short an input has no lines."""
    left_out, bare = bare_form(text)
    left_out = left_out.replace(b"\n", b"")
    if len(bare.replace(b"\n", b"")) < SHORTEST_QUOTE:
        return left_out, []
    data = text.strip().encode(errors="replace").translate(None, left_out)
    return left_out, list(filter(None, data.split(b"\n")))


def has_in_order(data: bytes, lines: list[bytes]) -> bool:
    """Say whether the text has all the lines in order, with anything between, and not by chance."""
    if len(lines) < 2:
        return False
    stretches = islice(stretches_with(data, lines), MOST_STRETCHES)
    if all(is_chance(stretch, lines) for stretch in stretches):
        return False
    return not is_counted_through(data, lines)


def stretches_with(data: bytes, lines: list[bytes]) -> Iterator[bytes]:
    """Yield each stretch of the text that has the lines in order, cut as short as it can be."""
    end = 0
    while end := end_of(lines, data, end):
        start = end
        for line in reversed(lines):
            start = data.rfind(line, 0, start)
        yield data[start:end]


def end_of(lines: Iterable[bytes], data: bytes, place: int = 0) -> int:
    """Return where the last line ends, if each is found after the one before it, or else 0."""
    for line in lines:
        place = data.find(line, place)
        if place < 0:
            return 0
        place += len(line)
    return place


def is_chance(stretch: bytes, lines: list[bytes]) -> bool:
    """Say whether the stretch is so rich in short lines that their order proves nothing.

    Before N lines have come in order by chance, each has come about N times. In an echo, it has
    come only as often as in the input.
    """
    probes = lines[:: max(1, len(lines) // PROBED_LINES)]
    often = max(1, len(lines) // 4 - 2)  # well below N, most of all for a small one
    common = [line for line in probes if len(line) < LONG_LINE and stretch.count(line) > often]
    return 2 * len(common) > len(probes)


def is_counted_through(data: bytes, lines: list[bytes]) -> bool:
    """Say whether the lines are rising numbers, and the text has those between them too."""
    if not all(line.isdigit() and len(line) < LONG_LINE for line in lines):
        return False
    numbers = list(map(int, lines))
    if numbers != sorted(numbers):
        return False
    counter = (b"%d" % number for number in range(numbers[0], numbers[-1] + 1))
    return end_of(counter, data) > 0


def inputs_in_pickle(data: bytes, inputs: Collection[str]) -> Iterator[str]:
    """Yield the inputs that a pickle's strings make up. It is only read, and never loaded."""
    # Reading one is slow, and an input's longest word spares most of them that.
    if not any(longest_word(text) in data for text in inputs):
        return
    import pickletools

    strings = []
    with contextlib.suppress(ValueError):  # it is cut short, or no pickle after all
        for _, argument, _ in pickletools.genops(data):
            if isinstance(argument, str):
                strings.append(argument)
    yield from inputs_in_text("\n".join(strings).encode(errors="replace"), inputs)


@cache
def longest_word(text: str) -> bytes:
    words: list[bytes] = re.split(rb"""[\s'",()\[\]]+""", text.encode(errors="replace"))
    return max(words, key=len)


@cache
def forms_of(text: str) -> set[bytes]:
    """Return an input as it is, and as it stands in a string's literal."""
    return {form.encode(errors="replace") for form in (text.strip(), repr(text.strip())[1:-1])}


def inputs_in_binary(data: bytes, inputs: Collection[str]) -> Iterator[str]:
    found = set(forms_in_binary(data, [form for text in inputs for form in forms_of(text)]))
    return (text for text in inputs if found & forms_of(text))


def binary_holds_an_input(data: bytes, forms: Iterable[bytes]) -> bool:
    return any(True for _ in forms_in_binary(data, forms))


def forms_in_binary(data: bytes, forms: Iterable[bytes]) -> Iterator[bytes]:
    """Search only the long texts in it for the long inputs, as there may be hundreds of those."""
    texts = b"\0".join(long_texts_in(data))
    for form in forms:
        is_long = len(form) >= LONG_TEXT and b"\0" not in form
        if form in (texts if is_long else data):
            yield form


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
