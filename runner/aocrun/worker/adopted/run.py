"""Runs an adopted file as its author does, with a watch on the functions named like parts."""

from __future__ import annotations

import ast
import contextlib
import copy
import functools
import os
import sys
import zlib
from _thread import get_ident
from collections import Counter
from collections.abc import Iterator
from time import perf_counter_ns
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any, Callable

from aocrun.worker import contract, failure, loader
from aocrun.worker.adopted.feed import Feed, as_text, contents
from aocrun.worker.adopted.prints import WAY_OUT, Line, answers_in, as_done
from aocrun.worker.adopted.record import EXAMPLES, GIVEN_THE_INPUT, Call, Record, Tee
from aocrun.worker.failure import ContractError
from aocrun.worker.loader import without_users_folders
from aocrun.worker.protocol import Adopted, Done, Offered, Outline, Request, Send

OBSERVER = "__aoc__"
MOST_CALLS = 30  # a function that is called more often is a helper, whatever its name
Function = Callable[..., Any]


class Enough(BaseException):
    """Every answer that was asked for is known. Not an Exception, so that handlers let it pass."""


def run_file(request: Request, send: Send) -> Done:
    run = Run(request, send)
    outline = run.outline
    if request.part in outline["parts"]:
        return run.answer()
    if outline["offers"]:
        with contextlib.suppress(Exception):  # its own run may need an input, and has none
            exec(run.code, run.names)
    send({"offer": run.offer(run.all_parts)})
    return {"generated": contract.generate(run.module, request.draws)} if request.draws else {}


def names_at_a_part(request: Request, names: dict[str, Any]) -> None:
    """For a prompt: the file's names when it first calls a part, and that part's argument."""
    keyboard, screen = sys.stdin, sys.stdout
    run = Run(request._replace(part=request.part or 1), lambda _: None)
    try:
        with contextlib.suppress(Enough):
            run.run()
    finally:
        run.watching, sys.stdin, sys.stdout = False, keyboard, screen
        names.update({"data": request.text, **run.names, **names, **run.prompt_names})


def watched_code(source: bytes, outline: Outline) -> CodeType:
    """The file's code, with each part wrapped and each self-test unable to end the run."""

    def hook(text: str, where: ast.AST) -> Any:
        call = ast.parse(f"{OBSERVER}.{text}", mode="eval").body
        for node in ast.walk(call):
            ast.copy_location(node, where)
        return call

    def rewrite(body: list[Any]) -> None:
        for place, node in enumerate(body):
            name = getattr(node, "name", None) or getattr(
                [*getattr(node, "targets", ()), 0][0], "id", ""
            )
            if name in outline["functions"] and isinstance(node, (ast.FunctionDef, ast.Assign)):
                watch = hook(f"watch({name!r})", node)
                if isinstance(node, ast.Assign):
                    node.value = ast.copy_location(ast.Call(watch, [node.value], []), node)
                else:
                    kinds = ("staticmethod", "classmethod", "property", "cached_property")
                    outer = sum(getattr(each, "id", "") in kinds for each in node.decorator_list)
                    node.decorator_list.insert(outer, watch)
            elif isinstance(node, (ast.Assert, ast.Expr)) and node.lineno in outline["check_lines"]:
                guard = ast.withitem(hook(f"self_test({node.lineno})", node), None)
                body[place] = ast.copy_location(ast.With([guard], [node]), node)
            elif isinstance(getattr(node, "body", None), list):
                rewrite(node.body)
                rewrite(getattr(node, "orelse", []))

    path = outline["path"]
    text = as_text(source) if loader.is_utf16(source) else source
    if not outline["functions"]:
        return compile(text, path, "exec", dont_inherit=True)
    tree = ast.parse(text, path)
    rewrite(tree.body)
    return compile(tree, path, "exec", dont_inherit=True)


