"""Watches an adopted file while it runs: the calls of its parts, and its prints."""

from __future__ import annotations

import ast
import contextlib
import copy
import functools
import io
import os
import signal
import sys
import threading
import time
from _thread import get_ident, interrupt_main
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from time import perf_counter_ns
from types import CodeType, FrameType, FunctionType, SimpleNamespace
from typing import Any, Callable

from aocrun.common.names import EXAMPLE
from aocrun.common.programs import Outline
from aocrun.common.protocol import Done, Request, Send
from aocrun.common.utf16 import is_utf16
from aocrun.worker.adopted.feed import Feed, as_text
from aocrun.worker.adopted.interpret import Events, Moment, SeenCall, SeenPrint, interpret, sureness
from aocrun.worker.adopted.prints import OutputLine, Picks, answers_in, as_done
from aocrun.worker.adopted.times import TopLevel
from aocrun.worker.solution import contract, failure
from aocrun.worker.solution.contract import Function
from aocrun.worker.solution.own_imports import without_users_folders

OBSERVER = "__aoc__"
MOST_CALLS = 30  # a function that is called more often is a helper, whatever its name
LONGEST_PRINT = 50_000
MOST_FRAMES = 12
KEPT_PER_SITE = 40
UNASKED_SECONDS = 2
WRAPPABLE = (FunctionType, functools.partial, functools._lru_cache_wrapper)


class StopRun(BaseException):
    """Every answer that was asked for is known. Not an Exception, so that handlers let it pass."""


def watched_code(source: bytes, outline: Outline) -> CodeType:
    """The file's code, with each part wrapped and each self-test unable to end the run."""

    def hook(text: str, where: ast.AST) -> Any:
        call = ast.parse(f"{OBSERVER}.{text}", mode="eval").body
        for node in ast.walk(call):
            ast.copy_location(node, where)
        return call

    def rewrite(body: list[Any]) -> None:
        for place, node in enumerate(body):
            target = node.targets[0] if isinstance(node, ast.Assign) else node
            name = getattr(target, "name", None) or getattr(target, "id", "")
            if name in outline["calling"]["functions"] and isinstance(
                node, (ast.FunctionDef, ast.Assign)
            ):
                watch = hook(f"watch({name!r})", node)
                if isinstance(node, ast.Assign):
                    node.value = ast.copy_location(ast.Call(watch, [node.value], []), node)
                else:
                    kinds = ("staticmethod", "classmethod", "property", "cached_property")
                    outer = sum(getattr(each, "id", "") in kinds for each in node.decorator_list)
                    node.decorator_list.insert(outer, watch)
            elif (
                isinstance(node, (ast.Assert, ast.Expr))
                and node.lineno in outline["lines"]["checks"]
            ):
                guard = ast.withitem(hook(f"self_test({node.lineno})", node), None)
                body[place] = ast.copy_location(ast.With([guard], [node]), node)
            elif isinstance(getattr(node, "body", None), list):
                rewrite(node.body)
                rewrite(getattr(node, "orelse", []))

    path = outline["path"]
    text = as_text(source) if is_utf16(source) else source
    if not (outline["calling"]["functions"] or outline["lines"]["checks"]):
        return compile(text, path, "exec", dont_inherit=True)
    tree = ast.parse(text, path)
    rewrite(tree.body)
    return compile(tree, path, "exec", dont_inherit=True)


