"""Runs any program inside the job, and reads its answers from what it prints."""

from __future__ import annotations

import errno
import os
import re
import shutil
import signal
import subprocess
import sys
from functools import cached_property
from time import perf_counter
from typing import Any

from aocrun.common.binaries import surely_holds_text
from aocrun.common.names import AFTER_A_NOUN, EXAMPLE, LABEL, SECOND, THIRD, labels_in
from aocrun.common.paths import lies_in
from aocrun.common.programs import (
    INPUT_MARK,
    PART_MARK,
    Building,
    Command,
    parts_read_alike,
    picks_for_part,
)
from aocrun.common.protocol import Done, Request, Send
from aocrun.common.stamps import stamp
from aocrun.common.working_folders import folder_expected_by
from aocrun.worker.adopted.assertions import Assertions, may_outlive_an_assertion
from aocrun.worker.adopted.built_files import BuiltFiles, name_in
from aocrun.worker.adopted.command_files import CommandFiles
from aocrun.worker.adopted.file_use import witness_for_copy, witness_for_users_file
from aocrun.worker.adopted.inputs import (
    NEVER_READ,
    bytes_of,
    file_holding,
    input_text,
)
from aocrun.worker.adopted.later_prints import READ_TOO
from aocrun.worker.adopted.lines import split_lines
from aocrun.worker.adopted.mirror import mirror_of, scripts_near
from aocrun.worker.adopted.other_copies import binaries_run, may_have_own_copy
from aocrun.worker.adopted.other_inputs import OtherInputs
from aocrun.worker.adopted.outside_helpers import outside_helpers
from aocrun.worker.adopted.prints import point_out_known
from aocrun.worker.adopted.readings import LONE, NO_ANSWER, NO_OUTPUT, Reading, as_done, not_found
from aocrun.worker.adopted.transcript import Transcript
from aocrun.worker.process.temporary import temporary_file
from aocrun.worker.solution.environment import CHILD_HOOK
from aocrun.worker.solution.failure import ContractError, windows_crash
from aocrun.worker.solution.guard import RECEIPT_VARIABLE

UNFINISHED = (
    "The program did not end, and might have printed another answer later. "
    "Let it run to its end, with a longer --timeout if need be."
)
FAILED_TEST = "An assertion of its own failed. Mend the code or the test."
MAY_BE_FOR_REAL = "That fails no check here, since it may assert the real input's answer."
CHECK_THE_NAME = "Check its name in the line that you typed, or in aoc.toml."
INPUT_NOT_TAKEN = f"{NEVER_READ}\nRead standard input, or the {{input}} that `command` passes."
COMPILED_IN = (
    "It has your input compiled in, so it cannot be given another.\n"
    "For that, have it read standard input, or the {input} that `command` passes."
)


def run_program(request: Request, send: Send) -> Done:
    """Do a job whose program is a `build` or a `command`, and return its own part's reply."""
    command = request.program
    if isinstance(command, Building):
        exit_code = start_program(command, stdin=subprocess.DEVNULL).wait()
        return {"error": describe_exit(command.words[0], exit_code)} if exit_code else {}

    assert isinstance(command, Command)
    send({"offer": {"variants": [(part, []) for part in command.parts], "generates": False}})
    named = request.part if command.runs_parts_apart() else None  # the part that its words ask for
    if not named and request.part not in command.parts:
        return {}
    if command.words_by_part:
        if request.part not in command.parts:
            return {}
        command = command.for_part(request.part)
    if request.params:
        raise ContractError("A `command` cannot be given parameters.")
    run = CommandRun(request, command, named)
    replies = run.run(send)
    if run.may_do_better_in_mirror(replies):
        replies = run_in_mirror(run, send)
    send({"parts": list(replies.items())})
    return {**replies[request.part], "peak_memory": None}  # ours is not the program's


def run_in_mirror(first: CommandRun, send: Send) -> dict[int, Done]:
    """Run the command again, where the path of the puzzle's input leads to the job's text."""
    request = first.request
    own_path = first.input.own_path
    # Node finds `__dirname` by following links, so code that is run as it is must be a copy.
    code = {files.source for files in first.built}
    for files in first.built:
        code.update(scripts_near(files.source, files.folders))
    own_files = {path: bytes_of(path) for path in code}
    own_files[own_path] = bytes_of(first.input.path)
    print(f"[That was on {name_in(request.root, own_path)}. Now on this input:]", flush=True)
    with mirror_of(request.root, first.folder, own_files) as mirror:
        cwd = os.path.join(mirror, os.path.relpath(first.folder, request.root))
        second = CommandRun(request, first.command._replace(cwd=cwd), first.transcript.named)
        second.is_mirrored = True
        second.binaries = first.binaries
        second.input.stand_in = os.path.join(mirror, os.path.relpath(own_path, request.root))
        return second.run(send)