class Run:
    def __init__(self, request: Request, send: Send) -> None:
        program = request.program
        assert isinstance(program, Adopted)
        outline = program.file_for(request.part)
        self.request, self.outline, self.send = request, outline, send
        path = outline["path"]
        source = contents(path)
        if zlib.crc32(source) != outline["checksum"]:
            raise ContractError("The file changed while aoc was at work. Run it again.")
        self.code, self.source = watched_code(source, outline), as_text(source)
        folders = [os.path.dirname(path)]
        while len(folders[-1]) > len(request.root):
            folders.append(os.path.dirname(folders[-1]))
        sys.path[:] = [folders[0], *sys.path, *folders[1:]]
        os.chdir(outline["folder"])
        self.feed = Feed(request, program, outline, folders)
        sys.argv = [path, self.feed.path] if outline["argv"] else [path]
        self.module = loader.new_module(path, request.root)
        self.names = vars(self.module)
        self.names[OBSERVER] = self
        self.record = Record(outline, self.feed, dict(request.known))
        self.tee = Tee(self.heard)
        self.all_parts = sorted({part for each in program.files for part in each["parts"]})
        # A part that the file never calls has a job of its own, as a native part has.
        apart = set(map(int, outline["borrowed"] if outline["driven"] else outline["calls"]))
        shared = (
            set() if request.part in apart or request.variant else set(outline["parts"]) - apart
        )
        self.wanted = [request.part, *(part for part in request.also if part in shared)]
        self.settled: dict[int, Done] = {}
        self.plain_calls, self.last_calls, self.last_prints = (
            set(map(tuple, pairs))
            for pairs in (outline["plain_calls"], outline["last_calls"], outline["last_prints"])
        )
        self.times_called: Counter[int] = Counter()
        self.watching, self.home = False, (os.getpid(), get_ident())
        self.later: Callable[[], object] | None = None
        self.warnings: list[str] = []
        self.prompt_names: dict[str, Any] = {}
        self.parse_seconds, self.reads, self.started, self.ended = 0.0, -1, 0, 0

    def answer(self) -> Done:
        """The job's own part. The others that the run gave go ahead of it."""
        self.send({"offer": self.offer(self.all_parts)})
        if not self.outline["functions"]:
            self.send({"parsed": True})
        self.report()
        error = None
        try:
            with contextlib.suppress(Enough):
                self.run()
        except BaseException as caught:
            if self.request.debug or isinstance(caught, (KeyboardInterrupt, MemoryError)):
                raise
            error = self.describe(caught)
        self.watching = False
        answers = self.answers()
        self.send({"parsed": True} if answers else {})
        if error:
            answers = self.despite(error, answers)
        elif not answers and self.record.saw_only_examples():
            answers = {part: {"error": str(self.feed.refusal())} for part in self.wanted}
        elif not answers and not self.record.calls and not self.outline["calls"]:
            answers = {self.outline["parts"][0]: {"error": f"It printed no answer. {WAY_OUT}"}}
        for part in self.wanted:
            if (
                part in answers
                or part == self.request.part
                or str(part) not in self.outline["calls"]
            ):
                answer = self.settled[part] = {**answers.get(part, {})}
                answer["warnings"] = [
                    *answer.get("warnings", ()),
                    *self.feed.warnings,
                    *self.warnings,
                ]
        self.wanted = list(self.settled)
        self.report()
        defined = {*self.outline["functions"].values(), *map(int, self.outline["calls"]), *answers}
        whole = not self.outline["functions"] or self.all_parts != self.outline["parts"]
        if self.outline["offers"] or not whole:
            self.send({"offer": self.offer([p for p in self.all_parts if whole or p in defined])})
        return self.settled[self.request.part]

    def run(self) -> None:
        self.watching = self.outline["driven"]
        if self.watching:
            self.module.__name__, self.module.__spec__ = "__main__", None
            self.own_main = sys.modules["__main__"]  # or its globals would be cleared
            sys.modules["__main__"] = sys.modules["__mp_main__"] = self.module
        self.started = perf_counter_ns()
        with to_its_end(self.watching):
            exec(self.code, self.names)
        self.ended = perf_counter_ns()
        if self.later:
            self.later()
        elif str(self.request.part) in self.outline["calls"] and self.leaves_it_to_us():
            self.call_ourselves(*self.outline["calls"][str(self.request.part)])
        if not self.record.calls:
            contract.check_params(self.face(), self.request.params, self.request.root)

    def leaves_it_to_us(self) -> bool:
        if not self.outline["driven"]:
            return True
        part, answers = self.request.part, self.answers()
        if part in answers or self.record.real_calls(part):
            return False
        if answers:
            self.warnings.append(f"The file does not call part {part} on its input, so aoc did.")
        return bool(answers) or not (self.record.count and self.record.saw_only_examples())

    def call_ourselves(self, line: int, function: str, arguments: str) -> None:
        def value(text: str) -> Any:
            code = compile("\n" * (line - 1) + text, self.outline["path"], "eval")
            return eval(code, self.names)

        self.watching = False
        self.wanted = [self.request.part, *(self.request.also if self.outline["together"] else ())]
        self.record.clear()
        self.feed.other, started = None, perf_counter_ns()
        target, given = value(function), value(f"[{arguments}]")
        self.feed.was_read()
        self.parse_seconds, self.reads = (perf_counter_ns() - started) / 1e9, self.feed.reads
        self.watching = True
        self.observe(self.request.part, target, tuple(given), {}, None)

    def watch(self, name: str) -> Callable[[Any], Any]:
        def wrap(function: Any) -> Any:
            if not isinstance(
                function, (FunctionType, functools.partial, functools._lru_cache_wrapper)
            ):
                return function

            @functools.wraps(function)
            def part(*given: Any, **named: Any) -> Any:
                if not self.watching or self.home[0] != os.getpid():
                    return function(*given, **named)
                if self.names.get(name) is part:  # a recursive part then calls itself directly
                    self.names[name] = function
                try:
                    lines = self.record.stack()[1]
                    return self.observe(
                        self.outline["functions"][name], function, given, named, lines
                    )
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
        request, feed = self.request, self.feed
        self.times_called[part] += 1
        if self.times_called[part] > MOST_CALLS:
            self.record.calls = [call for call in self.record.calls if call.part != part]
            return function(*given, **named)
        evidence = {feed.is_given(each, self.source) for each in given[:2]}
        hinted = not self.record.example_lines.isdisjoint(lines or ())
        real = True in evidence or not (False in evidence or hinted or feed.on_an_example)
        if real and request.repl:
            self.prompt_names = (
                {"data": given[-1 if "." in function.__qualname__ else 0]} if given else {}
            )
            raise Enough
        if real and lines is not None and (name := self.outline["borrowed"].get(str(request.part))):
            self.borrow(name, function, given, named)
        if real and part == request.part:
            function, given, named = self.adjusted(function, given, named)
        if real:
            self.send({"parsed": True})
        self.tee.end_line()
        if feed.was_read() and feed.reads != self.reads:
            self.parse_seconds = (perf_counter_ns() - feed.read_at) / 1e9
        self.watching, first_print, reads = False, self.record.count, feed.reads
        value, error, start = None, None, perf_counter_ns()
        try:
            value = function(*given, **named)
        except Exception as caught:
            if request.debug or not real or max(self.wanted) <= part:
                raise
            error = self.describe(caught)  # a later part may do without it
        finally:
            seconds = (perf_counter_ns() - start) / 1e9
            self.tee.end_line()
            self.watching = True
        opened = feed.was_read() and feed.reads != reads
        source = self.record.source([] if opened else lines or [])
        source = GIVEN_THE_INPUT if True in evidence else EXAMPLES if False in evidence else source
        plain = lines is None or (*lines[:1], part) in self.plain_calls
        printed = range(first_print, self.record.count)
        call = Call(part, value, source, plain, printed, self.parse_seconds, seconds)
        self.reads = feed.reads
        self.record.calls += self.of_each_part(call)
        if error and source:
            self.settled[part] = {"error": error}
            self.warnings += [] if feed.foreign else [f"Part {part} failed earlier in this run."]
        if source and lines and (lines[0], part) in self.last_calls and (plain or value is None):
            self.settle(part, self.record.answers(request.part, 0).get(part))
        return value

    def of_each_part(self, call: Call) -> list[Call]:
        """One function of the file's may give all the answers."""
        if not self.outline["together"]:
            return [call]
        if call.value is None:
            return []  # it prints them
        start = perf_counter_ns()
        values = list(call.value)  # type: ignore[call-overload]
        seconds = call.seconds + (perf_counter_ns() - start) / 1e9
        return [call._replace(part=n, value=v, seconds=seconds) for n, v in enumerate(values, 1)]

    def borrow(self, name: str, other: Function, given: Any, named: Any) -> None:
        """The call of the job's part is commented out, so it gets what another part is given."""

        def call() -> None:
            method = "." in getattr(other, "__qualname__", "")
            owner = vars(self.names[other.__qualname__.split(".")[0]]) if method else self.names
            function = getattr(owner[name], "__func__", owner[name])
            self.record.clear()
            self.observe(self.request.part, function, given, named, None)
            raise Enough

        if name in self.names or "." in getattr(other, "__qualname__", ""):
            call()
        given, self.later = copy.deepcopy(given), call  # it is defined further down

    def adjusted(self, function: Function, given: Any, named: Any) -> tuple[Function, Any, Any]:
        """With the job's variant, and its parameters in place of what the file passes."""
        request = self.request
        if request.variant:
            function = contract.part_function(self.face(), request.part, request.variant)
        if not request.params:
            return function, given, named
        contract.check_params(self.face(function), request.params, request.root)
        params = contract.taken_by(function, request.params)
        bound = contract.signature(function).bind_partial(*given, **named)
        bound.arguments.update({name: params[name] for name in params if name in bound.arguments})
        rest = {name: params[name] for name in params if name not in bound.arguments}
        return function, bound.args, {**bound.kwargs, **rest}

    def heard(self, text: bytes) -> None:
        site, lines = self.record.stack()
        self.record.keep_print(text, site, lines)
        for part in self.wanted if self.watching and lines and not self.feed.others else ():
            if (lines[0], part) in self.last_prints and self.record.source(lines):
                rows = list(map(Line, text.decode("utf-8", "replace").split("\n")))
                found = answers_in(rows, [part], self.record.known, part).get(part)
                if found and found.text:
                    whole = self.record.answers(self.request.part, self.seconds()).get(part, {})
                    own = as_done(found, self.seconds(), "script")
                    self.settle(part, own if whole.get("timing", not whole) else whole)

    def settle(self, part: int, answer: Done | None) -> None:
        """Nothing further down can change this part's answer."""
        if part in self.wanted and answer and not answer.get("warnings"):
            self.settled.setdefault(part, answer)
        self.report()
        more = max(self.outline["parts"]) > max(self.wanted)
        at_home = self.home == (os.getpid(), get_ident())
        if more and at_home and self.settled.keys() >= set(self.wanted):
            raise Enough

    def report(self) -> None:
        self.send({"parts": [(part, self.settled.get(part)) for part in self.wanted]})

    def seconds(self) -> float:
        return ((self.ended or perf_counter_ns()) - self.started) / 1e9

    def answers(self) -> dict[int, Done]:
        self.tee.end_line()
        answers = self.record.answers(self.request.part, self.seconds())
        for part, early in self.settled.items():
            if "error" in early or not self.ended:
                answers[part] = early
        return answers

    def despite(self, error: str, answers: dict[int, Done]) -> dict[int, Done]:
        """A run that failed keeps what a part returned, and what came before a later part."""
        complete = answers.keys() >= set(self.outline["parts"])
        kept: dict[int, Done] = {}
        for part in self.wanted:
            answer = answers.get(part, {})
            sure = "answer" in answer and not answer.get("warnings")
            if "error" in answer or (sure and not (complete and answer.get("printed"))):
                later = [f"The run failed afterwards: {error.splitlines()[-1]}"] if complete else []
                kept[part] = {**answer, "warnings": later}
            else:
                kept[part] = {"error": error}
        return kept

    @contextlib.contextmanager
    def self_test(self, line: int) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self.feed.foreign:  # else it may well expect the real input's answer
                self.warnings.append(f"Its own test on line {line} failed: {type(error).__name__}.")

    def describe(self, error: BaseException) -> str:
        with without_users_folders():
            return failure.describe(error, self.request)

    def face(self, *extra: Function) -> SimpleNamespace:
        """The file as the solution contract sees it."""
        parts = {f"part{n}": self.names.get(name) for name, n in self.outline["functions"].items()}
        parts.update({f"part{self.request.part}": function for function in extra})
        variants = self.names.get("VARIANTS") if self.outline["offers"] else None
        return SimpleNamespace(VARIANTS=variants or {}, **parts)

    def offer(self, parts: list[int]) -> Offered:
        variants = [(part, list(contract.variants(self.face(), part))) for part in parts]
        return {
            "variants": variants,
            "generates": callable(self.names.get("generate")),
            "takes_input": True,
        }


@contextlib.contextmanager
def to_its_end(as_script: bool) -> Iterator[None]:
    """A clean exit is no failure, and a script's end comes when its threads are done."""
    try:
        yield
    except SystemExit as stop:
        if stop.code not in (0, None):
            raise
    if as_script and (threading := sys.modules.get("threading")):
        for finish in getattr(threading, "_threading_atexits", [])[::-1]:
            finish()  # an executor that was never shut down would wait for ever
        own = threading.current_thread()
        while others := [each for each in threading.enumerate() if not each.daemon and each != own]:
            others[0].join()
