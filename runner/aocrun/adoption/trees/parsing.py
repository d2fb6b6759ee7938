"""Makes a syntax tree of any source, even of one that this Python cannot parse."""

import ast
import re
import sys
import warnings
from functools import lru_cache
from keyword import iskeyword

from aocrun.files.formats import STRING_OR_COMMENT
from aocrun.files.newer_syntax import in_older_syntax
from aocrun.workspace.discovery import tree_of

# As in `print x`.
PYTHON_2 = re.compile(r"^[^#\n]*\bprint +[^\s(=]", re.MULTILINE)
# As in `def first[T](`. The group is what comes before the brackets.
TYPE_PARAMETERS = re.compile(r"^( *(?:def|class) \w+)\[.*?\](?=[(:])", re.MULTILINE)
MOST_MENDED_LINES = 40


@lru_cache(maxsize=16)
def lenient_tree(source: str) -> ast.Module:
    """Return the source's tree, in which a line that fails to parse keeps only its names.

    The user's Python may be newer than ours, so such a line is not always a mistake. A source that
    cannot be mended is taken for a script that reads its input and prints.
    """
    lines = TYPE_PARAMETERS.sub(r"\1", in_older_syntax(source)).split("\n")
    for _ in range(MOST_MENDED_LINES):
        text = "\n".join(lines)
        tree = tree_of(text)
        if tree:
            return tree
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(text)  # only to learn where it fails
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            lines[index] = reduced_to_names(lines[index])
        except (ValueError, RecursionError, MemoryError):
            break
    if "argv[1]" in source:
        return ast.parse("print(input(), argv[1])")
    return ast.parse("print(input())")


def reduced_to_names(line: str) -> str:
    """Return a valid line that uses the same names, and opens a block if the line does."""
    words = re.findall(r"\b[a-zA-Z_]\w*", line)
    names = ", ".join(word for word in words if not iskeyword(word))
    indent = line.removesuffix(line.lstrip())
    if line.endswith(":"):
        return f"{indent}if [{names}]:"
    return f"{indent}[{names}]"


def syntax_error_in(source: str) -> str | None:
    """Return a clause on the source's first syntax error, or None if it has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(in_older_syntax(source))
    except SyntaxError as error:
        # The version is named, since the line may be right in a newer one.
        python = f"Python {sys.version_info.major}.{sys.version_info.minor}"
        return f"line {error.lineno or 1} is a syntax error in {python} ({error.msg}); correct it"
    except (ValueError, RecursionError, MemoryError):
        return None
    return None


def is_python_2(source: str) -> bool:
    """Return whether the source fails to parse, and has Python 2's syntax in its code."""
    if not PYTHON_2.search(source) or tree_of(source) is not None:
        return False
    code_only = re.sub(STRING_OR_COMMENT, "0", source)
    return PYTHON_2.search(code_only) is not None
