"""Finds a site's real input inside another file, such as a file of examples or a log."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from aocrun.common.binaries import contents
from aocrun.core.errors import AocError
from aocrun.core.model import Entry, Example
from aocrun.core.units import some
from aocrun.files.git import is_encrypted, repository_of
from aocrun.files.ignoring import real_path
from aocrun.files.text import LARGEST_FILE, fingerprint, shown
from aocrun.files.unignoring import ignored_among
from aocrun.puzzles.input_files import LONGEST_EXAMPLE, input_paths
from aocrun.puzzles.state import PuzzleState
from aocrun.workspace.inputs import text_if_input
from aocrun.workspace.ledger import Ledger

SHORTEST_QUOTE = 40  # characters; a shorter input may turn up in a file by chance
LONG_TEXT = 500  # bytes; a program seldom goes so long without a zero, and most inputs are longer


def files_quoting_inputs(
    ledger: Ledger, entries: list[Entry], users: list[str], files: Iterable[Path]
) -> list[Path]:
    """Return the files that show git a whole real input, as it is or as a string's literal."""
    forms = set()
    for entry in entries:
        for text in map(text_if_input, input_paths(ledger.workspace, [entry], users)):
            if text and len(text) >= SHORTEST_QUOTE and is_surely_real(ledger, entry, text):
                forms.update([text.strip(), repr(text.strip())[1:-1]])
    if not forms:
        return []

    files = [path for path in files if not path.is_symlink()]
    return [path for path in files if has_inside(path, forms) and not is_encrypted(path)]


def has_inside(path: Path, forms: set[str]) -> bool:
    """Say whether a file has one of the texts: a log, or a program that has it compiled in."""
    if text := text_if_input(path):
        return any(form in text for form in forms)
    data = contents(str(path), LARGEST_FILE).replace(b"\r\n", b"\n")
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


def note_on_real_examples(ledger: Ledger, examples: Iterable[tuple[Entry, Example]]) -> str | None:
    """Name the files that git takes, and in which an example has a real input for its text."""
    root = ledger.workspace.root
    paths = set()
    for entry, example in examples:
        if is_real_input(PuzzleState(ledger, entry), example.text):
            paths.add(real_path(example.file or entry.examples_path))
    if not paths or repository_of(root) is None:
        return None
    paths.difference_update(ignored_among(root, list(paths)))
    names = sorted(shown(path) for path in paths if not is_encrypted(path))
    if not names:
        return None
    return (
        f"An example in {some(names)} is your real input, which git would commit there.\n"
        "Take it out: `aoc answer --correct X` records its answer, for `aoc check --real`."
    )


def is_real_input(state: PuzzleState, text: str) -> bool:
    """Say whether the text is one of the puzzle's real inputs."""
    if state.site is None:
        return False
    paths = {state.input_path(part) for part in state.puzzle.parts}
    # Most examples are too short to be a file's text, whatever its encoding, so it is not read.
    largest = 4 * len(text) + 100
    likely = [path for path in paths if path.is_file() and path.stat().st_size < largest]
    return text in map(text_if_input, likely) and is_surely_real(state.ledger, state.entry, text)


def is_surely_real(ledger: Ledger, entry: Entry, text: str) -> bool:
    """Say whether the text in an input's place is no example that was pasted there."""
    if len(text) > LONGEST_EXAMPLE:
        return True
    try:
        known = set(ledger.recorded_inputs(entry.id))
    except AocError:  # whatever needs the broken record reports it
        return False
    return fingerprint(text) in known
