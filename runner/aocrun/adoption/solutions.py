"""Turns an adopted entry and its place into a solution, with the program that runs it."""

import os
import posixpath
import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from aocrun.adoption.layouts.places import Place
from aocrun.adoption.layouts.rules import NO_COMMAND, Rule
from aocrun.adoption.unrunnable import Unrunnable
from aocrun.common.names import numbered_file
from aocrun.common.programs import INPUT_MARK, PART_MARK, Adopted, Building, Command
from aocrun.core.model import PARTS, Build, BuildGuard, Entry, LeftOut, Solution
from aocrun.workspace.discovery import source_of
from aocrun.workspace.ledger import Ledger
from aocrun.workspace.parts import with_known_parts
from aocrun.workspace.root import Workspace

THIRD_PART = re.compile(r"(part|p)[ _]?(3|three)", re.IGNORECASE)

PartsByFile = dict[Path, list[int]]


class SolutionReader:
    """Reads the solutions of one workspace. Those that are built alike share one build."""

    def __init__(self, workspace: Workspace, build_guard: BuildGuard) -> None:
        self.workspace = workspace
        self.build_guard = build_guard
        self.root = workspace.root
        self.builds: dict[str, Build] = {}

    def read(self, entry: Entry, place: Place | None) -> Solution | LeftOut:
        """Return the entry's solution. There is no place where aoc.toml does not speak of it."""
        is_placed = place is not None
        if place is None:
            path = entry.path.relative_to(self.root).as_posix()
            place = Place(entry.puzzle, [path], Rule(argument="text"))
        if place.puzzle.closing_answer:
            place = place._replace(puzzle=with_known_parts(place.puzzle, Ledger(self.workspace)))

        if len(place.paths) > 1:
            rivalry = Unrunnable(f"{place.paths[1]} is for the same day", "solution")
            return rivalry.left_out(entry, entry.path, is_placed=is_placed)
        if place.rule.command:
            solution: Solution | LeftOut = self.command_solution(entry, place)
        else:
            solution = self.python_solution(entry, place, is_placed=is_placed)
        if isinstance(solution, LeftOut):
            return solution
        solution = self.with_part_programs(solution, place)
        picks = enumerate(place.rule.printed or [], 1)
        return solution._replace(absent_parts=tuple(part for part, pick in picks if not pick))

    def with_part_programs(self, solution: Solution, place: Place) -> Solution:
        """Return the solution with a command and a build for each file, where these differ."""
        files = place.files(self.root)
        if len(files) == 1 or not (place.rule.command or place.rule.build):
            return solution
        part_programs = {}
        for path, parts in files.items():
            file_place = place._replace(paths=[path])
            program = solution.program
            if isinstance(program, Command):
                own_command = self.command_at(solution.entry, file_place, program.parts)
                program = own_command._replace(sources=program.sources)
            own = solution._replace(program=program, build=self.shared_build(file_place))
            part_programs.update(dict.fromkeys(parts, own))
        if all(own == solution for own in part_programs.values()):
            return solution
        return with_parts_apart(solution)._replace(
            part_programs={part: with_parts_apart(own) for part, own in part_programs.items()}
        )

    def python_solution(self, entry: Entry, place: Place, *, is_placed: bool) -> Solution | LeftOut:
        """Return a solution whose files are run and observed, unless one must be left out."""
        from aocrun.adoption.trees.outline import read_outline

        if reason := why_env_needs_a_command(place.rule.env or {}):
            return Unrunnable(reason, "command").left_out(entry, entry.path, is_placed=is_placed)

        files = self.parts_by_file(entry, place)
        outlines = []
        for path, parts in files.items():
            try:
                outlines.append(read_outline(entry._replace(path=path), place, parts))
            except Unrunnable as error:
                if error.is_unfinished and 1 not in parts:
                    continue  # with no file, that part is unsolved
                is_freed = place.layout.command and place.own_rule.command == NO_COMMAND
                if is_freed and error.key in ("command", "argument") and not error.edit:
                    return error.left_out_for_no_command(entry, path)
                return error.left_out(entry, path, is_placed=is_placed)
        holds_input = any(outline["input"]["reads_nothing"] for outline in outlines)
        env = filled_launch(place, (), input=INPUT_MARK, part="").env
        program = Adopted(outlines, inputs_by_part(entry), picks=place.rule.picks, env=env)
        entry = entry._replace(holds_input=holds_input)
        return Solution(entry, program, holds_input, tuple(files), self.shared_build(place))

    def command_solution(self, entry: Entry, place: Place) -> Solution:
        """Return a solution that the `command` in aoc.toml runs."""
        files = self.parts_by_file(entry, place)
        parts = sorted(part for parts in files.values() for part in parts)
        source_by_part = {str(part): str(path) for path in files for part in files[path]}
        program = self.command_at(entry, place, parts)._replace(sources=source_by_part)
        build = self.shared_build(place)
        sources = list(files)
        # With a build, a file that the command names is what the build makes, and so no source.
        if not build:
            for word in dict.fromkeys(chain(program.words, *program.words_by_part.values())):
                path = self.root / program.cwd / word
                if path.is_relative_to(self.root) and os.path.isfile(path):
                    sources.append(path)
        return Solution(entry, program, False, tuple(sources), build, guard=self.build_guard)

    def command_at(self, entry: Entry, place: Place, parts: Sequence[int]) -> Command:
        """Return the `command`, filled in for the place's file."""
        command = place.rule.command or ()
        words_by_part = {}
        if isinstance(command, dict):
            for part, words in command.items():
                launch = filled_launch(place, words, input=INPUT_MARK, part=PART_MARK)
                words_by_part[str(part)] = launch.words
            parts = list(command)
            command = command[parts[0]]
        launch = filled_launch(place, command, input=INPUT_MARK, part=PART_MARK)
        build = self.shared_build(place)
        build_words = build.program.words if build else []
        return Command(
            words=launch.words,
            cwd=launch.cwd,
            env=launch.env,
            parts=parts,
            inputs=inputs_by_part(entry),
            picks=place.rule.picks,
            words_by_part=words_by_part,
            objects=[word for word in build_words if word.endswith(".o")],
            has_build=build is not None,
            parts_have_own_files=bool(place.rule.part2),
        )

    def parts_by_file(self, entry: Entry, place: Place) -> PartsByFile:
        """Return each of the solution's files, with the parts that it answers."""
        files = {self.root / path: parts for path, parts in place.files(self.root).items()}
        if entry.puzzle.site or len(files) > 1 or THIRD_PART.search(source_of(entry.path)):
            return files
        # Nothing speaks of a third part, so three stray numbers must not be taken for answers.
        return {path: [1, 2] for path in files}

    def shared_build(self, place: Place) -> Build | None:
        """Return the one build of all puzzles that would start it alike, so that it runs once."""
        if not place.rule.build:
            return None
        launch = filled_launch(place, place.rule.build, input="", part="1")
        program = Building(launch.words, launch.cwd, launch.env)
        return self.builds.setdefault(repr(program), Build(program, self.build_guard))


