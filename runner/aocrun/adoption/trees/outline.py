"""Puts what a file's syntax tree shows into the outline by which the worker runs and watches it.

The main question is who calls the parts. The first of these rules that applies decides:

1. With `argument = "script"` in aoc.toml, the file is run as `__main__`.
2. With another `argument` in the puzzle's own table, we call the parts.
3. A file is run as `__main__` if its top level uses a part, or logs its answers.
4. So is one whose top level prints, unless it has a clear function for its first part and no
   picked line in aoc.toml, and shows no clear sign of answering by other code (`rivals`).
5. So is one whose top level reads data and prints a value. Its parts are called where that value is
   not surely their answer.
6. Otherwise we call the parts.

Where we cannot tell how to call them, a file that prints is run as `__main__` after all, and any
other is left out.
"""

import ast
import copy
import os
import zlib

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.path_names import read_name
from aocrun.adoption.trees.calls import CallPlanner, borrowed_arguments, switched_parts
from aocrun.adoption.trees.file_names import files_named
from aocrun.adoption.trees.line_roles import read_line_roles
from aocrun.adoption.trees.overwritten import line_that_overwrites
from aocrun.adoption.trees.parsing import is_python_2, syntax_error_in
from aocrun.adoption.trees.parts import NO_PARTS, Parts, find_parts, is_stub
from aocrun.adoption.trees.reach import Reach
from aocrun.adoption.trees.reads import Reads, reads_in
from aocrun.adoption.trees.rivals import Rivals
from aocrun.adoption.trees.submitting import sign_of_submitting
from aocrun.adoption.trees.syntax import DEFINITIONS, name_of, names_in, prints, strings_in
from aocrun.adoption.trees.usage import Usage
from aocrun.adoption.unrunnable import Unrunnable
from aocrun.common.guards import Guards
from aocrun.common.names import EXAMPLE, is_bare_input
from aocrun.common.paths import folders_up
from aocrun.common.programs import Calling, InputUse, Outline, picks_for_part
from aocrun.core.errors import AocError
from aocrun.core.model import Entry
from aocrun.files.text import decode, read_bytes, shown

LOG_LEVELS = ("info", "warning", "success")


def read_outline(entry: Entry, place: Place, wanted: list[int]) -> Outline:
    """Return the outline of the entry's file, which is to answer the `wanted` parts.

    Raises `Unrunnable` if the file must be left out.
    """
    if entry.path.suffix != ".py":
        raise Unrunnable("it is not a Python file", "command")
    try:
        data = read_bytes(entry.path)
        source = decode(data, shown(entry.path), "replace")
    except AocError:
        raise Unrunnable("it cannot be read") from None
    if is_python_2(source):
        raise Unrunnable("it is Python 2", "command")
    try:
        return outline_of(entry, place, wanted, source, checksum=zlib.crc32(data))
    except Unrunnable as refusal:
        # What was not found may be on the line that cannot be read. A risk of submitting stands.
        mistake = syntax_error_in(source)
        if mistake is None or refusal.key == "allow_submit":
            raise
        if 1 in wanted:
            raise Unrunnable(mistake) from None
        # A later part's own file fails when it is run, and so does not stop the earlier parts.
        as_script = place._replace(own_rule=place.own_rule._replace(argument="script"))
        return outline_of(entry, as_script, wanted, source, checksum=zlib.crc32(data))
    except RecursionError:
        raise Unrunnable("it is nested too deeply to be read", "command") from None


def outline_of(
    entry: Entry, place: Place, wanted: list[int], source: str, checksum: int
) -> Outline:
    """Ask each question about the source in turn, and return the answers together."""
    reach = Reach(source, entry.path, entry.root)
    if not place.rule.allow_submit:
        sign = sign_of_submitting(reach)
        if sign:
            raise Unrunnable(f"it may submit an answer (it uses {sign})", "allow_submit")

    parts = NO_PARTS if place.rule.argument == "script" else find_parts(reach.tree, wanted)
    guards = Guards(reach.tree, parts.part_by_name)
    if guards.replacements:
        guards = Guards(copy.deepcopy(reach.tree), parts.part_by_name)  # the first is shared
        guards.make_assertions()
        reach = Reach(source, entry.path, entry.root, guards.tree)
        parts = find_parts(reach.tree, wanted)
    code = FileCode(reach, parts)
    usage = Usage(reach.tree, parts.part_by_name, guards)
    calling = plan_calling(code, usage, place, wanted)
    reads = code.reads(has_planned_calls=bool(calling["planned_calls"]))
    data_files = files_named(source, entry.puzzle.event, entry.puzzle.number)
    return {
        "path": str(entry.path),
        "checksum": checksum,
        "folder": working_folder(entry, place, data_files, reach),
        "parts": wanted,
        "named_part": named_part(entry, place, wanted),
        "parts_have_own_files": bool(place.rule.part2),
        "logs_answers": code.logs_answers,
        "offers_extras": code.has_variants or "generate" in parts.functions,
        "calling": calling,
        "input": input_use(entry, calling, reads, data_files, code),
        "lines": read_line_roles(usage, wanted, reads_anything=reads.anything),
    }