class CommandRun:
    """Runs a command once on the job's input, which may answer several parts."""

    def __init__(self, request: Request, command: Command, named: int | None) -> None:
        also = parts_read_alike(command.picks, request.part, request.other_parts.also)
        command = command._replace(picks=picks_for_part(command.picks, request.part))
        self.command = command
        self.request = request
        self.part = request.part
        self.known = dict(request.other_parts.known)
        self.transcript = Transcript(command, self.known, named)
        other_parts = [part for part in also if part in self.transcript.parts]
        self.wanted = [request.part, *other_parts]
        self.input = CommandInput(command, request)
        self.built: list[BuiltFiles] = []
        self.data_files: CommandFiles | None = None
        self.other_inputs: OtherInputs | None = None
        self.folder = os.path.abspath(self.with_marks_filled().cwd)
        self.is_mirrored = False  # so its program has been judged, in the first run

    def run(self, send: Send) -> dict[int, Done]:
        """Run the command to its end, and return a reply for each wanted part."""
        command = self.with_marks_filled()
        send({"parsed": True, "parts": [(part, None) for part in self.wanted]})
        if not self.is_mirrored:
            for path in outside_helpers(self.sources(), self.folder, self.request.root):
                send({"touched": (path, stamp(path))})
            self.follow_built_files(command)
        data_files = self.data_files = self.follow_data_files(command)
        errors = subprocess.PIPE if any(map(may_outlive_an_assertion, self.sources())) else None
        if self.input.is_own and (date := self.request.for_clients.day):
            root = self.request.root
            self.other_inputs = OtherInputs(self.sources(), self.input.own_path, root, date)
        self.input.begin_watching()
        started = perf_counter()
        process = start_program(
            command, stdin=self.input.stdin, stdout=subprocess.PIPE, stderr=errors
        )
        assertions = Assertions(process.stderr) if process.stderr else None
        if not self.input.must_be_seen:  # else it may have to be started again, in a mirror
            send({"program_started": True})
        assert process.stdout
        for readings in self.transcript.follow(process.stdout):
            # What is sent now is kept if a later part times out.
            is_early = self.part < max(self.wanted) and self.input.was_taken()
            if is_early and not self.complaint():
                early_replies = self.early_replies(readings, perf_counter() - started)
                data_files.report(send)
                send({"parts": early_replies})
        exit_code = process.wait()
        seconds = perf_counter() - started
        failed_assertions = assertions.failed(exit_code) if assertions else []
        if self.input.was_taken():  # else what it wrote is not this input's work
            data_files.report(send)
        if complaint := self.complaint():
            return {part: {"error": complaint} for part in self.wanted}
        send({"left_text": not self.input.was_seen_taken()})
        replies = self.final_replies(exit_code, seconds)
        self.add_misgivings(replies, exit_code, send)
        self.report_assertions(failed_assertions, replies, send)
        return replies

    def follow_built_files(self, command: Command) -> None:
        """Begin to see what the command runs for each source, and refuse an old program."""
        self.built = [BuiltFiles(command, source, self.request.root) for source in self.sources()]
        for files in self.built:
            files.refuse_if_outdated()
        for files in self.built:  # only now, or it would see our own reads
            files.begin_watching()

    def follow_data_files(self, command: Command) -> CommandFiles:
        """Begin to see the data files in its working folder, and beside its sources and input."""
        folders = set(map(os.path.dirname, self.sources()))
        if not self.is_mirrored:  # a mirror is gone after the run
            folders.add(self.folder)
            folders.update(filter(os.path.isdir, [os.path.dirname(self.input.own_path)]))
        return CommandFiles(command._replace(inputs=self.command.inputs), folders, self.sources())

    def add_misgivings(self, replies: dict[int, Done], exit_code: int, send: Send) -> None:
        """Hold against the answers any doubt about the whole run, and any failure after them."""
        answered = [reply for reply in replies.values() if "answer" in reply]
        for part, reply in replies.items():
            answer = reply.get("answer")
            if answer and (doubt := self.doubt(is_new=answer[0] != self.known.get(part))):
                reply["warnings"] = [*reply.get("warnings", ()), doubt]
        if exit_code and answered:
            self.report_late_failure(exit_code, answered, send)

    def report_assertions(self, lines: list[str], replies: dict[int, Done], send: Send) -> None:
        """Hold the earliest part's failed assertion against the answers from that part on."""
        if not lines:
            return
        line = min(lines, key=part_named_in)
        first_part = part_named_in(line)
        answered = [
            reply for part, reply in replies.items() if part >= first_part and "answer" in reply
        ]
        if not answered:
            return
        if self.input.is_own or EXAMPLE.search(line):
            send({"own_failure": f"{FAILED_TEST}\n{line}", "own_failure_part": first_part})
            for reply in answered:
                reply["warnings"] = [*reply.get("warnings", ()), FAILED_TEST]
            return
        for reply in answered:
            reply["advice"] = [*reply.get("advice", ()), f"It printed `{line}`. {MAY_BE_FOR_REAL}"]

    def may_do_better_in_mirror(self, replies: dict[int, Done]) -> bool:
        """Say whether it has opened the real input in place of the job's, and can be mirrored."""
        if sys.platform == "win32" or self.input.was_taken() or self.complaint():
            return False
        if all("answer" in reply for reply in replies.values()):
            return False
        if not self.built or not all(files.is_named() for files in self.built):
            return False  # a tool that builds could keep the job's text, and serve it as the input
        paths = [os.path.join(self.folder, ""), self.input.own_path, *self.sources()]
        if not all(lies_in(path, self.request.root) and os.path.exists(path) for path in paths):
            return False
        if self.input.own_file_was_opened:
            return self.input.own_file_was_opened()
        return bool(self.transcript.readings())

    def report_late_failure(self, exit_code: int, answered: list[Done], send: Send) -> None:
        """Hold a failure against the answers before it, unless a later part may rightly fail."""
        ending = describe_exit(self.command.words[0], exit_code)
        later_part = self.part_without_answer()
        if later_part is None:
            send({"own_failure": f"It fails after its answer.\n{ending}"})
            return
        for reply in answered:
            reply["advice"] = [
                f"After its answer to an example, {ending} "
                f"That fails no check, since the example is not for part {later_part}."
            ]

    def part_without_answer(self) -> int | None:
        """Return a later part that this process goes on to, if the example is not meant for it."""
        next_part = max(self.wanted) + 1
        if self.request.conditions.is_real or next_part not in self.transcript.parts:
            return None
        if self.known.get(next_part):
            return None
        code = "\n".join(bytes_of(source).decode(errors="replace") for source in self.sources())
        return None if ends_before(next_part, code) else next_part

    def complaint(self) -> str | None:
        """Return why no answer of this run counts, if it has run an old program."""
        return next(filter(None, (files.complaint() for files in self.built)), None)

    def doubt(self, *, is_new: bool) -> str | None:
        """Return what speaks against an answer of this run, if anything does."""
        about_headers = filter(None, (files.doubt() for files in self.built))
        doubt = self.doubt_about_input() or self.doubt_about_reads(is_new=is_new)
        return doubt or next(about_headers, None)

    def doubt_about_input(self) -> str | None:
        """Return a sentence if the program is known not to have read the real input."""
        if not self.input.was_seen_untouched() or self.has_own_copy:
            return None
        way_out = self.advice_on_folder() or (
            "Have it read standard input, or the file that {input} passes in `command`."
        )
        return f"It never read {name_in(self.request.root, self.input.own_path)}. {way_out}"

    def advice_on_folder(self) -> str | None:
        """Return the step to take, if the program may have sought its input in the wrong folder."""
        if self.input.was_seen_taken():
            return None
        for source in self.sources():
            if folder := folder_expected_by(source, self.folder, self.request.root):
                is_its_own = folder == os.path.dirname(name_in(self.request.root, source))
                cwd = "{folder}" if is_its_own else folder
                return (
                    "Its code names a file that is not in the folder where it runs. In aoc.toml, "
                    f'set `cwd = "{cwd}"`. The paths in `build` and `command` then start there.'
                )
        return None

    def doubt_about_reads(self, *, is_new: bool) -> str | None:
        """Return a sentence if the program has also read an example, or another day's input."""
        other = self.data_files.example_read(self.request.text) if self.data_files else None
        if not other and is_new and self.other_inputs:
            other = self.other_inputs.first_read()
        return READ_TOO.format(file=name_in(self.request.root, other)) if other else None

    @cached_property
    def has_own_copy(self) -> bool:
        return may_have_own_copy(self.binaries, self.built, self.input.own_path, self.request.text)

    @cached_property
    def binaries(self) -> list[str]:
        return binaries_run(self.with_marks_filled(), self.built)

    def sources(self) -> list[str]:
        """Return the files of code of the parts that this run answers."""
        parts = set(map(str, self.transcript.parts))
        return sorted({path for part, path in self.command.sources.items() if part in parts})

    def with_marks_filled(self) -> Command:
        """Return the command with the input's path and the part's number in their places."""

        def fill(text: str) -> str:
            return text.replace(INPUT_MARK, self.input.path).replace(PART_MARK, str(self.part))

        return Command(
            words=[fill(word) for word in self.command.words],
            cwd=fill(self.command.cwd),
            env={name: fill(text) for name, text in self.command.env.items()},
            objects=self.command.objects,
            has_build=self.command.has_build,
        )

    def early_replies(
        self, readings: dict[int, Reading], seconds: float
    ) -> list[tuple[int, Done | None]]:
        """Return the wanted parts' replies so far, with None for one that is still to come."""
        replies = []
        for part in self.wanted:
            reading = readings.get(part)
            if reading and reading.text != self.known.get(part):
                reading = reading._replace(doubt=UNFINISHED)
            elif reading and (doubt := self.doubt(is_new=False)):
                reading = reading._replace(doubt=doubt)
            replies.append((part, timed_reply(reading, seconds) or None))
        return replies

    def final_replies(self, exit_code: int, seconds: float) -> dict[int, Done]:
        readings, failed = self.trusted_readings(exit_code)
        is_lone = list(readings) == [1] and readings[1].doubt == LONE
        if is_lone and self.request.other_parts.may_be_absent:
            readings = {self.part: readings[1]}
        if "error" in failed and (advice := self.advice_on_folder()):
            failed = {**failed, "error": f"{failed['error']}\n{advice}"}
        replies = {}
        for part in self.wanted:
            reply = timed_reply(readings.get(part), seconds) or failed
            if not self.command.picks:
                lines = split_lines(self.transcript.recent)
                reply = point_out_known(reply, self.known.get(part), lines)
            replies[part] = reply
        return replies

    def trusted_readings(self, exit_code: int) -> tuple[dict[int, Reading], Done]:
        """Return the readings that count, and the reply for the parts that have none."""
        failed: Done = {}
        if exit_code:
            failed = {"error": describe_exit(self.command.words[0], exit_code)}
            # The failure is put down to the parts that have no labelled answer, or else to all.
            readings = self.transcript.labelled_readings()
            if len(readings) == len(self.transcript.parts):
                return {}, failed
        else:
            readings = self.transcript.readings()
            if not readings:
                return {}, not_found(NO_ANSWER if self.transcript.recent else NO_OUTPUT)
        if self.input.was_taken():
            return readings, failed
        known_readings = {
            part: reading
            for part, reading in readings.items()
            if reading.text == self.known.get(part)
        }
        return known_readings, failed or self.reply_for_unread_input()

    def reply_for_unread_input(self) -> Done:
        if any(surely_holds_text(binary, self.input.own_text) for binary in self.binaries):
            return {"error": COMPILED_IN, "cause": "input_compiled_in"}
        return {"error": INPUT_NOT_TAKEN, "cause": "input_unread"}


