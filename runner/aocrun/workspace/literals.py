"""Measures the literal data in a source file of any language, by its quotes and comments alone.

Strings and numbers with only punctuation between them are one literal: a list, or a joined text.
"""

import re
from functools import cache

SCRIPTS = (".sh", ".rb", ".cr", ".pl", ".php", ".r", ".ps1")  # where any quote may span lines
HASH_COMMENT = r"#=.*?=#|<#.*?#>|^=[a-z].*?^=(?:end|cut)|(?<!\$)#[^\n]*"
SLASH_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
COMMENTS = {
    **dict.fromkeys((*SCRIPTS, ".py", ".jl", ".ex", ".exs", ".nim"), HASH_COMMENT),
    **dict.fromkeys((".hs", ".lua"), r"\{-\s.*?-\}|--\[=*\[.*?\]=*\]|--[^\n]*"),
    **dict.fromkeys((".ml", ".fs", ".pas"), r"\(\*(?!\)).*?\*\)|//[^\n]*"),
    **dict.fromkeys((".clj", ".asm", ".s"), r";[^\n]*"),
    ".php": rf"{SLASH_COMMENT}|#[^\n]*",
    ".f90": r"![^\n]*",
}
RAW_STRINGS = {  # by pattern, the endings of the languages that have it
    r"`(?:\\.|[^`\\])*+`": (".js", ".mjs", ".cjs", ".ts"),
    r"`[^`]*`": (".go", ".d", ".odin"),
    r'r(?P<hashes>#*)".*?"(?P=hashes)': (".rs",),
    r'R"(?P<tag>\w*)\(.*?\)(?P=tag)"': (".cc", ".cpp", ".cxx", ".h", ".hpp"),
    r"\[(?P<level>=*)\[.*?\](?P=level)\]": (".lua",),
    r"\\\\[^\n]*": (".zig",),
    r"^__(?:DATA|END)__\b.*": (".pl", ".rb"),
    r"(?:%[qQw]|q[qw]?)(?:\([^)]*\)|\[[^]]*\]|\{[^}]*\})": (".pl", ".rb", ".cr"),
    r"<<<?[-~]? ?['\"]?(?P<end>[A-Za-z_]\w*)\b.*?^[ \t]*(?P=end);?\r?$": SCRIPTS,
    r"(?<=[\s=(@])'(?:\\.|[^'\\])*+'": SCRIPTS,
}
STRINGS = (
    r'""".*?(?:"""|\Z)',
    r"'{3}.*?'{3}",
    r'(?<=[\s=(@])"(?:\\.|[^"\\])*+"',  # only a quote that plainly opens may span lines
    r'"(?:\\.|[^"\\\n])*+"',
    r"'(?:\\.|[^'\\\n])*+'",
)
NUMBER = r"[0-9]\w*"
CODE = r"\w+|[=;]"

# Some inputs are in English, but none has several of these words, as each puzzle's text does.
PROSE_WORDS = r"\b(?:you|your|that|this|are|what|which|there|they|have|example|puzzle)\b"
FEWEST_PROSE_WORDS = 4


def has_literal_over(length: int, source: str, ending: str) -> bool:
    """Say whether the code has a longer literal that is not prose."""
    so_far = 0
    for token in tokens_for(ending.lower()).finditer(source):
        if token["code"]:
            so_far = 0
        elif token["literal"] and not is_prose(token[0]):
            so_far += len(token[0]) + 1
        if so_far > length:
            return True
    return False


@cache
def tokens_for(ending: str) -> re.Pattern[str]:
    comment = COMMENTS.get(ending, SLASH_COMMENT)
    raw_strings = [pattern for pattern, endings in RAW_STRINGS.items() if ending in endings]
    literal = "|".join([*raw_strings, *STRINGS, NUMBER])
    return re.compile(f"{comment}|(?P<literal>{literal})|(?P<code>{CODE})", re.DOTALL | re.M)


def is_prose(text: str) -> bool:
    return " " in text and len(set(re.findall(PROSE_WORDS, text.lower()))) >= FEWEST_PROSE_WORDS