class Observer:
    def __init__(
        self, request: Request, outline: Outline, feed: Feed, names: dict[str, Any], send: Send
    ) -> None:
        self.request, self.outline, self.feed, self.send = request, outline, feed, send
        self.names, names[OBSERVER] = names, self
        self.known, self.print_count = dict(request.other_parts.known), 0
        self.last_print_at = 0.0  # by the clock that its children share
        self.calls: list[SeenCall] = []
        self.prints: dict[Hashable, deque[SeenPrint]] = defaultdict(
            lambda: deque(maxlen=KEPT_PER_SITE)
        )
        picks = getattr(request.program, "picks", ())
        self.picks = Picks(picks) if picks else None
        self.tee = Tee(self.heard)
        sys.stderr = sys.stdout if outline["logs_answers"] else sys.stderr
        # The job's part comes first. One that the file never calls has a job of its own.
        others = [part for part in request.other_parts.also if part in outline["parts"]]
        if not outline["calling"]["together"]:
            calling = outline["calling"]
            apart = set(
                map(int, calling["borrowed" if calling["runs_as_main"] else "planned_calls"])
            )
            alone = request.part in apart or request.variant
            others = [part for part in others if not alone and part not in apart]
        self.wanted = [request.part, *others]
        self.settled: dict[int, Done] = {}
        self.times_called: Counter[int] = Counter()
        self.watching = False  # not within a part, so that only the outermost call counts
        self.pid, self.thread = os.getpid(), get_ident()
        self.call_at_the_end: Callable[[], object] | None = None
        self.warnings: list[str] = []
        self.data: object = request.text  # what a prompt is to have
        self.stopwatch = feed.stopwatch
        self.top_level = TopLevel(self.stopwatch)
        self.reads_timed = -1
        self.awaits_print = False  # the file is working on what the latest call returned
        self.ended = False

    def events(self, seconds: float = 0.0) -> Events:
        feed, prints = self.feed, sorted(each for kept in self.prints.values() for each in kept)
        size, own_part = feed.whole_text.count("\n") + 1, feed.siblings and self.request.part
        return Events(
            self.calls, prints, feed.opened, seconds, size, not feed.is_another, own_part or None
        )

    def forget(self) -> None:
        self.calls.clear()
        self.prints.clear()

    def stack(self) -> tuple[tuple[int, ...], list[int]]:
        """Where the program is, and the lines of the file itself that lead there."""
        site: list[int] = []
        lines = []
        frame: FrameType | None = sys._getframe(2)
        while frame and len(site) < MOST_FRAMES:
            site.append(frame.f_lasti)
            if frame.f_code.co_filename == self.outline["path"]:
                lines.append(frame.f_lineno)
            frame = frame.f_back
        return (*site, *lines), lines

    def watch(self, name: str) -> Callable[[Any], Any]:
        number = self.outline["calling"]["functions"][name]

        def wrap(function: Any) -> Any:
            if not isinstance(function, WRAPPABLE):
                return function

            @functools.wraps(function)
            def part(*given: Any, **named: Any) -> Any:
                if not self.watching or self.pid != os.getpid():
                    return function(*given, **named)
                if self.names.get(name) is part:  # a recursive part then calls itself directly
                    self.names[name] = function
                try:
                    with self.stopwatch.switched(on=False):
                        return self.observe(number, function, given, named, self.stack()[1])
                finally:
                    if self.names.get(name) is function:
                        self.names[name] = part

            vars(part).update({n: getattr(function, n) for n in dir(function) if n[:6] == "cache_"})
            return part

        return wrap

    def observe(
        self, part: int, function: Function, given: Any, named: Any, lines: list[int] | None
    ) -> Any:
        """One call of a part. `lines` lead to it in the file; None if the call is ours."""
        feed = self.feed
        self.times_called[part] += 1
        if self.times_called[part] > MOST_CALLS:
            self.calls = [call for call in self.calls if call.part != part]
            with self.stopwatch.switched(on=True):
                return function(*given, **named)
        signs = set(map(feed.is_given, given[:2])) - {None}
        is_input = any(signs) if signs else None
        on_a_test_line = any(line in self.outline["lines"]["examples"] for line in lines or ())
        after_an_example = EXAMPLE.search(os.path.basename(feed.opened.since or ""))
        real = any(signs) or not (signs or on_a_test_line or after_an_example)
        if real:
            function, given, named = self.prepared(part, function, given, named, lines is None)
        self.tee.end_line()
        self.awaits_print = False
        first_print, reads = self.print_count, feed.so_far().times
        is_newly_read = reads and reads != self.reads_timed
        preparing = self.top_level.before_a_call(feed.read_at if is_newly_read else None)
        value, seconds = self.timed(part, real, lambda: function(*given, **named))
        self.reads_timed = feed.so_far().times
        self.top_level.after_a_call(on_the_input=real and self.reads_timed > 0)
        # A part that opens the input itself is no self-test, wherever it is called.
        moment = Moment(lines if lines and self.reads_timed == reads else (), feed.opened, is_input)
        site = [*(lines or ())[:1], part]
        shown = lines is None or site in self.outline["lines"]["shown_calls"]
        prints = range(first_print, self.print_count)
        parse_seconds = self.top_level.parse_seconds
        call = SeenCall(part, value, moment, shown, prints, parse_seconds, preparing + seconds)
        self.awaits_print = real and value is not None and not shown
        values = enumerate(value, 1) if self.outline["calling"]["together"] else [(part, value)]
        self.calls += [call._replace(part=n, value=each) for n, each in values]
        is_last = site in self.outline["lines"]["last_calls"] and (shown or value is None)
        if is_last and sureness(moment, self.outline):
            self.settle(part, interpret(self.events(), self.outline, self.known).get(part))
        return value

    def timed(self, part: int, real: bool, call: Callable[[], Any]) -> tuple[Any, float]:
        """A part that fails gives None, if a later one is wanted: that may do without it."""
        dispensable = real and part < max(self.wanted) and not self.request.conditions.debug
        unasked = dispensable and self.known.get(part) == "" and self.thread == get_ident()
        self.watching, value, start = False, None, perf_counter_ns()
        try:
            self.stopwatch.switch(on=True)
            with given_up_after(UNASKED_SECONDS) if unasked else contextlib.nullcontext():
                start = perf_counter_ns()
                value = call()
                value = each_answer(value) if self.outline["calling"]["together"] else value
        except Exception as error:
            if not dispensable or self.outline["calling"]["together"]:
                raise
            if unasked and isinstance(error, TimeoutError):
                self.send({"given_up": part})
            self.settled[part] = self.failed(error)
            self.warnings += [] if unasked else [f"Part {part} failed earlier in this run."]
        finally:
            seconds = (perf_counter_ns() - start) / 1e9
            self.stopwatch.switch(on=False)
            self.tee.end_line()
            self.watching = True
        return value, seconds

    def prepared(
        self, part: int, function: Function, given: Any, named: Any, ours: bool
    ) -> tuple[Function, Any, Any]:
        """A call on the input, with the job's variant and parameters in place of the file's."""
        request = self.request
        if request.action == "prompt":
            self.data = given[-1 if self.class_of(function, given) else 0] if given else self.data
            raise StopRun
        if not ours and (name := self.outline["calling"]["borrowed"].get(str(request.part))):
            self.borrow(name, function, given, named)
        self.send({"parsed": True})
        if part == request.part and request.variant:
            function = contract.part_function(self.as_module(), part, request.variant)
        if part not in self.wanted or not request.params:
            return function, given, named
        contract.check_params(self.as_module(function), request.params, request.root)
        params = contract.taken_by(function, request.params)
        bound = contract.signature(function).bind_partial(*given, **named)
        bound.arguments.update({name: params[name] for name in params if name in bound.arguments})
        rest = {name: params[name] for name in params if name not in bound.arguments}
        return function, bound.args, {**bound.kwargs, **rest}

    def borrow(self, name: str, other: Function, given: Any, named: Any) -> None:
        """The call of the job's part is commented out, so it gets what another part is given."""
        owner = self.class_of(other, given)
        names = vars(owner) if owner else self.names

        def call() -> None:
            function = getattr(names[name], "__func__", names[name])
            self.forget()
            self.observe(self.request.part, function, given, named, None)
            raise StopRun

        if name in names:
            call()
        given, self.call_at_the_end = copy.deepcopy(given), call  # it is defined further down

    def class_of(self, part: Function, given: Any) -> type | None:
        """If the part is a method. A decorator may hide its name, but not its `self`."""
        names = self.outline["calling"]["functions"].keys()
        owners = [self.names.get(getattr(part, "__qualname__", "").partition(".")[0])]
        if not any(callable(self.names.get(name)) for name in names):
            owners += map(type, given[:1])
        return next((c for c in owners if isinstance(c, type) and names & vars(c)), None)

    def heard(self, text: bytes) -> None:
        """Reading a print takes milliseconds at first, which are not the script's."""
        with self.stopwatch.switched(on=False):
            if self.awaits_print and self.calls:
                self.awaits_print = False
                last = self.calls[-1]
                self.calls[-1] = last._replace(seconds=last.seconds + self.top_level.take())
            self.read_print(text.decode("utf-8", "replace"), self.seconds())

    def read_print(self, text: str, seconds: float) -> None:
        if self.picks:
            self.picks.add(text)
        site, lines = self.stack()
        moment = Moment(lines, self.feed.so_far())
        self.prints[site].append(SeenPrint(self.print_count, text, site, moment))
        self.print_count += 1
        self.last_print_at = time.time()
        for part in self.wanted if self.watching and lines and not moment.opened.others else ():
            if [lines[0], part] in self.outline["lines"]["last_prints"] and sureness(
                moment, self.outline
            ):
                rows = list(map(OutputLine, text.split("\n")))
                found = answers_in(rows, [part], self.known, part).get(part)
                # The file may print its answers in another order.
                others = set(self.known.values()) - {self.known.get(part)}
                if found and found.text and (found.labelled or found.text not in others):
                    whole = interpret(self.events(seconds), self.outline, self.known).get(part, {})
                    own = as_done(found, seconds, "script")
                    self.settle(part, whole if "parse_seconds" in whole else own)

    def settle(self, part: int, answer: Done | None) -> None:
        """Nothing further down can change this part's answer."""
        if part in self.wanted and answer and not self.picks and not answer.get("warnings"):
            self.settled.setdefault(part, answer)
        self.report()
        more = max(self.outline["parts"]) > max(self.wanted)
        at_home = (self.pid, self.thread) == (os.getpid(), get_ident())
        if more and at_home and self.settled.keys() >= set(self.wanted):
            raise StopRun

    def report(self) -> None:
        self.send({"parts": [(part, self.reported(part)) for part in self.wanted]})

    def reported(self, part: int) -> Done | None:
        """With the doubts about the whole run."""
        done = self.settled.get(part)
        warnings = [*(done or {}).get("warnings", ()), *self.feed.warnings, *self.warnings]
        return done and {**done, "warnings": warnings}

    def seconds(self) -> float:
        return self.stopwatch.seconds()

    @contextlib.contextmanager
    def self_test(self, line: int) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self.feed.is_another and line not in self.outline["lines"]["examples"]:
                return  # it may well expect the real input's answer
            failed = f"Its own test on line {line} failed: {type(error).__name__}."
            self.warnings.append(failed)
            self.send({"own_failure": f"{failed}\n{self.failed(error)['error']}"})

    def failed(self, error: BaseException) -> Done:
        with without_users_folders():
            return failure.as_reply(error, self.request)

    def as_module(self, *extra: Function) -> SimpleNamespace:
        """The file as the solution contract sees it."""
        parts = {
            f"part{n}": self.names.get(name)
            for name, n in self.outline["calling"]["functions"].items()
        }
        parts.update({f"part{self.request.part}": function for function in extra})
        variants = self.names.get("VARIANTS") if self.outline["offers_extras"] else None
        return SimpleNamespace(VARIANTS=variants or {}, **parts)


