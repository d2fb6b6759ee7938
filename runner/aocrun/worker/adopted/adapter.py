"""Presents an adopted file as parse, part1 and part2, by the plan that was read from its text."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from collections.abc import Iterator
from types import CodeType, SimpleNamespace
from typing import Any, Callable

from aocrun.worker import loader
from aocrun.worker.adopted.feed import INPUT_NAME, Feed, as_text, contents
from aocrun.worker.adopted.printed import LABEL, answer_in, unclear
from aocrun.worker.contract import Staged
from aocrun.worker.failure import ContractError
from aocrun.worker.loader import without_users_folders
from aocrun.worker.protocol import Request

with without_users_folders():
    import __future__

    import ast
    import zlib

Arguments = tuple[tuple[Any, ...], dict[str, Any]]


def adapt(request: Request, adapter: dict[str, Any], cleanup: contextlib.ExitStack) -> object:
    plans = adapter["parts"]
    plan = plans.get(str(request.part)) or plans["1"]
    adopted = (Functions if "call" in plan else Script)(request, adapter, plan, cleanup)
    face = adopted.face()
    for part in plans:
        vars(face).setdefault(f"part{part}", adopted.stage)
    return face


class Script:
    def __init__(
        self,
        request: Request,
        adapter: dict[str, Any],
        plan: dict[str, Any],
        cleanup: contextlib.ExitStack,
    ) -> None:
        self.request, self.adapter, self.plan, self.path = request, adapter, plan, plan["path"]
        self.source = contents(self.path)
        if zlib.crc32(self.source) != plan["checksum"]:
            raise ContractError("The file changed while aoc was at work. Run it again.")
        folders = [os.path.dirname(self.path)]
        while len(folders[-1]) > len(request.root):
            folders.append(os.path.dirname(folders[-1]))
        sys.path.insert(0, folders[0])
        sys.path += folders[1:]
        os.chdir(plan["folder"])
        self.feed = Feed(request, adapter, folders, cleanup)
        sys.argv = [self.path, str(self.feed.path)] if plan["argv"] else [self.path]
        self.module = loader.new_module(self.path, request.root)

    def face(self) -> SimpleNamespace:
        self.code = loader.compiled(self.path)
        self.module.__name__, self.module.__spec__ = "__main__", None
        self.own_main, sys.modules["__main__"] = sys.modules["__main__"], self.module
        return SimpleNamespace()

    def stage(self, _: Any) -> Staged:
        return self.printing(lambda: exec(self.code, vars(self.module)))

    def printed_answer(self, output: str) -> object:
        part, plan = self.request.part, self.plan
        others = [] if b"assert" in self.source else self.feed.other_files()
        if others and not LABEL.search(output):
            raise unclear(f"It read {others[0]} too, so a line that it printed may be for that.")
        if plan["alone"] and part == 2:  # a file for part 2 often prints part 1 first
            with contextlib.suppress(ContractError):
                return answer_in(output, part, alone=False, may_be_part_2=True)
        return answer_in(output, part, alone=plan["alone"], may_be_part_2=plan["may_be_part_2"])

    def printing(self, run: Callable[[], object]) -> Staged:
        output = keep_prints()

        def call(_: None) -> None:
            with to_its_end():
                run()

        def read_answer(_: None) -> object:
            text = output.text
            if text.strip():
                self.feed.check()
            return self.printed_answer(text)

        return Staged(call, read_answer)


class Functions(Script):
    """Loading runs the file as far as its input; `parse` runs on to the part's call."""

    def face(self) -> SimpleNamespace:
        names = vars(self.module)
        names[INPUT_NAME] = self.feed.path
        steps = self.compiled_steps()
        loaded = self.plan["loaded"]
        for step in steps[:loaded]:
            exec(step, names)
        self.rest = steps[loaded:]
        line, text = self.plan["call"]
        call = INPUT_NAME + "_call" + text[len(self.plan["function"]) :]
        self.call = compile("\n" * (line - 1) + call, self.path, "eval", dont_inherit=True)
        face = SimpleNamespace(parse=self.prepare, generate=names.get("generate"))
        if self.plan["function"] in names:  # its signature says which parameters it takes
            for part, plan in self.adapter["parts"].items():
                setattr(face, f"part{part}", self.wrapped(names.get(plan.get("function")), True))
        variants = names.get("VARIANTS")
        if isinstance(variants, dict) and set(variants) <= {"part1", "part2"}:
            face.VARIANTS = {key: list(map(self.wrapped, each)) for key, each in variants.items()}
        return face

    def compiled_steps(self) -> list[CodeType]:
        utf16 = loader.is_utf16(self.source)
        top = ast.parse(as_text(self.source) if utf16 else self.source, self.path).body
        lazy = any(getattr(node, "module", None) == "__future__" for node in top)
        flags = __future__.annotations.compiler_flag if lazy else 0
        sources: list[Any] = [
            ast.Module([top[step]], []) if isinstance(step, int) else "\n" * (step[0] - 1) + step[1]
            for step in self.plan["steps"]
        ]
        return [compile(each, self.path, "exec", flags, dont_inherit=True) for each in sources]

    def prepare(self, _: str) -> Arguments:
        names = vars(self.module)
        for step in self.rest:
            exec(step, names)
        names[INPUT_NAME + "_call"] = lambda *given, **named: (given, named)
        arguments: Arguments = eval(self.call, names)
        return arguments

    def wrapped(self, function: Any, is_part: bool = False) -> Callable[..., object]:
        if function is None:
            return self.stage

        def part(arguments: Arguments, **params: Any) -> object:
            return self.stage(arguments, None if is_part else function, params)

        part.__name__ = getattr(function, "__name__", "variant")
        part.__wrapped__ = function  # type: ignore[attr-defined]
        return part

    def stage(self, arguments: Any, variant: Any = None, params: Any = None) -> Staged:
        function = variant or vars(self.module)[self.plan["function"]]
        given, named = overridden(function, arguments, params) if params else arguments
        if self.plan["printed"]:
            return self.printing(lambda: function(*given, **named))
        if "item" in self.plan:
            item = self.plan["item"]
            return Staged(lambda _: list(function(*given, **named))[item], self.checked)
        return Staged(lambda _: function(*given, **named), self.checked)

    def printed_answer(self, output: str) -> object:
        return answer_in(output, self.request.part, alone="both" not in self.plan)

    def checked(self, value: object) -> object:
        if value is not None:
            self.feed.check()
        return value


