"""Finds where code takes its data from: standard input, argv, a site's client, or files."""

import ast
import re

from aocrun.adoption.trees.syntax import inside, name_of, owner_of, strings_in
from aocrun.common.names import DATA_FILE, EXAMPLE
from aocrun.common.paths import writes
from aocrun.common.protocol import CLIENTS

# A piece of a data file's path: its ending, a usual name, or a usual folder.
DATA_PATH_PIECE = re.compile(
    r"\.(txt|in|dat|input)$|^(in|inputs?|data)$|(^|/)(in|inputs?|data)\w*/"
)
# The name of a positional argument of argparse that takes a file.
FILE_ARGUMENT = re.compile(r"(?!-).*(in|file|path|data)", re.DOTALL)
READING_FUNCTIONS = ("open", "loadtxt", "genfromtxt", "read_csv")
READING_METHODS = ("read_text", "read_bytes", "open")
MODULES_WITH_OPEN = ("io", "codecs", "os")
FIRST_ARGUMENT_INDEXES = ("1", "-1", "1:", "1:2")
LONGEST_PATH = 200


class Reads:
    """Says what some code reads. `reads_in` makes one."""

    def __init__(self) -> None:
        self.stdin = False
        self.argv = False  # a file whose path is on the command line
        self.aocd = False  # the input, through a site's client such as advent-of-code-data
        self.files = False  # other than examples
        self.examples = False

    @property
    def anything(self) -> bool:
        return self.stdin or self.argv or self.aocd or self.files or self.examples


class ArgvUse:
    """Says what some code does with `argv`. `note` takes a parent before its children."""

    def __init__(self) -> None:
        self.gives_a_path = False  # the first argument is taken, and may be one
        self.is_handed_on = False
        self.not_paths: set[ast.AST] = set()  # what is only counted, compared or made a number
        self.indexed: set[ast.AST] = set()  # each `argv` from which a fixed item or slice is taken

    def note(self, node: ast.AST) -> None:
        if isinstance(node, (ast.Name, ast.Attribute)) and name_of(node) == "argv":
            self.is_handed_on |= node not in self.not_paths and node not in self.indexed
        elif isinstance(node, ast.Call) and name_of(node) in ("int", "len"):
            self.not_paths.update(node.args)
        elif isinstance(node, ast.Compare):
            self.not_paths.update([node.left, *node.comparators])
        elif isinstance(node, ast.Subscript) and name_of(node.value) == "argv":
            self.note_item(node)
        elif isinstance(node, ast.Assign) and name_of(node.value) == "argv":
            self.gives_a_path |= isinstance(node.targets[0], ast.Tuple)  # as in `_, path = argv`

    def note_item(self, item: ast.Subscript) -> None:
        """Note an item or a slice of `argv`."""
        if item not in self.not_paths and ast.unparse(item.slice) in FIRST_ARGUMENT_INDEXES:
            self.gives_a_path = True
        may_be_any_index = isinstance(item.slice, (ast.Name, ast.BinOp))  # as in `argv[i + 1]`
        if not may_be_any_index:
            self.indexed.add(item.value)


def reads_in(nodes: list[ast.AST]) -> Reads:
    """Return what the nodes read. A parent must come before its children."""
    reads = Reads()
    argv = ArgvUse()
    for node in nodes:
        argv.note(node)
        if isinstance(node, (ast.Name, ast.Attribute)):
            reads.stdin |= name_of(node) == "stdin"
        elif isinstance(node, ast.Call):
            note_call(node, reads)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            reads.aocd |= imports_a_client(node)

    reads.argv |= argv.gives_a_path
    # Where argv is handed on and the code names no file, nothing else can name its input.
    if (
        argv.is_handed_on
        and reads.files
        and not any(map(DATA_PATH_PIECE.search, strings_in(nodes)))
    ):
        reads.argv = True
    return reads


def note_call(call: ast.Call, reads: Reads) -> None:
    """Add to `reads` what the call reads."""
    name = name_of(call)
    if name in ("input", "FileInput"):
        reads.stdin = True

    path = opened_by(call)
    if path:
        if names_an_example(path):
            reads.examples = True
        if is_stdin(path):
            reads.stdin = True
        elif not names_an_example(path):
            reads.files = True
    elif name == "add_argument":
        reads.argv |= any(map(FILE_ARGUMENT.match, strings_in(call.args[:1])))
    elif name_of(owner_of(call)) == "fileinput" and not call.args:
        reads.argv = True  # unlike standard input, a file can be read twice


def is_stdin(path: ast.expr) -> bool:
    """Return whether opening this path gives standard input."""
    if isinstance(path, ast.Constant):
        return path.value in (0, "/dev/stdin")
    return "stdin" in map(name_of, inside(path))


def imports_a_client(statement: ast.Import | ast.ImportFrom) -> bool:
    """Return whether the statement imports a site's client, for more than `submit`."""
    if all(alias.name == "submit" for alias in statement.names):
        return False
    modules = [getattr(statement, "module", None) or alias.name for alias in statement.names]
    return any(module.split(".")[0] in CLIENTS for module in modules)


def opened_by(call: ast.Call) -> ast.expr | None:
    """Return the path that the call opens for reading, or None if it does not."""
    name = name_of(call)
    owner = owner_of(call)
    is_fileinput = name == "input" and name_of(owner) == "fileinput"
    if name in READING_METHODS and owner and name_of(owner) not in MODULES_WITH_OPEN:
        path = owner
        mode_arguments = call.args[:1]
    elif call.args and (name in READING_FUNCTIONS or is_fileinput):
        path = call.args[0]
        mode_arguments = call.args[1:2]
    else:
        return None
    mode_arguments += [keyword.value for keyword in call.keywords if keyword.arg == "mode"]
    mode = "".join(strings_in(mode_arguments))
    return None if writes(mode) else path


def names_an_example(node: ast.AST) -> bool:
    """Return whether the node names files, and all of them are examples."""
    strings = strings_in(inside(node))
    names = [text for text in strings if DATA_FILE.fullmatch(text[:LONGEST_PATH])]
    if not names:
        names = [text for text in strings if text.isidentifier()]  # as in load("example")
    return bool(names) and all(map(EXAMPLE.search, names))