def each_answer(value: object) -> list[object]:
    """From a `solve` that gives all parts. A text's letters or a dict's keys are no answers."""
    if value is None:
        return []
    if isinstance(value, (str, bytes, Mapping, Set)) or not isinstance(value, Iterable):
        raise failure.ContractError(
            f"It returned one {type(value).__name__}, and not an answer for each part.\n"
            "Write `return first, second`, or set a `command` for it in aoc.toml."
        )
    return list(value)


@contextlib.contextmanager
def given_up_after(seconds: float) -> Iterator[None]:
    """An example of part 2 need not be one on which part 1 ends."""
    timer = threading.Timer(seconds, interrupt_main)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        yield
    except KeyboardInterrupt:
        raise (TimeoutError if timer.finished.wait(0.5) else KeyboardInterrupt) from None
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)


class Tee(io.FileIO):
    """Standard output, which also hands each finished line to a listener."""

    def __init__(self, heard: Callable[[bytes], None]) -> None:
        super().__init__(1, "w", closefd=False)
        self.heard, self.unfinished, self.written_already = heard, b"", False
        buffer = io.BufferedWriter(self)
        stream = io.TextIOWrapper(buffer, "utf-8", "backslashreplace", "\n", line_buffering=True)
        self.stream = sys.stdout = sys.__stdout__ = stream  # type: ignore[misc]

    def write(self, data: Any) -> int:
        if self.written_already:  # the listener raised, so the buffer offers the same again
            self.written_already = False
            return len(data)
        written = super().write(data)
        text = self.unfinished[-LONGEST_PRINT:] + bytes(data[:written])
        lines, newline, self.unfinished = text.rpartition(b"\n")
        if newline:
            self.written_already = True
            self.heard(lines)
            self.written_already = False
        return written

    def end_line(self) -> None:
        with contextlib.suppress(ValueError):  # the file may have closed its output
            sys.stdout.flush()
            self.stream.flush()
        rest, self.unfinished = self.unfinished, b""
        if rest:
            self.heard(rest)
