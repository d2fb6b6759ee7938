"""Finds the code of a file and its helpers that may run, what it reads, and if it may submit."""

import ast
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.trees.syntax import (
    DEFINITIONS,
    inside,
    inside_all,
    lenient_tree,
    name_of,
    names_in,
    owner_of,
    strings_in,
)
from aocrun.common.names import DATA_FILE, EXAMPLE
from aocrun.common.paths import folders_up, source_roots, writes
from aocrun.common.protocol import CLIENTS
from aocrun.workspace.discovery import source_of, tree_of

FILE_HINT = re.compile(r"""\.(txt|in|dat)|['"/]in""")
DATA_ENDING = re.compile(r"\.(txt|in|dat|input)$|^(in|inputs?|data)$|(^|/)(in|inputs?|data)\w*/")
FILE_ARGUMENT = re.compile(r"(?!-).*(in|file|path|data)", re.DOTALL)
READERS = ("open", "loadtxt", "genfromtxt", "read_csv")
PATH_METHODS = ("read_text", "read_bytes", "open")
SENDING_NAME = re.compile(r"submit(?!ted)|^(send|post)_?(answer|solution|result)", re.IGNORECASE)
SENDING_TEXT = re.compile(r"/answer\b(?![./])|^POST$|\baoc.{0,40} submit\b")
SIGN_IN_TEXT = re.compile(r"submit|/answer\b|\.post\(|answer_[ab]", re.IGNORECASE)
RUNS_COMMANDS = ("run", "call", "check_call", "check_output", "Popen", "system")


class Reach:
    def __init__(self, source: str, path: Path, root: Path) -> None:
        self.definitions: dict[str, list[ast.AST]] = defaultdict(list)
        self.aliases: dict[str, set[str]] = defaultdict(set)  # every imported name
        self.on_import: list[ast.stmt] = []  # what the helpers run when they are imported
        self.unparsed: list[str] = []  # the texts that this Python cannot parse
        self.folders = folders_up(path, root)
        self.roots, self.seen = source_roots(self.folders), {str(path)}
        self.tree = self.add(source, str(path.parent), helper=False)

    def add(self, source: str, folder: str, *, helper: bool) -> ast.Module:
        tree = lenient_tree(source)
        self.unparsed += [] if tree_of(source) else [source]
        for node in tree.body:
            if isinstance(node, DEFINITIONS):
                self.definitions[node.name].append(node)
            elif helper and is_constant(node):
                for name in names_in(node, ast.Store):
                    self.definitions[name].append(node)
            elif helper and not is_main_guard(node):
                self.on_import.append(node)
        modules = []
        for each in inside_all(tree.body):
            if isinstance(each, (ast.Import, ast.ImportFrom)):
                for alias in each.names:
                    self.aliases[alias.asname or alias.name.split(".")[0]].add(alias.name)
                    modules.append(f"{getattr(each, 'module', None) or ''}.{alias.name}")
            elif name_of(owner_of(each)) == "path":  # as in sys.path.append("../lib")
                added = [text.strip("/") for text in strings_in(inside(each))]
                self.folders += [os.path.join(top, *added) for top in self.folders[:4] if added]
        for file in files_of(modules, [folder, *self.folders, *self.roots]):
            if file not in self.seen:
                self.seen.add(file)
                self.add(source_of(Path(file)), os.path.dirname(file), helper=True)
        return tree

    def reached(self, start: Iterable[ast.AST]) -> list[ast.AST]:
        """Every node of `start`, and of the definitions that it names, and so on."""
        found = inside_all(start)
        followed = set()
        for node in found:
            if type(node) is ast.Name:
                name = node.id
            elif type(node) is ast.Attribute and self.is_imported(node.value):
                name = node.attr
            else:
                continue
            if name not in followed:
                followed.add(name)
                found += inside_all(self.named(name))
        return found

    def named(self, name: str) -> list[ast.AST]:
        names = {name, *self.aliases.get(name, ())}
        return [node for each in names for node in self.definitions.get(each, ())]

    def is_imported(self, node: ast.expr) -> bool:
        while isinstance(node, ast.Attribute):
            node = node.value
        return isinstance(node, ast.Name) and node.id in self.aliases


def is_constant(node: ast.stmt) -> bool:
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
    calls = {name_of(each) for each in inside(node) if isinstance(each, ast.Call)}
    assigns = isinstance(node, (ast.Assign, ast.AnnAssign))
    return assigns and isinstance(target, ast.Name) and calls <= {"Path"}


def files_of(modules: list[str], folders: list[str]) -> Iterator[str]:
    for module in dict.fromkeys(modules):
        for stem in dict.fromkeys(folders):
            for step in filter(None, module.split(".")):
                stem = os.path.normpath(f"{stem}/{step}")
                if os.path.isfile(f"{stem}.py"):
                    yield f"{stem}.py"
                if not os.path.isdir(stem):
                    break
                if os.path.isfile(f"{stem}/__init__.py"):
                    yield f"{stem}/__init__.py"


def is_main_guard(node: ast.AST) -> bool:
    if not (isinstance(node, ast.If) and isinstance(test := node.test, ast.Compare)):
        return False
    return "__main__" in strings_in(inside(test)) and isinstance(test.ops[0], (ast.Eq, ast.In))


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
                is_stdin = isinstance(path, ast.Constant) and path.value in (0, "/dev/stdin")
                is_stdin |= "stdin" in map(name_of, inside(path))
                stdin |= is_stdin
                files |= not is_stdin and not names_an_example(path)
                examples |= names_an_example(path)
            elif name == "add_argument":
                argv |= any(map(FILE_ARGUMENT.match, strings_in(node.args[:1])))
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


def sign_of_submitting(reach: Reach) -> str | None:
    nodes = reach.reached([*reach.tree.body, *reach.on_import])
    executors = {"executor"}  # thread and process pools, whose `submit` is harmless
    for node in nodes:
        if isinstance(node, ast.withitem) and name_of(node.context_expr).endswith("Executor"):
            executors |= {name_of(node.optional_vars)} - {""}
        elif isinstance(node, ast.Assign) and name_of(node.value).endswith("Executor"):
            executors |= {name_of(node.targets[0])} - {""}
    prose = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            for name in (node.id, *reach.aliases.get(node.id, ())):
                if SENDING_NAME.search(name):
                    return name
        elif isinstance(node, ast.Attribute):
            if isinstance(node.ctx, ast.Store):
                # An advent-of-code-data puzzle sends the answer that it is given.
                is_anothers = node.attr == "answers" and name_of(node.value) != "self"
                if is_anothers or node.attr in ("answer_a", "answer_b"):
                    return node.attr
            elif SENDING_NAME.search(node.attr) and name_of(node.value) not in executors:
                return node.attr
        elif isinstance(node, ast.Call):
            words = " ".join(strings_in(ast.walk(node))) if name_of(node) in RUNS_COMMANDS else ""
            posts = name_of(node) == "post" and "post" not in reach.definitions
            if posts or SENDING_NAME.search(words):
                return name_of(node)
        elif isinstance(node, ast.Constant) and node not in prose:
            match = SENDING_TEXT.search(node.value) if isinstance(node.value, str) else None
            if match:
                return match[0]
    # The user's Python may parse what this one cannot.
    return next((found[0] for found in map(SIGN_IN_TEXT.search, reach.unparsed) if found), None)
