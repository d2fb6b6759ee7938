"""Runs an adopted file as its author does, and makes the job's replies of what was observed."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import zlib
from importlib.machinery import PathFinder
from typing import Any

from aocrun.common.paths import folders_up, source_roots
from aocrun.common.programs import Adopted
from aocrun.common.protocol import Defined, Done, Request, Send
from aocrun.worker.adopted.feed import Feed, as_text, contents
from aocrun.worker.adopted.interpret import (
    Moment,
    interpret,
    only_for_examples,
    real_calls,
    sureness,
)
from aocrun.worker.adopted.observer import Observer, StopRun, watched_code
from aocrun.worker.adopted.prints import PICK, as_done, not_found, pointed_out
from aocrun.worker.process import ending
from aocrun.worker.solution import contract, loader, opening
from aocrun.worker.solution.children import Children
from aocrun.worker.solution.failure import ContractError


def run_file(request: Request, send: Send) -> Done:
    run = FileRun(request, send)
    outline = run.outline
    if request.part in outline["parts"]:
        return run.answer()
    if outline["offers_extras"]:
        with contextlib.suppress(Exception):  # its own run may need an input, and has none
            exec(run.code, run.names)
    send({"offer": run.offer(run.all_parts)})
    return {"generated": contract.generate(run.module, request.draws)} if request.draws else {}


def names_at_a_part(request: Request, names: dict[str, Any]) -> None:
    """For a prompt: the file's names when it first calls a part, and that part's argument."""
    keyboard, screen = sys.stdin, sys.stdout
    run = FileRun(request._replace(part=request.part or 1), lambda _: None)
    try:
        with contextlib.suppress(StopRun):
            run.execute()
    finally:
        run.watching, sys.stdin, sys.stdout = False, keyboard, screen
        names.update({**run.names, **names, "data": run.data})


class FileRun(Observer):
    def __init__(self, request: Request, send: Send) -> None:
        program = request.program
        assert isinstance(program, Adopted)
        outline = program.file_for(request.part)
        path = outline["path"]
        source = contents(path)
        if zlib.crc32(source) != outline["checksum"]:
            raise ContractError("The file changed while aoc was at work. Run it again.")
        self.code = watched_code(source, outline)
        folders = folders_up(path, request.root)
        Surroundings().enter(folders, outline["folder"])
        feed = Feed(request, program, outline, folders, as_text(source))
        sys.argv = [path, feed.path] if outline["input"]["from_argv"] else [path]
        self.children = Children([feed.path] if feed.is_another else [feed.path, feed.real])
        if feed.is_another:  # a child may be the first to open the input
            opening.pass_on(feed.real, feed.path)
        self.module = loader.new_module(path, request.root)
        self.all_parts = sorted({part for each in program.files for part in each["parts"]})
        super().__init__(request, outline, feed, vars(self.module), send)

    def answer(self) -> Done:
        """The job's own part. The others that the run gave go ahead of it."""
        outline, own = self.outline, self.request.part
        self.send({"offer": self.offer(self.all_parts)})
        if not outline["calling"]["functions"]:
            self.send({"parsed": True})
        self.report()
        answers = self.outcome()
        # Where we can still call a part that the run did not give, that is another job's work.
        planned = set(map(int, outline["calling"]["planned_calls"]))
        self.wanted = [p for p in self.wanted if p in (own, *answers) or p not in planned]
        lines = [] if self.picks else [each.text for each in self.events().prints]
        self.settled = {
            p: pointed_out(answers.get(p, {}), self.known.get(p), lines) for p in self.wanted
        }
        self.report()
        defined = {*outline["calling"]["functions"].values(), *planned, *answers}
        whole = not outline["calling"]["functions"] or self.all_parts != outline["parts"]
        self.send({"offer": self.offer([p for p in self.all_parts if whole or p in defined])})
        return self.reported(own) or {}

    def outcome(self) -> dict[int, Done]:
        try:
            with contextlib.suppress(StopRun):
                self.execute()
        except BaseException as error:
            if self.request.conditions.debug or isinstance(error, (KeyboardInterrupt, MemoryError)):
                raise
            return self.despite(self.failed(error))
        unread = self.picks and not sureness(Moment((), self.feed.so_far()), self.outline)
        if not unread and (answers := self.answers()):
            self.send({"parsed": True})
            return answers
        if unread or only_for_examples(self.events(), self.outline):
            return {part: {"error": self.feed.refusal()} for part in self.wanted}
        if self.calls or self.outline["calling"]["planned_calls"]:
            return {}
        return {self.outline["parts"][0]: not_found(f"It printed no answer. {PICK}")}

    def execute(self) -> None:
        with self.stopwatch.timing_own_code(self.request.root):
            self.run_top_level()
        self.ended = True
        planned = self.outline["calling"]["planned_calls"].get(str(self.request.part))
        if self.call_at_the_end:
            self.call_at_the_end()
        elif planned and self.leaves_it_to_us():
            self.call_ourselves(*planned)
        if not self.calls:
            contract.check_params(self.as_module(), self.request.params, self.request.root)

    def run_top_level(self) -> None:
        self.watching = self.outline["calling"]["runs_as_main"]
        if self.watching:
            self.module.__name__, self.module.__spec__ = "__main__", None
            self.own_main = sys.modules["__main__"]  # or its globals would be cleared
            sys.modules["__main__"] = sys.modules["__mp_main__"] = self.module
        try:
            exec(self.code, self.names)
        except SystemExit as stop:
            if stop.code not in (0, None):  # a clean exit is no failure
                raise
        if self.outline["calling"]["runs_as_main"]:
            ending.join_threads()  # a script's end comes when its threads are done
            self.hear_children()

    def hear_children(self) -> None:
        """Read what its children print, unless its own process has given a sure answer.

        After a doubtful one, only what they print later counts: the rest led up to it.
        """
        if not (ending.awaited_processes() or self.children.have_reported()):
            return
        answers = self.answers().values()
        if any(not answer.get("warnings") for answer in answers):
            return
        if answers:
            ending.wait_for_others(self.request.conditions.patience)
        else:
            ending.join_processes()
        lines, has_read = self.children.heard(since=self.last_print_at if answers else 0.0)
        if has_read:
            self.feed.note_read()
        for line in lines:
            self.heard(line.encode("utf-8", "replace"))

    def leaves_it_to_us(self) -> bool:
        if not self.outline["calling"]["runs_as_main"]:
            return True
        part, answers, events = self.request.part, self.answers(), self.events()
        if part in answers or real_calls(events, self.outline, part):
            return False
        if answers:
            self.warnings.append(f"The file does not call part {part} on its input, so aoc did.")
        return bool(answers) or not (self.print_count and only_for_examples(events, self.outline))

    def call_ourselves(self, line: int, function: str, arguments: str) -> None:
        def value(text: str) -> Any:
            code = compile("\n" * (line - 1) + text, self.outline["path"], "eval")
            return eval(code, self.names)

        self.watching = False
        self.wanted = self.wanted if self.outline["calling"]["together"] else self.wanted[:1]
        self.forget()
        self.feed.opened = self.feed.opened._replace(since=None)
        started = self.stopwatch.seconds()
        with self.stopwatch.timing_own_code(self.request.root):
            target = value(function)
            given = value(f"[{arguments}]")
        self.reads_timed = self.feed.so_far().times
        self.top_level.parts_have_begun = False  # this call alone gives the answer
        self.top_level.before_a_call(read_at=started)
        self.watching = True
        self.observe(self.request.part, target, tuple(given), {}, None)

    def answers(self) -> dict[int, Done]:
        self.watching = False
        self.tee.end_line()
        answers = interpret(self.events(self.seconds()), self.outline, self.known)
        if self.picks:  # no rule overrides them
            picked = self.picks.readings(self.outline["parts"], self.known).items()
            answers = {part: as_done(each, self.seconds(), "script") for part, each in picked}
        for part, early in self.settled.items():
            if "error" in early or not self.ended:
                answers[part] = early
        return answers

    def despite(self, failed: Done) -> dict[int, Done]:
        """A run that failed keeps what a part returned, and what came before a later part."""
        answers = {} if self.picks else self.answers()
        complete = answers.keys() >= set(self.outline["parts"])
        if complete:
            self.warnings.append(f"The run failed afterwards: {failed['error'].splitlines()[-1]}")
            if not self.feed.is_another:  # else it may well have expected the real input's answer
                self.send({"own_failure": f"It fails after its answers.\n{failed['error']}"})
        kept = dict.fromkeys(self.wanted, failed)
        for part, answer in answers.items():
            if not answer.get("warnings") and not (complete and answer.get("printed")):
                kept[part] = answer
        return kept

    def offer(self, parts: list[int]) -> Defined:
        variants = [(part, list(contract.variants(self.as_module(), part))) for part in parts]
        return {"variants": variants, "generates": callable(self.names.get("generate"))}


class Surroundings:
    """What the file has around it when its author starts it."""

    def enter(self, folders: list[str], working_folder: str) -> None:
        self.folders, self.plain_chdir = folders, os.chdir
        sys.path[:] = [self.folders[0], *sys.path, *self.folders[1:]]
        sys.meta_path.append(self)  # on the path, a utils/utils.py would hide the folder utils
        os.chdir(working_folder)
        os.chdir = self.chdir

    def find_spec(self, name: str, path: object, target: object = None) -> Any:
        return None if path else PathFinder.find_spec(name, source_roots(self.folders))

    def chdir(self, path: Any) -> None:
        """The code may name one of its own folders by where that is on another machine."""
        name = re.split(r"[/\\]", str(path).rstrip("/\\"))[-1]
        own = (folder for folder in self.folders if os.path.basename(folder) == name)
        self.plain_chdir(path if os.path.isdir(path) else next(own, path))