class FileCode:
    """Tells what a file does by itself, when it is run as `__main__`."""

    def __init__(self, reach: Reach, parts: Parts) -> None:
        self.reach = reach
        self.parts = parts
        # VARIANTS names the parts, but that is not a use of them.
        self.statements = [
            node for node in reach.tree.body if "VARIANTS" not in names_in(node, ast.Store)
        ]
        self.has_variants = len(self.statements) < len(reach.tree.body)
        top_level = [node for node in self.statements if not isinstance(node, DEFINITIONS)]
        self.nodes_run = reach.reached(top_level)
        self.prints = prints(self.nodes_run)
        self.logs_answers = False
        if not self.prints and not parts.names:
            self.logs_answers = any(map(is_logging, self.nodes_run))

    def uses_a_part(self) -> bool:
        """Return whether the top level leads to a part, or to the class that holds the parts."""
        names = set(self.parts.part_by_name)
        if self.parts.owner:
            names.add(self.parts.owner.name)
        return any(name_of(node) in names for node in self.nodes_run)

    def reads(self, *, has_planned_calls: bool) -> Reads:
        """Return what may be read by the top level, by the helpers' imports, and by the parts."""
        start: list[ast.AST] = []
        if has_planned_calls:  # such a call may start at any definition, as at a parser
            start += self.statements
        else:
            start += [self.parts.functions[name] for name in self.parts.part_by_name]
            if self.parts.owner:
                start.append(self.parts.owner)
        start += self.reach.on_import
        return reads_in(self.nodes_run + self.reach.reached(start))


def is_logging(node: ast.AST) -> bool:
    """Return whether the node is like `logger.info`."""
    if not isinstance(node, ast.Attribute):
        return False
    return node.attr in LOG_LEVELS and "log" in name_of(node.value).lower()


def plan_calling(code: FileCode, usage: Usage, place: Place, wanted: list[int]) -> Calling:
    """Decide whether the file calls its parts or we do, and write the calls that we may need."""
    planner = CallPlanner(code.parts, code.reach, place)
    calling: Calling = {
        "runs_as_main": True,
        "functions": code.parts.part_by_name,
        "planned_calls": {},
        "together": False,
        "borrowed": {},
        "rivalled": [],
        "unused": [],
        "passed_over": [],
        "argument": None,
        "argument_is_stated": False,
    }
    rivals = Rivals(usage, code.nodes_run, code.reach)
    if should_run_as_main(code, rivals, place, first_part=wanted[0]):
        calling["planned_calls"] = planner.clear_calls()
    elif may_print_answers(code, rivals) and not place.own_rule.argument:
        calling["planned_calls"] = planner.clear_calls()
        calling["unused"] = sorted(set(map(int, calling["planned_calls"])) - stub_parts(code))
    else:
        try:
            calling["planned_calls"], calling["together"] = planner.all_calls(wanted)
        except Unrunnable as refusal:
            if not code.prints:
                refusal.is_unfinished = not planner.may_give_an_answer()
                raise
        else:
            calling["runs_as_main"] = False
            calling["argument"] = planner.last_kind
            # A layout's `argument` does not count, since `aoc init` guesses that too.
            calling["argument_is_stated"] = bool(place.own_rule.argument)

    if calling["runs_as_main"]:
        calling["passed_over"] = passed_over_parts(code, rivals, place)
        plan_borrowing(calling, code, rivals, place, wanted)
    return calling


def stub_parts(code: FileCode) -> set[int]:
    """Return the parts whose function is yet to be written."""
    parts = code.parts
    return {part for name, part in parts.part_by_name.items() if is_stub(parts.functions[name])}


def passed_over_parts(code: FileCode, rivals: Rivals, place: Place) -> list[int]:
    """Return the written parts that the file may neither call nor clearly answer by other code."""
    if place.rule.argument == "script":
        return []
    usage = rivals.usage
    always_called = set(map(usage.part_of, usage.real_uses)) - switched_parts(usage)
    written = set(code.parts.names) - stub_parts(code)
    return sorted(written - always_called - rivals.clear_parts())


def plan_borrowing(
    calling: Calling, code: FileCode, rivals: Rivals, place: Place, wanted: list[int]
) -> None:
    """Note in `calling` the parts that we call with the arguments that another part gets."""
    usage = rivals.usage
    used = set(map(usage.part_of, usage.real_uses))
    unused_stubs = stub_parts(code) - used
    for part, name in borrowed_arguments(code.parts, usage).items():
        if code.prints and picks_for_part(place.rule.picks, int(part)):
            continue
        if int(part) in unused_stubs:  # only what the file prints can answer it
            calling["planned_calls"].pop(part, None)
            continue
        calling["borrowed"][part] = name
        if int(part) not in used:
            calling["unused"].append(int(part))
    if calling["borrowed"]:
        rivalled = rivals.clear_parts() if rivals.shows_only_parts() else set(wanted)
        calling["rivalled"] = sorted(rivalled | switched_parts(usage))


