"""Runs an adopted file as its author does, and makes the job's replies of what was observed."""

from __future__ import annotations

import contextlib
import os
import sys
import zlib
from typing import Any

from aocrun.common.paths import folders_up, users_path
from aocrun.common.programs import Adopted, Outline, parts_read_alike, picks_for_part
from aocrun.common.protocol import Defined, Done, Request, Send
from aocrun.worker.adopted import in_turn
from aocrun.worker.adopted.events import Moment, may_be_for_the_input, real_calls
from aocrun.worker.adopted.feed import Feed
from aocrun.worker.adopted.inputs import JobInput, bytes_of, decode_as_saved
from aocrun.worker.adopted.instrument import OBSERVER, instrumented_code
from aocrun.worker.adopted.interpret import (
    NOT_FROM_ITS_FUNCTION,
    ONE_OF_SEVERAL,
    only_for_examples,
    read_prints,
    rows_of,
)
from aocrun.worker.adopted.observer import Observer
from aocrun.worker.adopted.parts import FileParts, PartCall
from aocrun.worker.adopted.prints import may_be_a_time, point_out_known
from aocrun.worker.adopted.progress import RunProgress, failure_reply
from aocrun.worker.adopted.readings import LONE, NO_ANSWER, REDIRECTED, as_done, not_found
from aocrun.worker.adopted.record import RunRecord
from aocrun.worker.adopted.runner_watch import RunnerWatch
from aocrun.worker.adopted.surroundings import Surroundings, set_variables
from aocrun.worker.adopted.time_limit import StopRun
from aocrun.worker.process import ending
from aocrun.worker.solution import contract, loader, opening
from aocrun.worker.solution.children import Children
from aocrun.worker.solution.failure import ContractError, exception_line
from aocrun.worker.solution.thread_failures import ThreadFailures


def run_file(request: Request, send: Send) -> Done:
    """Do a job whose program is an adopted file, and return its own part's reply."""
    run = FileRun(request, send)
    if request.part in run.outline["parts"]:
        return run.answer()
    # The job only asks what the file offers, or for generated inputs.
    if run.outline["offers_extras"]:
        with contextlib.suppress(Exception):  # its own run may need an input, and has none
            exec(run.code, vars(run.module))
    send({"offer": run.offer(run.all_parts)})
    if request.draws:
        return {"generated": contract.generate(run.module, request.draws)}
    return {}


def names_at_a_part(request: Request, names: dict[str, Any]) -> None:
    """Add to a prompt's `names` those that the file has at its first part, and that one's data."""
    keyboard = sys.stdin
    screen = sys.stdout
    run = FileRun(request._replace(part=request.part or 1), send=lambda _: None)
    try:
        with contextlib.suppress(StopRun):
            run.execute()
    finally:
        run.observer.watching = False
        sys.stdin = keyboard
        sys.stdout = screen
        names.update({**vars(run.module), **names, "data": run.observer.prompt_data})


