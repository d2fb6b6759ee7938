"""Quotes the line of a TOML file that the parser refused, and says how to mend it."""

import re

from aocrun.files.secrets import HIDDEN, REAL_TOKEN, SHORTEST_TOKEN, without_secrets

LONGEST_QUOTE = 74
KEY = r"\s*[\w-]+\s*"
END = r"\s*(#.*)?$"
# A pattern that shows a usual slip, and the hint for it. The first that fits the line is given.
SLIPS_OF_A_LINE = {
    rf"{KEY}:": "Write `=` in place of the `:`.",
    rf"{KEY}=\s*-?[0-9]{{1,3}}(,[0-9]{{3}})+{END}": (
        "Write a number without commas, and a text between quotes."
    ),
    rf"{KEY}=\s*(True|False){END}": "Write `true` and `false` in small letters.",
    rf"{KEY}=\s*[\w#-][^'\"=]*$": "Put a text between quotes.",
    r"\s*\[example\]": "Start each example with `[[example]]`, in two pairs of brackets.",
    r".*\\": "Between ''' quotes, a backslash is itself.",
}
# These come with pasted text, and seldom only once.
SLIPS_OF_A_FILE = {
    "\u00a0": "It has a no-break space, as text from a web page may: type a plain one.",
    "= *[\u2018\u201c]": "It has curly quotes: type straight ones.",
    "(?m)^```": "Delete the lines of ``` that came with it.",
}
MAY_BE_A_TOKEN = rf"{REAL_TOKEN}|[A-Za-z0-9+]{{{SHORTEST_TOKEN},}}"
NAMES_A_SECRET = r"(?i)(session|token|secret|password|cookie|key)\b['\"]?\s*[=:]"


def explain_slip(text: str, cause: ValueError) -> str:
    """Return the line at fault, if the parser names one, and the way out."""
    # Before Python 3.14, only the parser's words tell the place.
    place = re.search(r"\(at line ([0-9]+), column [0-9]+\)$", str(cause))
    lines = text.split("\n")
    if place:
        lines = lines[: int(place[1])]
    line = lines[-1].rstrip()

    hints = [hint for sign, hint in SLIPS_OF_A_FILE.items() if re.search(sign, text)]
    hint = hint_on_repeated_key(lines, cause) or hint_on_line(line)
    if hint:
        hints.insert(0, hint)
    way_out = " ".join(hints) or "Mend that."
    quote = f"    {quotable(line)}\n" if line else ""
    return f"{quote}{way_out} The file was left as it is."


def hint_on_repeated_key(lines: list[str], cause: ValueError) -> str | None:
    """Return the hint for a key that the last of these lines sets again, or else None."""
    if not str(cause).startswith("Cannot overwrite a value"):  # all its errors are of one type
        return None
    headers = re.findall(r"(?m)^[ \t]*(\[\[\w+\]\])", "\n".join(lines))
    if not headers:
        return "That key is set twice: delete one."
    header = headers[-1]
    return f"That key is set twice: start each {header.strip('[]')} with its own `{header}` line."


def hint_on_line(line: str) -> str | None:
    for sign, hint in SLIPS_OF_A_LINE.items():
        if re.match(sign, line):
            return hint
    return None


def quotable(line: str) -> str:
    """Return the line without whatever may be a secret, and only then cut short."""
    line = without_secrets(line.strip())
    named_secret = re.search(NAMES_A_SECRET, line)
    if named_secret:
        line = f"{line[: named_secret.end()]} {HIDDEN}"
    # What lies far past the cut cannot show, and a very long line would be slow to search.
    line = re.sub(MAY_BE_A_TOKEN, HIDDEN, line[: 10 * LONGEST_QUOTE])
    if len(line) > LONGEST_QUOTE:
        return line[:LONGEST_QUOTE] + "…"
    return line
