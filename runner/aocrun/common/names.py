"""Patterns for how people name their data files, and label the parts in what they print."""

from __future__ import annotations

import os
import re

# A path that looks like data.
DATA_FILE = re.compile(
    r"[^\n]*("
    r"\.(txt|in|input|inp|dat|data)"  # by its ending
    r"|(^|/)(input[\w/-]*|in(/[\w/-]+)?)"  # or, with none, by its name: input3, inputs/03, in/03
    r"|(^|/)input[\w-]*\.(csv|tsv|json)"  # or by both, where the ending alone says too little
    r")",
    re.IGNORECASE,
)

# The words from which people make an input's name, as in puzzle_input.txt or aoc2021_day05.txt.
INPUT_WORDS = r"input|in|data|puzzle|real|aoc|day|d|[_-]"

# A name, of a file or in code, that speaks of an example.
PLAIN_EXAMPLE_WORDS = ("test", "example", "sample")
OTHER_EXAMPLE_WORDS = ("demo", "ex", "eg", "small", "tiny", "practice")
_PLAIN_WORD = "|".join(PLAIN_EXAMPLE_WORDS)
_OTHER_WORD = "|".join(OTHER_EXAMPLE_WORDS)
EXAMPLE = re.compile(
    rf"(?<![a-z])((?:{_PLAIN_WORD})s?|{_OTHER_WORD})"  # as a word of its own
    r"(in|input|data)?(?![a-z])"  # or as in testinput
    rf"|(?<=input)({_PLAIN_WORD})",  # or as in inputtest
    re.IGNORECASE,
)

NAMED_FOR_A_TOKEN = re.compile(r"session|cookie|token", re.IGNORECASE)

# The name of a data file that is not the input.
NO_INPUT = re.compile(
    r"answer|output|(?<![a-z])(out|ans)(?![a-z])|expect|result"  # answers
    r"|readme|note(?!s)|descr|statement|prompt|instruc|question"  # prose; "notes" are an input
    r"|require|licen|makefile|cmake"  # the project's own files
    r"|big|large"  # inputs made for a challenge
    rf"|cache|{NAMED_FOR_A_TOKEN.pattern}",
    re.IGNORECASE,
)

# The endings of sources that are compiled before they run.
COMPILED_ENDINGS = (
    *(".c", ".cc", ".cpp", ".cxx", ".rs", ".go", ".zig", ".nim", ".odin", ".swift", ".d", ".cr"),
    *(".java", ".kt", ".scala", ".cs", ".fs", ".hs", ".ml", ".pas", ".f90", ".asm", ".s"),
)
SOURCE_ENDINGS = (
    *COMPILED_ENDINGS,
    *(".py", ".ipynb", ".sh", ".ps1", ".bat", ".js", ".mjs", ".ts", ".rb", ".pl", ".php"),
    *(".lua", ".jl", ".r", ".ex", ".exs", ".clj", ".h", ".hpp"),
)

# The ways to label a part. The last group that matches holds the part's number, letter or word.
AFTER_A_NOUN = (  # Part 1, star two, task B, Part II
    r"(?:part|pt|star|puzzle|task|problem|exercise)[ _#.-]*(0?[123]|one|two|three|[ab]|i{1,3})"
)
BEFORE_A_VALUE = (  # p1 = 7, Answer 2: 7. With nothing after it, "answer 2" gives the answer.
    r"(?:p|(?:answer|ans|solution|result)[ _#]*)([123]|[ab](?=:))(?= *[:=)]| +\S)"
)
AS_AN_ORDINAL = r"(first|second|third|1st|2nd) (?:part|star|answer|solution)"
AT_THE_LINES_START = (  # 1: 7, (a) 7, [2] 7, Step 1: 7
    r"^ *(?:(?:step|solve|level) ?(?=[123]:)|[\[(]?)(?P<bare>[123ab])(?:[\])]:?|[:.])(?= )"
)
WORD_START = r"(?<![a-z0-9])"
WORD_END = r"(?![a-z0-9]|[.,][0-9])"  # and not in the middle of a number
LABEL = re.compile(
    rf"{WORD_START}(?:{AFTER_A_NOUN}|{BEFORE_A_VALUE}|{AS_AN_ORDINAL}){WORD_END}"
    rf"|{AT_THE_LINES_START}",
    re.IGNORECASE,
)
SECOND = ("2", "02", "two", "b", "ii", "second", "2nd")
THIRD = ("3", "03", "three", "iii", "third")
PART_IN_A_NAME = (
    r"(?i:part|star|(?<![a-z])pt?)_?([123]|(?i:one|two|three)|(?<=_)[ab](?![a-z]))(?![0-9])"
)