class FileRun:
    """Runs an adopted file once. Making one sets up this process for the file."""

    def __init__(self, request: Request, send: Send, observer: type[Observer] = Observer) -> None:
        program = request.program
        assert isinstance(program, Adopted)
        outline = program.file_for(request.part)
        also = parts_read_alike(program.picks, request.part, request.other_parts.also)
        request = request._replace(other_parts=request.other_parts._replace(also=also))
        source = read_unchanged(outline)
        source_text = decode_as_saved(source)
        self.request = request
        self.outline = outline
        self.is_a_module = program.tests_only is not None
        self.all_parts = sorted({part for file in program.files for part in file["parts"]})
        self.workers_main = sys.modules["__main__"]  # kept, or its globals would be cleared
        self.ended = False  # its top level has run to the end

        self.feed = enter_surroundings(request, program, outline, source_text)
        left_out = program.tests_only["left_out"] if program.tests_only else []
        is_real = not self.feed.input.is_another
        self.code = instrumented_code(source, outline, left_out, is_real=is_real)
        self.children = listen_to_children(self.feed.input)
        self.module = loader.new_module(outline["path"], request.root)
        self.parts = FileParts(request, outline, vars(self.module))
        self.record = RunRecord(
            request, outline, self.feed, picks_for_part(program.picks, request.part)
        )
        self.progress = RunProgress(request, outline, self.feed, send)
        self.observer = observer(self.parts, self.record, self.progress, source_text)
        self.thread_failures = ThreadFailures(lambda: self.record.print_count)
        vars(self.module)[OBSERVER] = self.observer
        if outline["logs_answers"]:
            sys.stderr = sys.stdout

    def answer(self) -> Done:
        """Run the file, send the reply of each wanted part, and return that of the job's own."""
        progress = self.progress
        progress.send({"offer": self.offer(self.all_parts)})
        if not self.outline["calling"]["functions"]:
            progress.send({"parsed": True})
        progress.send_parts()

        runner_watch = RunnerWatch(self.observer)
        runner_watch.install()
        replies = self.run_and_read()
        self.warn_of_wrong_earlier_parts()
        if self.ended and not self.outline["calling"]["runs_as_main"]:
            runner_watch.run_skipped_tests(self.module)

        # Where we can still call a part that the run did not give, that is another job's work.
        planned = set(map(int, self.outline["calling"]["planned_calls"]))
        for_other_jobs = planned - {self.request.part, *replies}
        progress.wanted = [part for part in progress.wanted if part not in for_other_jobs]
        prints = [] if self.record.picks else self.record.events().prints
        lines = [line for seen in prints for line in rows_of(seen, self.outline, part=None)]
        progress.settled = {
            part: point_out_known(replies.get(part, {}), self.record.known.get(part), lines)
            for part in progress.wanted
        }
        progress.send_parts()
        progress.send({"offer": self.offer(self.parts_on_offer({*planned, *replies}))})
        return progress.reply_for(self.request.part) or {}

    def warn_of_wrong_earlier_parts(self) -> None:
        """Cast doubt on the wanted parts if one that ran before them missed its known answer."""
        if self.record.picks or self.feed.input.siblings:
            return
        earlier = [part for part in self.record.known if part < min(self.progress.wanted)]
        replies = self.record.interpreted() if earlier else {}
        for part in earlier:
            reply = replies.get(part, {})
            answer = reply.get("answer")
            known = self.record.known[part]
            if not known or not answer or reply.get("warnings"):
                continue
            text, kind, *_ = answer
            if kind == "whole" and text != known:  # other kinds take the runner's rules to compare
                warning = f"Part {part} gave {text} in the same run, but its answer is {known}."
                self.progress.warnings.append(f"{warning} Mend that part first.")

    def run_and_read(self) -> dict[int, Done]:
        """Run the file, and return the parts' answers or else why there are none."""
        try:
            with self.thread_failures.listening(), contextlib.suppress(StopRun):
                self.execute()
            self.thread_failures.raise_pending()
        except BaseException as error:
            if self.request.conditions.debug or isinstance(error, KeyboardInterrupt):
                raise
            if not self.observer.own_tests.runs_on:  # else it is a later part's failure
                if isinstance(error, MemoryError):
                    raise
                return self.replies_despite(failure_reply(error, self.request))
        return self.read_run()

    def read_run(self) -> dict[int, Done]:
        """Return the answers of a run that has ended, or else why there are none."""
        if self.record.picks:  # which read any line, whatever it was printed for
            now = Moment((), self.feed.update_opened())
            if not may_be_for_the_input(now, self.outline):
                return self.refusals()
        replies = self.collect_replies()
        is_lone = list(replies) == [1] and LONE in replies[1].get("warnings", ())
        if is_lone and self.request.other_parts.may_be_absent:
            replies = {self.request.part: replies[1]}
        for part, error in self.observer.raised.items():  # which the file has caught
            if not replies.get(part, {}).get("answer"):
                replies[part] = failure_reply(error, self.request)
        if replies:
            self.progress.send({"parsed": True})
            return replies
        return self.why_no_answers()

    def why_no_answers(self) -> dict[int, Done]:
        """Return the replies that say why a run gave no answer, where the run shows that."""
        if only_for_examples(self.record.events(), self.outline):
            return self.refusals()
        if self.record.calls or self.outline["calling"]["planned_calls"]:
            return {}
        is_redirected = sys.stdout is not self.observer.tee.stream and not self.record.print_count
        return {self.outline["parts"][0]: not_found(REDIRECTED if is_redirected else NO_ANSWER)}

    def execute(self) -> None:
        """Run the top level, and then the job's part if the file has not called it."""
        with self.feed.stopwatch.timing_own_code(self.request.root):
            try:
                if not self.takes_input_without_argument():
                    self.run_top_level()
            finally:
                self.observer.countdown.cancel()
        self.observer.own_tests.note_end_of_file()
        if self.observer.own_tests.runs_on:
            raise StopRun
        self.ended = True
        planned = self.outline["calling"]["planned_calls"].get(str(self.request.part))
        if self.observer.call_at_the_end:
            was_called = real_calls(self.record.events(), self.outline, self.request.part)
            if not was_called and not self.has_printed_its_answer():
                self.observer.call_at_the_end()
        elif planned and self.decide_to_call():
            self.make_planned_call(*planned)
        if self.observer.shown_error:  # in our own call
            raise self.observer.shown_error
        if not self.record.calls and (hints := self.parts.check_params()):
            self.progress.hints.update(dict.fromkeys(self.progress.wanted, hints))

    def takes_input_without_argument(self) -> bool:
        """Try `python main.py`, where an argument may switch the file into a test mode.

        Return whether that run took the input. If it did not, all is set back for another.
        """
        is_an_example = "" in self.record.known.values()  # for which a test mode is right
        if is_an_example or not self.outline["input"]["may_need_no_argv"]:
            return False
        arguments = list(sys.argv)
        names = dict(vars(self.module))
        modules = set(sys.modules)
        folder = os.getcwd()

        sys.argv = arguments[:1]
        try:
            self.run_top_level()
        except (Exception, SystemExit):
            if self.feed.update_opened().times:
                raise
        if self.feed.update_opened().times:
            return True

        sys.argv = arguments
        vars(self.module).clear()
        vars(self.module).update(names)
        os.chdir(folder)
        for name in sys.modules.keys() - modules - {"__mp_main__"}:
            path = getattr(sys.modules[name], "__file__", None)
            if path and users_path(path, self.request.root):  # a helper may have looked at argv
                del sys.modules[name]
        self.observer.start_over()
        self.thread_failures.start_over()
        return False

    def run_top_level(self) -> None:
        runs_as_main = self.outline["calling"]["runs_as_main"]
        self.observer.watching = runs_as_main
        if runs_as_main:
            self.module.__name__ = "__main__"
            if not self.is_a_module:  # whose name lets a spawned child import it
                self.module.__spec__ = None
            sys.modules["__main__"] = self.module
            sys.modules["__mp_main__"] = self.module
        try:
            exec(self.code, vars(self.module))
        except SystemExit as stop:
            if stop.code not in (0, None):  # a clean exit is no failure
                raise
        if self.observer.shown_error:
            raise self.observer.shown_error
        if runs_as_main:
            ending.join_threads()  # a script's end comes when its threads are done
            self.hear_children()
            self.thread_failures.raise_pending()

    def hear_children(self) -> None:
        """Read what its children print, unless its own process has given a sure answer."""
        if not (ending.awaited_processes() or self.children.have_reported()):
            return
        replies = self.collect_replies()
        if any(not reply.get("warnings") for reply in replies.values()):
            return
        if replies:  # after a doubtful answer only later prints count: the rest led up to it
            ending.wait_for_others(self.request.conditions.patience)
            since = self.record.last_print_at
        else:
            ending.join_processes()
            since = 0.0
        lines, has_read = self.children.heard(since=since)
        if has_read:
            self.feed.note_read()
        for line in lines:
            self.observer.hear(line.encode("utf-8", "replace"))

    def has_printed_its_answer(self) -> bool:
        """Tell whether other code than the part's function has given a labelled or sure answer."""
        if self.request.variant:
            return False
        part = self.request.part
        self.observer.tee.end_line()
        reply = self.record.interpreted().get(part)
        reading = read_prints(self.record.events(), self.outline, self.record.known, {}).get(part)
        if not reply or not reading:
            return False
        if reading.labelled:
            return True
        text = reading.text or ""
        known = self.record.known
        is_another_parts = text != known.get(part) and text in known.values()
        # That the function was not called is no reason to prefer it to what the file prints.
        doubts = set(reply.get("warnings", ())) - {NOT_FROM_ITS_FUNCTION, ONE_OF_SEVERAL}
        return not (is_another_parts or may_be_a_time(text) or doubts)

    def decide_to_call(self) -> bool:
        """Tell whether we are to call the job's part, and warn if the file left only that out."""
        if not self.outline["calling"]["runs_as_main"]:
            return True
        part = self.request.part
        replies = self.collect_replies()
        events = self.record.events()
        if real_calls(events, self.outline, part):
            return False
        calling = self.outline["calling"]
        if part in calling["unused"] and str(part) not in calling["borrowed"]:
            return not self.has_printed_its_answer()
        if part in replies:  # by other code, which is not the variant's
            return bool(self.request.variant)
        if replies:
            warning = f"The file does not call part {part} on its input, so aoc did."
            self.progress.warnings.append(f"{warning} Add that call to the file.")
            return True
        if not self.record.print_count:
            return True
        return not only_for_examples(events, self.outline)

    def make_planned_call(self, line: int, function: str, arguments: str) -> None:
        """Call the job's part, by the expressions that adoption wrote for it."""

        def evaluate(expression: str) -> Any:
            # A failure then points to the part's own line.
            code = compile("\n" * (line - 1) + expression, self.outline["path"], "eval")
            return eval(code, vars(self.module))

        self.progress.send({"guessed_call": (function, arguments)})
        self.observer.watching = False
        if not self.outline["calling"]["together"]:
            self.progress.wanted = [self.request.part]
        self.record.clear_for_our_call()
        self.feed.opened = self.feed.opened._replace(since=None)
        started = self.feed.stopwatch.seconds()
        with self.feed.stopwatch.timing_own_code(self.request.root):
            target = evaluate(function)
            args = tuple(evaluate(f"[{arguments}]"))
        call = PartCall(self.request.part, target, args, {})
        if self.observer.is_in_turn:
            made = self.observer.earlier_calls
            call = in_turn.after_earlier_parts(call, self.parts, made, evaluate)
            self.observer.tee.end_line()
            self.record.forget_all()
        self.observer.top_level.before_our_call(self.feed.update_opened().times, read_at=started)
        self.observer.watching = True
        self.observer.observe(call, lines=[], is_ours=True)

    def collect_replies(self) -> dict[int, Done]:
        """Stop watching, and return the replies that the run has given so far."""
        self.observer.watching = False
        self.observer.tee.end_line()
        seconds = self.feed.stopwatch.seconds()
        replies = self.record.interpreted(seconds)
        if self.record.picks:  # no rule overrides them
            readings = self.record.picks.readings(self.outline["parts"], self.record.known)
            replies = {part: as_done(readings[part], seconds, "script") for part in readings}
        for part, settled in self.progress.settled.items():
            if "error" in settled or not self.ended:
                replies[part] = settled
        return replies

    def replies_despite(self, failed: Done) -> dict[int, Done]:
        """Return the failure for each part, but for one that had a sure answer before it.

        If every part has an answer, the failure may be the last one's, so no printed one is kept.
        A file that went on after a thread's failure keeps them, in doubt.
        """
        replies = {} if self.record.picks else self.collect_replies()
        is_complete = all(part in replies for part in self.outline["parts"])
        # An example need not be one on which the other parts work.
        is_meant_for_all = all(map(self.record.is_meant_for, self.outline["parts"]))
        went_on = self.thread_failures.file_went_on()
        if went_on:
            error = failed["error"]
            self.progress.warnings.append(self.thread_failures.doubt(error))
            if is_meant_for_all:
                self.progress.send_own_failure(self.thread_failures.story(error), part=0)
            return {**dict.fromkeys(self.progress.wanted, failed), **replies}
        if is_complete:
            error = failed["error"]
            warning = f"The run failed afterwards: {exception_line(error)}"
            self.progress.warnings.append(f"{warning}\nMend that; --debug stops where it fails.")
            if is_meant_for_all:
                self.progress.send_own_failure(f"It fails after its answers.\n{error}", part=0)
        kept = dict.fromkeys(self.progress.wanted, failed)
        for part, reply in replies.items():
            if reply.get("warnings") or (is_complete and reply.get("printed")):
                continue
            kept[part] = reply
        return kept

    def refusals(self) -> dict[int, Done]:
        return {part: {"error": self.feed.refusal()} for part in self.progress.wanted}

    def parts_on_offer(self, answered_or_planned: set[int]) -> list[int]:
        """Return the parts that exist. Only a lone file of part functions can show one missing."""
        functions = self.outline["calling"]["functions"]
        if not functions or self.all_parts != self.outline["parts"]:
            return self.all_parts
        defined = {*functions.values(), *answered_or_planned}
        return [part for part in self.all_parts if part in defined]

    def offer(self, parts: list[int]) -> Defined:
        module = self.parts.as_module()
        action = self.request.action
        return {
            "variants": [(part, contract.variant_names(module, part, action)) for part in parts],
            "generates": callable(vars(self.module).get("generate")),
        }


def read_unchanged(outline: Outline) -> bytes:
    """Return the file's source, which must still be what its outline was made from."""
    source = bytes_of(outline["path"])
    if zlib.crc32(source) != outline["checksum"]:
        raise ContractError("The file changed while aoc was at work. Run it again.")
    return source


def enter_surroundings(request: Request, program: Adopted, outline: Outline, source: str) -> Feed:
    """Set up the file's folder, imports, arguments and input, and return the feed of the input."""
    folders = folders_up(outline["path"], request.root)
    Surroundings(folders).enter(outline["folder"])
    job_input = JobInput(request.text, program.inputs, request.part)
    set_variables(program.env, job_input.path)
    feed = Feed(job_input, outline["input"], request.root, folders, source)
    feed.files_from_text = request.conditions.files_from_text
    feed.install()
    sys.argv = [outline["path"]]
    if outline["input"]["from_argv"]:
        sys.argv.append(job_input.path)
    return feed


def listen_to_children(job_input: JobInput) -> Children:
    """Have the processes that the file starts report to the job, and get the job's input."""
    if not job_input.is_another:
        return Children([job_input.path, job_input.own_path])
    opening.pass_on(job_input.own_path, job_input.path)  # a child may be the first to open it
    return Children([job_input.path])