def with_parts_apart(solution: Solution) -> Solution:
    """Return the solution with a command of which no run answers a second part."""
    command = solution.program
    if not isinstance(command, Command) or command.runs_parts_apart():
        return solution
    words_by_part = {str(part): command.words for part in command.parts}
    return solution._replace(program=command._replace(words_by_part=words_by_part))


def why_env_needs_a_command(env: dict[str, str]) -> str | None:
    """Return why the variables would have no effect in a Python that is running already."""
    for name, value in env.items():
        if name.startswith("PYTHON") and name != "PYTHONPATH":
            return f"its `env` has {name}, which Python reads only as it starts"
        if "{part}" in value:
            return "its `env` has {part}, but one run gives all its parts"
    return None


def inputs_by_part(entry: Entry) -> list[str]:
    """Return the path of each part's input, which is a file of its own where it has one."""
    is_named_by_layout = entry.input_path.stem != entry.id
    paths = []
    for part in PARTS:
        numbered = numbered_file(entry.input_path, part)
        if part in entry.part_inputs:
            path = str(entry.part_inputs[part])
        elif not is_named_by_layout and os.path.exists(numbered):
            path = numbered
        else:
            path = str(entry.input_path)
        paths.append(os.path.normpath(path))
    return paths


class FilledLaunch(NamedTuple):
    words: list[str]
    cwd: str
    env: dict[str, str]


def filled_launch(place: Place, words: tuple[str, ...], *, input: str, part: str) -> FilledLaunch:
    """Return the words, `cwd` and `env`, filled in. In them, {solution} is a path from `cwd`."""
    cwd = place.fill(place.rule.cwd or ".", solution=place.path, part=part)
    solution = posixpath.relpath(f"/{place.path}", "/" + cwd.replace(PART_MARK, "1"))

    def fill(pattern: str) -> str:
        return place.fill(pattern, solution=solution, input=input, part=part)

    env = {name: fill(value) for name, value in (place.rule.env or {}).items()}
    return FilledLaunch([fill(word) for word in words], cwd, env)