class CommandInput:
    """Offers the job's text to a command, as a file and as standard input, and sees if it reads."""

    def __init__(self, command: Command, request: Request) -> None:
        own_path = command.inputs[request.part - 1]
        self.path = file_holding(request.text, own_path)
        self.own_path = own_path
        # Only a file of ours shows every use, such as by `mmap` or by the name /dev/stdin.
        self.copy = temporary_file(bytes_of(own_path)) if self.path == own_path else self.path
        self.stand_in: str | None = None  # the file at the input's own path, in a mirror
        self.stdin = os.open(self.copy, os.O_RDONLY)
        self.receipt = temporary_file(b"")
        os.environ[RECEIPT_VARIABLE] = self.receipt

        # A program that opens its own input has the job's text too, unless that is another.
        self.own_text = input_text(bytes_of(own_path)) or ""
        self.is_own_text = self.own_text == request.text
        self.is_own = self.is_own_text and request.conditions.is_real
        self.is_passed = command.holds(INPUT_MARK)

    def begin_watching(self) -> None:
        """Take each use from now on for the program's. Call it last, after any look of our own."""
        copy_witness = witness_for_copy(self.copy)
        can_be_judged = copy_witness is not None or not self.is_passed
        self.must_be_seen = not self.is_own_text and can_be_judged

        self.witnesses = [copy_witness]
        if self.stand_in:
            self.witnesses.append(witness_for_copy(self.stand_in))
        if self.is_own:
            self.witnesses.append(witness_for_users_file(self.own_path))
        self.sees_every_read = self.is_own and all(self.witnesses)
        self.own_file_was_opened = (
            witness_for_users_file(self.own_path) if self.must_be_seen else None
        )

    def was_seen_untouched(self) -> bool:
        """Tell whether this is the real input, and the program has surely not read it."""
        return self.sees_every_read and not self.was_seen_taken()

    def was_taken(self) -> bool:
        """Tell whether the program can have worked on the job's text."""
        return not self.must_be_seen or self.was_seen_taken()

    def was_seen_taken(self) -> bool:
        """Tell whether the program has read the text from us, or from a file that holds it."""
        if os.path.getsize(self.receipt):  # through a site's client library
            return True
        if os.lseek(self.stdin, 0, os.SEEK_CUR) > 0:
            return True
        return any(was_used() for was_used in self.witnesses if was_used)