def overridden(function: Any, arguments: Arguments, params: dict[str, Any]) -> Arguments:
    """An example's parameter replaces the value that the file passes."""
    with without_users_folders():
        import inspect

    bound = inspect.signature(function).bind_partial(*arguments[0], **arguments[1])
    bound.arguments.update({name: params[name] for name in params if name in bound.arguments})
    rest = {name: params[name] for name in params if name not in bound.arguments}
    return bound.args, {**bound.kwargs, **rest}


class Tee(io.FileIO):
    def __init__(self) -> None:
        super().__init__(1, "w", closefd=False)
        self.kept = bytearray()

    def write(self, data: Any) -> int:
        written = super().write(data)
        self.kept += bytes(data)[:written]
        return written

    @property
    def text(self) -> str:
        return self.kept.decode("utf-8", "replace")


def keep_prints() -> Tee:
    tee = Tee()
    stream = io.TextIOWrapper(
        io.BufferedWriter(tee), "utf-8", "backslashreplace", line_buffering=True
    )
    sys.stdout = sys.__stdout__ = stream  # type: ignore[misc]
    return tee


@contextlib.contextmanager
def to_its_end() -> Iterator[None]:
    """A clean exit is no failure, and the end comes when its threads are done."""
    try:
        yield
    except SystemExit as stop:
        if stop.code not in (0, None):
            raise
    threading = sys.modules.get("threading")
    if threading is not None:
        for finish in getattr(threading, "_threading_atexits", [])[::-1]:
            finish()  # an executor that was never shut down would wait for ever
        while others := [
            each
            for each in threading.enumerate()
            if not each.daemon and each is not threading.current_thread()
        ]:
            others[0].join()
    with contextlib.suppress(ValueError):  # it may have closed its output
        sys.stdout.flush()
