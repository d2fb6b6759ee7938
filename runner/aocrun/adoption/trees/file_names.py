"""Finds the data files that a source names, even where it builds a path from pieces."""

import ast
import re
from functools import lru_cache

from aocrun.adoption.trees.parsing import lenient_tree
from aocrun.adoption.trees.reads import LONGEST_PATH, opened_by, reads_in
from aocrun.adoption.trees.syntax import calls_in, inside, inside_all, line_span, name_of
from aocrun.common.names import DATA_FILE

FILE_HINT = re.compile(r"""\.(txt|in|dat)|['"/]in""")
PATH_EXPRESSIONS = (ast.Constant, ast.JoinedStr, ast.BinOp, ast.Call)
UNKNOWN_PIECE = "\0"  # stands in a path for what only running the code would show


@lru_cache(maxsize=4096)
def files_named(source: str, year: int, day: int) -> list[str]:
    """Return the data files that the code names, with the day filled into any f-string."""
    paths = []
    pieces: set[ast.AST] = set()  # of the paths found so far, and so no paths themselves
    for node in inside_all(hinted_statements(source)):
        if not isinstance(node, PATH_EXPRESSIONS) or node in pieces:
            continue
        text = path_text(node, year, day).replace("\\", "/")
        _, unknown, known_end = text.rpartition(UNKNOWN_PIECE)
        if len(known_end) >= LONGEST_PATH or not DATA_FILE.fullmatch(known_end):
            continue
        pieces.update(inside(node))
        if not unknown:
            paths.append(known_end)
        elif known_end.startswith("/"):  # only a folder is unknown, as in HERE / "input.txt"
            paths.append(known_end.lstrip("/"))
    return list(dict.fromkeys(paths))


def only_file_read(source: str, year: int, day: int) -> str | None:
    """Return the path that the code opens, whatever its name, if it reads nothing else."""
    tree = lenient_tree(source)
    reads = reads_in(inside(tree))
    if reads.stdin or reads.argv or reads.aocd:
        return None
    opened = filter(None, map(opened_by, calls_in(tree)))
    paths = {path_text(path, year, day).replace("\\", "/") for path in opened}
    if len(paths) != 1:
        return None
    # Only a folder may be unknown, as in HERE / "data.csv".
    path = paths.pop().removeprefix(f"{UNKNOWN_PIECE}/")
    return path if path.isprintable() and len(path) < LONGEST_PATH else None


def hinted_statements(source: str) -> list[ast.stmt]:
    """Return the top-level statements whose text hints at a file. Others need not be walked."""
    lines = {source.count("\n", 0, hint.start()) + 1 for hint in FILE_HINT.finditer(source)}
    if not lines:
        return []
    statements = lenient_tree(source).body
    return [statement for statement in statements if not lines.isdisjoint(line_span(statement))]


def path_text(node: ast.AST, year: int, day: int) -> str:
    """Return the path that the expression would give."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    if isinstance(node, ast.JoinedStr):
        return "".join(path_text(piece, year, day) for piece in node.values)
    if isinstance(node, ast.FormattedValue):
        return field_text(node, year, day)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        return f"{path_text(node.left, year, day)}/{path_text(node.right, year, day)}"
    if isinstance(node, ast.Call) and name_of(node) in ("join", "joinpath", "Path"):
        return "/".join(path_text(step, year, day) for step in node.args)
    return UNKNOWN_PIECE


def field_text(field: ast.FormattedValue, year: int, day: int) -> str:
    """Return what an f-string's field would give, going by the name of its variable."""
    name = name_of(field.value).lower()
    if "part" in name:
        return "1"
    if "year" in name:
        return str(year)
    if "day" in name or "quest" in name:
        return f"{day:02}" if field.format_spec else str(day)
    return UNKNOWN_PIECE
