"""Finds where code gets its input: standard input, argv, advent-of-code-data or a file."""

import ast
import re
from functools import lru_cache
from typing import NamedTuple

from aocrun.adoption.shapes.syntax import (
    inside,
    inside_all,
    lenient_tree,
    name_of,
    owner_of,
    strings_in,
)
from aocrun.common.names import DATA_FILE, EXAMPLE
from aocrun.common.paths import writes
from aocrun.common.protocol import CLIENTS

FILE_HINT = re.compile(r"""\.(txt|in|dat)|['"/]in""")
DATA_ENDING = re.compile(r"\.(txt|in|dat|input)$|^(in|inputs?|data)$|(^|/)(in|inputs?|data)\w*/")
READERS = ("open", "loadtxt", "genfromtxt", "read_csv")
PATH_METHODS = ("read_text", "read_bytes", "open")


class Reads(NamedTuple):
    stdin: bool
    argv: bool
    aocd: bool
    files: bool  # other than examples
    examples: bool


def opened_by(node: ast.AST) -> ast.expr | None:
    """The path, if this is a call that reads a file."""
    if not isinstance(node, ast.Call):
        return None
    name, owner = name_of(node), owner_of(node)
    path: ast.expr
    if name in PATH_METHODS and owner and name_of(owner) not in ("io", "codecs", "os"):
        path, rest = owner, node.args
    elif node.args and (name in READERS or (name, name_of(owner)) == ("input", "fileinput")):
        path, rest = node.args[0], node.args[1:]
    else:
        return None
    modes = strings_in([*rest[:1], *(each.value for each in node.keywords if each.arg == "mode")])
    return None if writes("".join(modes)) else path


def is_stdin(path: ast.expr) -> bool:
    named = any(name_of(node) == "stdin" for node in inside(path))
    return named or (isinstance(path, ast.Constant) and path.value in (0, "/dev/stdin"))


def names_an_example(node: ast.AST) -> bool:
    """Whether the files that it names are all examples."""
    files = [text for text in strings_in(inside(node)) if DATA_FILE.fullmatch(text[:200])]
    texts = files or [text for text in strings_in(inside(node)) if text.isidentifier()]
    return bool(texts) and all(map(EXAMPLE.search, texts))


def reads_in(nodes: list[ast.AST]) -> Reads:
    stdin = argv = whole_argv = aocd = files = examples = False
    flags: set[ast.AST] = set()  # uses of argv that are compared, converted or picked from
    for node in nodes:
        if isinstance(node, ast.Call):
            name = name_of(node)
            if path := opened_by(node):
                stdin |= is_stdin(path)
                files |= not is_stdin(path) and not names_an_example(path)
                examples |= names_an_example(path)
            elif name == "add_argument":
                argv |= any(map(is_file_argument, strings_in(node.args[:1])))
            elif name in ("int", "len"):
                flags.update(node.args)
            elif name_of(owner_of(node)) == "fileinput":
                argv |= not node.args  # unlike standard input, a file can be read twice
            stdin |= name in ("input", "FileInput")
        elif isinstance(node, ast.Compare):
            flags.update([node.left, *node.comparators])
        elif isinstance(node, ast.Subscript) and name_of(node.value) == "argv":
            argv |= node not in flags and ast.unparse(node.slice) in ("1", "-1", "1:", "1:2")
            flags.update([] if isinstance(node.slice, (ast.Name, ast.BinOp)) else [node.value])
        elif isinstance(node, ast.Assign) and name_of(node.value) == "argv":
            argv |= isinstance(node.targets[0], ast.Tuple)
        elif isinstance(node, (ast.Name, ast.Attribute)):
            stdin |= name_of(node) == "stdin"
            whole_argv |= name_of(node) == "argv" and node not in flags
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            modules = [getattr(node, "module", None) or alias.name for alias in node.names]
            sending = all(alias.name == "submit" for alias in node.names)
            aocd |= not sending and any(module.split(".")[0] in CLIENTS for module in modules)
    # Where argv is handed on and the code names no file, nothing else can name its input.
    argv |= whole_argv and files and not any(map(DATA_ENDING.search, strings_in(nodes)))
    return Reads(stdin, argv, aocd, files, examples)


def is_file_argument(name: str) -> bool:
    return not name.startswith("-") and re.search("in|file|path|data", name) is not None


@lru_cache(maxsize=4096)
def files_named(source: str, year: int, day: int) -> list[str]:
    """The data files that the code names, with the day filled into any f-string."""
    lines = [source.count("\n", 0, match.start()) + 1 for match in FILE_HINT.finditer(source)]
    tree = lenient_tree(source) if lines else None
    statements = [
        each
        for each in (tree.body if tree else ())
        if any(each.lineno <= line <= (each.end_lineno or 0) for line in lines)
    ]

    def text_of(node: ast.AST) -> str:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return node.value
        if isinstance(node, ast.JoinedStr):
            return "".join(map(text_of, node.values))
        if isinstance(node, ast.FormattedValue):
            name = name_of(node.value).lower()
            if "part" in name:
                return "1"
            number = f"{day:02}" if node.format_spec else str(day)
            return str(year) if "year" in name else number if re.search("day|quest", name) else "\0"
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
            return f"{text_of(node.left)}/{text_of(node.right)}"
        if isinstance(node, ast.Call) and name_of(node) in ("join", "joinpath", "Path"):
            return "/".join(map(text_of, node.args))
        return "\0"

    found, pieces = [], set()
    for node in inside_all(statements):
        if isinstance(node, (ast.Constant, ast.JoinedStr, ast.BinOp, ast.Call)):
            _, unknown, text = text_of(node).replace("\\", "/").rpartition("\0")
            if node not in pieces and len(text) < 200 and DATA_FILE.fullmatch(text):
                pieces.update(inside(node))
                if not unknown or text.startswith("/"):
                    found.append(text.lstrip("/") if unknown else text)
    return list(dict.fromkeys(found))
