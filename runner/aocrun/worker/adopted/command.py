"""Runs any program inside the job, and reads its answers from what it prints."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from collections import deque
from time import perf_counter
from typing import IO, Any

from aocrun.common.names import LABEL
from aocrun.common.programs import INPUT_MARK, PART_MARK, Building, Command
from aocrun.common.protocol import Done, Request, Send
from aocrun.worker.adopted.feed import NEVER_READ, contents, input_file, input_text
from aocrun.worker.adopted.prints import (
    PICK,
    OutputLine,
    Picks,
    Reading,
    answers_in,
    as_done,
    not_found,
    pointed_out,
)
from aocrun.worker.solution.failure import ContractError, windows_crash

KEPT_LINES = 1000
LONGEST_LINE = 1 << 16
MOST_EARLY_READINGS = 6  # each goes through all the lines
UNFINISHED = "The program did not end, and might have printed another answer later."


def run_program(request: Request, send: Send) -> Done:
    command = request.program
    if isinstance(command, Building):
        code = start(command, stdin=subprocess.DEVNULL).wait()
        return {"error": ended(command.words[0], code)} if code else {}
    assert isinstance(command, Command)
    send({"offer": {"variants": [(part, []) for part in command.parts], "generates": False}})
    named = request.part if command.holds(PART_MARK) else None  # the part that its words ask for
    if not (named or request.part in command.parts):
        return {}
    if request.params:
        raise ContractError("A `command` cannot be given parameters.")
    output = Transcript(command, dict(request.other_parts.known), named)
    wanted = [request.part, *(part for part in request.other_parts.also if part in output.parts)]
    own = command.inputs[request.part - 1]
    path = input_file(request.text, own)
    stdin = os.open(path, os.O_RDONLY)
    # A program that opens its own input has the job's text too, unless that is another.
    has_text = command.holds(INPUT_MARK) or input_text(contents(own)) in (None, request.text)

    def was_taken() -> bool:
        return has_text or os.lseek(stdin, 0, os.SEEK_CUR) > 0

    def fill(text: str) -> str:
        return text.replace(INPUT_MARK, path).replace(PART_MARK, str(request.part))

    env = {name: fill(text) for name, text in command.env.items()}
    filled = Command([*map(fill, command.words)], fill(command.cwd), env)
    send({"parsed": True, "parts": [(part, None) for part in wanted]})
    started = perf_counter()
    process = start(filled, stdin=stdin, stdout=subprocess.PIPE)
    assert process.stdout
    while early := output.read_to_a_label(process.stdout):
        if request.part < max(wanted) and was_taken():  # kept if a later part times out
            for part in (part for part in early if early[part].text != output.known.get(part)):
                early[part] = early[part]._replace(doubt=UNFINISHED)
            send({"parts": [(p, done(early.get(p), perf_counter() - started)) for p in wanted]})
    code = process.wait()
    seconds, found = perf_counter() - started, output.found()
    error = None
    if code:
        error = ended(command.words[0], code)
        labelled = {part: each for part, each in found.items() if each.labelled}
        found = labelled if len(labelled) < len(output.parts) else {}
    if found and not was_taken():
        error = error or f"{NEVER_READ}\nRead standard input, or pass it {{input}} in `command`."
        found = {n: each for n, each in found.items() if each.text == output.known.get(n)}
    missing: Done = {"error": error} if error else {}
    if not found and not error:
        missing = not_found(f"It printed no answer. {PICK}")
    answers = {part: done(found.get(part), seconds) or missing for part in wanted}
    for part, each in () if command.picks else answers.items():
        answers[part] = pointed_out(each, output.known.get(part), output.recent)
    send({"parts": list(answers.items())})
    return {**answers[request.part], "peak_memory": None}  # ours is not the program's


def start(program: Command | Building, **streams: Any) -> subprocess.Popen[bytes]:
    name, *arguments = program.words
    if not os.path.isdir(program.cwd):
        raise ContractError(f"There is no folder {program.cwd}.\nCheck `cwd` in aoc.toml.")
    os.chdir(program.cwd)
    # Its input is UTF-8, and its output is read as that. On Windows, Python would take a code page.
    os.environ.update({"PYTHONIOENCODING": "utf-8", "PWD": os.getcwd(), **program.env})
    try:
        return subprocess.Popen([program_named(name), *arguments], **streams)
    except OSError as error:
        folder = "the workspace's root" if program.cwd == "." else program.cwd
        place = f"from {folder}" if os.path.dirname(name) else "on PATH"
        cause = f"it was not found {place}" if error.errno == 2 else error.strerror
        raise ContractError(
            f"{name} cannot be started: {cause}.\nCheck `command` and `build` in aoc.toml."
        ) from None


def program_named(name: str) -> str:
    if name == "python":
        return sys.executable
    if not os.path.dirname(name):
        return shutil.which(name) or name
    path = os.path.abspath(name)
    # As a Windows shell does, so that one aoc.toml serves both gradlew and gradlew.bat.
    endings = (".exe", ".bat", ".cmd") if sys.platform == "win32" else ()
    return next(filter(os.path.isfile, (path + ending for ending in endings)), path)


def ended(name: str, code: int) -> str:
    if cause := windows_crash(code):
        return f"{name} was ended by {cause}."
    if code >= 0:
        return f"{name} exited with code {code}."
    return f"{name} was killed by signal {-code} ({signal.strsignal(-code)})."


def done(found: Reading | None, seconds: float) -> Done | None:
    if found and found.seconds is not None:
        return as_done(found, found.seconds, "reported") or None
    return (found and as_done(found, seconds, "process")) or None


class Transcript:
    """The end of what a program prints, and any earlier line that has a part's label."""

    def __init__(self, command: Command, known: dict[int, str], named: int | None) -> None:
        self.parts, self.known, self.named = [named] if named else command.parts, known, named
        self.picks = Picks(command.picks) if command.picks else None
        self.earlier: deque[str] = deque(maxlen=KEPT_LINES)
        self.recent: deque[str] = deque()
        self.readings_left = MOST_EARLY_READINGS

    def read_to_a_label(self, pipe: IO[bytes]) -> dict[int, Reading]:
        """The labelled answers so far; none once the output has ended."""
        while data := pipe.readline(LONGEST_LINE):
            sys.stdout.buffer.write(data.replace(b"\r\n", b"\n"))
            sys.stdout.flush()
            self.recent.append(line := data.decode("utf-8", "replace").rstrip("\r\n"))
            if len(self.recent) > KEPT_LINES and "art" in (old := self.recent.popleft()).lower():
                self.earlier.append(old)
            if self.picks:
                self.picks.add(line)
            elif self.readings_left and "art" in line.lower() and LABEL.search(line):
                self.readings_left -= 1
                if found := {n: each for n, each in self.found().items() if each.labelled}:
                    return found
        return {}

    def found(self) -> dict[int, Reading]:
        if self.picks:
            return self.picks.readings(self.parts, self.known)
        lines = list(map(OutputLine, [*self.earlier, *self.recent]))
        return answers_in(lines, self.parts, self.known, self.named)