def part_named_in(line: str) -> int:
    """Return the earliest part that the line has a label of, or 0 for none."""
    return min(labels_in(line), default=0)


def ends_before(part: int, code: str) -> bool:
    """Say whether the code labels its own answers, and has no word of this later part."""
    labels = [label for label in LABEL.finditer(code) if not label["bare"]]
    names = {label[label.lastindex or 0].lower() for label in labels}
    names.update(re.findall(AFTER_A_NOUN, code.lower()))  # inside a name too, as in solvePartTwo
    return bool(labels) and names.isdisjoint(SECOND if part == 2 else THIRD)


def timed_reply(reading: Reading | None, process_seconds: float) -> Done:
    """Return a reading's reply, with the time that its line reports or else the process's."""
    if reading is None:
        return {}
    if reading.seconds is not None:
        return as_done(reading, reading.seconds, "reported")
    return as_done(reading, process_seconds, "process")


def start_program(program: Command | Building, **streams: Any) -> subprocess.Popen[bytes]:
    """Move this process to the program's folder and environment, and start the program."""
    name, *arguments = program.words
    if not os.path.isdir(program.cwd):
        raise ContractError(f"There is no folder {program.cwd}.\nCheck `cwd` in aoc.toml.")
    os.chdir(program.cwd)
    # Its input is UTF-8, and its output is read as that. On Windows, Python would take a code page.
    os.environ.update({"PYTHONIOENCODING": "utf-8", "PWD": os.getcwd(), **program.env})
    if "PYTHONPATH" in program.env:  # a Python must still find the hook that gives aocd the input
        os.environ["PYTHONPATH"] = os.pathsep.join([CHILD_HOOK, program.env["PYTHONPATH"]])
    try:
        return subprocess.Popen([executable_for(name), *arguments], **streams)
    except OSError as error:
        cause, way_out = why_not_started(name, program.cwd, error)
        raise ContractError(f"{name} cannot be started: {cause}.\n{way_out}") from None