def example_globs(endings: tuple[str, ...]) -> tuple[str, ...]:
    """Spell `EXAMPLE` as nearly as git's patterns can. `endings` may follow a word such as "ex"."""
    globs = []
    for word in (*PLAIN_EXAMPLE_WORDS, *OTHER_EXAMPLE_WORDS):
        either_case = f"[{word[0].upper()}{word[0]}]{word[1:]}"
        # A word needs its start, which "test" lacks in "shortest".
        starts = ["", "*[!a-zA-Z]"]
        if word in PLAIN_EXAMPLE_WORDS:
            starts = [*starts, "*input"] if word == "test" else ["*"]
            globs += [f"{start}{either_case}*" for start in starts]
        else:
            globs += [f"{start}{either_case}{end}" for start in starts for end in endings]
    return tuple(globs)


def is_named_as_other_data(path: str) -> bool:
    """Say whether any part of the path speaks of examples, answers or the like."""
    return bool(EXAMPLE.search(path) or NO_INPUT.search(path))


def is_ruled_out_as_input(path: str) -> bool:
    """Say the same, but of a folder only if it is for examples: `cache/` may hold an input."""
    return bool(EXAMPLE.search(path)) or is_named_as_other_data(os.path.basename(path))


def says_input(path: str) -> bool:
    return "input" in path.lower() or path.lower().endswith(".in")


def is_named_as_input(name: str) -> bool:
    """Say whether a file's name is one that people give to an input, and to little else."""
    if is_named_as_other_data(name) or is_source(name):
        return False
    if says_input(name):
        return True
    stem = name.lower().partition(".")[0]
    if stem == "data":  # which may as well be a table that the solution needs
        return False
    return has_only_input_words(re.sub("[0-9]", "_", stem))


def is_bare_input(name: str) -> bool:
    """Say whether a data file's name has only an input's words, and so says nothing of a day."""
    stem = name.lower().partition(".")[0]
    return DATA_FILE.fullmatch(name) is not None and has_only_input_words(stem)


def has_only_input_words(stem: str) -> bool:
    return re.fullmatch(f"(?:{INPUT_WORDS})+", stem) is not None


def is_source(name: str) -> bool:
    """Say whether a file's name is that of source code."""
    name = name.lower()
    return name.endswith(SOURCE_ENDINGS) or name in ("makefile", "justfile")


def numbered_file(shared_input: os.PathLike[str], part: int) -> str:
    """Return the usual place of a part's own input: ID.part2.txt, beside ID.txt."""
    stem, suffix = os.path.splitext(shared_input)
    return f"{stem}.part{part}{suffix}"


def part_of(label: re.Match[str]) -> int:
    """Return the part that a match of `LABEL` names."""
    return part_spelled(label[label.lastindex or 0])


def part_spelled(word: str) -> int:
    word = word.lower()
    if word in THIRD:
        return 3
    if word in SECOND:
        return 2
    return 1


def has_name(code: bytes, path: str) -> bool:
    """Say whether the code has the file's whole name, and not as a piece of a longer one."""
    name = os.fsencode(os.path.basename(path))
    if name not in code:
        return False
    return re.search(rb"(?<![\w.])%b(?![\w.])" % re.escape(name), code) is not None


def labels_in(text: str) -> list[int]:
    """Return the part that each label in the text names, in order."""
    return [part_of(label) for label in LABEL.finditer(text)]


def parts_named_by(name: str) -> set[int]:
    """Return the parts that a function's name speaks of, as `test_part_two` does."""
    return set(map(part_spelled, re.findall(PART_IN_A_NAME, name)))