def may_print_answers(code: FileCode, rivals: Rivals) -> bool:
    """Return whether the top level reads data, and prints a value that is no part's."""
    if not rivals.values or rivals.looks_up_names():
        return False
    reads = reads_in(code.nodes_run)
    return reads.files or reads.stdin or reads.argv or reads.aocd


def should_run_as_main(code: FileCode, rivals: Rivals, place: Place, first_part: int) -> bool:
    """Apply the first four rules that this module's header lists."""
    if place.rule.argument == "script":
        return True
    if place.own_rule.argument:
        return False
    if code.uses_a_part() or code.logs_answers:
        return True
    if not code.prints:
        return False
    has_clear_first_part = first_part in code.parts.names and not code.parts.may_be_helpers
    if place.rule.picks or not has_clear_first_part:
        return True
    return bool(rivals.clear_parts())


def input_use(
    entry: Entry, calling: Calling, reads: Reads, data_files: list[str], code: FileCode
) -> InputUse:
    """Return how the file gets its input, given what it reads and the files that it names."""
    gets_argument = calling["argument"] is not None
    fixed = fixed_input(reads, data_files)
    is_shared = fixed is not None and is_shared_input(entry, fixed)
    only_file = fixed if calling["functions"] or is_shared else None
    from_argv = reads.argv and not gets_argument
    is_named = entry.input_path.name in map(os.path.basename, data_files)
    has_another_way = is_named or reads.aocd
    reads_nothing = not reads.anything and not gets_argument
    overwritten_at = None if gets_argument else line_that_overwrites(code.reach, code.nodes_run)
    return {
        "from_argv": from_argv,
        "may_need_no_argv": from_argv and has_another_way and calling["runs_as_main"],
        "only_file": only_file,
        "is_shared": is_shared,
        "reads_nothing": reads_nothing,
        "imported_data": code.reach.imported_data() if reads_nothing else "",
        "overwritten_at": overwritten_at,
        "takes_any_file": False,
        "is_named": is_named,
        "is_named_by_aoc": entry.input_path.name.startswith(f"{entry.id}."),
        "date": [entry.puzzle.event, entry.puzzle.number] if entry.puzzle.site else [],
    }


def fixed_input(reads: Reads, data_files: list[str]) -> str | None:
    """Return the one input file that the code names, unless it can be handed another."""
    takes_any_input = reads.argv or reads.aocd or (reads.stdin and not reads.files)
    inputs = [name for name in data_files if not EXAMPLE.search(name)]
    return inputs[0] if len(inputs) == 1 and not takes_any_input else None


def is_shared_input(entry: Entry, name: str) -> bool:
    """Return whether the code's file is an input.txt or the like, in no folder of one day's."""
    if not entry.puzzle.site or not is_bare_input(os.path.basename(name)):
        return False
    folder = entry.path.parent.relative_to(entry.root).as_posix()
    return not read_name(os.path.normpath(f"{folder}/{name}").replace(os.sep, "/")).day


def named_part(entry: Entry, place: Place, wanted: list[int]) -> int | None:
    """Return the one part that aoc.toml or the file's name gives the file, if there is one."""
    if len(place.files(entry.root)) > 1:
        parts = wanted
    else:
        path = entry.path.relative_to(entry.root).as_posix()
        parts = read_name(path, place.rule.site).parts
        if parts == [entry.puzzle.number] and "part" not in entry.path.name.lower():
            return None  # the number is the day again, as in 02/main2.py
    if len(parts) == 1 and parts[0] in wanted:
        return parts[0]
    return None


def working_folder(entry: Entry, place: Place, data_files: list[str], reach: Reach) -> str:
    """Return the folder to run the file in.

    That is its `cwd` in aoc.toml; else the nearest from which a path in the file leads to its
    input; else the nearest from which a string in the file begins the way there; else its own.
    """
    if place.rule.cwd and not place.rule.build:
        cwd = entry.root / place.fill(place.rule.cwd, part="1")
        if not os.path.isdir(cwd):
            raise Unrunnable(f"its `cwd` in aoc.toml, {shown(cwd)}, is no folder")
        return str(cwd)

    folders = folders_up(entry.path, entry.root)
    for folder in folders:
        for name in data_files:
            if os.path.normpath(f"{folder}/{name}") == str(entry.input_path):
                return folder

    strings = strings_in(reach.reached(reach.tree.body))
    first_steps = {text.removeprefix("./").partition("/")[0] for text in strings}
    for folder in folders:
        steps_to_input = os.path.relpath(entry.input_path, folder).split(os.sep)
        if steps_to_input[0] in first_steps:
            return folder
    return folders[0]