def executable_for(name: str) -> str:
    """Return the file that the first word of a command stands for."""
    if name == "python":
        return sys.executable
    if not os.path.dirname(name):
        return shutil.which(name) or name
    path = os.path.abspath(name)
    if sys.platform == "win32":
        # As a Windows shell does, so that one aoc.toml serves both gradlew and gradlew.bat.
        for ending in (".exe", ".bat", ".cmd"):
            if os.path.isfile(path + ending):
                return path + ending
    return path


def why_not_started(name: str, cwd: str, error: OSError) -> tuple[str | None, str]:
    """Return the cause, and the way out. This process is in the program's folder."""
    exists = os.path.isfile(name)
    if exists and not os.path.dirname(name):
        return "it was not found on PATH", f"For the file of that name, write ./{name}."
    if exists:
        with_interpreter = f"its interpreter before it, as in `python {name}`."
        if error.errno == errno.EACCES:
            return "it is not executable", f"Use `chmod +x` on it, or put {with_interpreter}"
        if error.errno in (errno.ENOENT, errno.ENOEXEC):
            return "it names no interpreter that is installed", f"Put {with_interpreter}"
    if error.errno != errno.ENOENT:
        return error.strerror, CHECK_THE_NAME
    if not os.path.dirname(name):
        return "it was not found on PATH", CHECK_THE_NAME
    folder = "the workspace's root" if cwd == "." else cwd
    return f"it was not found from {folder}", CHECK_THE_NAME


def describe_exit(name: str, exit_code: int) -> str:
    crash = windows_crash(exit_code)
    if crash:
        return f"{name} was ended by {crash}."
    if exit_code >= 0:
        return f"{name} exited with code {exit_code}."
    return f"{name} was killed by signal {-exit_code} ({signal.strsignal(-exit_code)})."
