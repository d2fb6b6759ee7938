"""Watches an adopted file while it runs: the calls of its parts and its prints.

An answer is settled before the file ends if it comes from its part's last call or last print, is
for the input, and raises no doubt. Once all that are wanted are settled, the run ends.
But if a test of a wanted part lies ahead, the file runs on to it, unseen and for a limited time.
"""

from __future__ import annotations

import contextlib
import copy
import functools
import os
import sys
from _thread import get_ident
from collections import Counter
from collections.abc import Hashable, Iterator
from time import perf_counter_ns
from types import FrameType
from typing import Any, Callable

from aocrun.common.failure_words import failures_in
from aocrun.common.names import EXAMPLE, labels_in
from aocrun.common.paths import is_editable
from aocrun.common.programs import Adopted, Check, Outline, Program
from aocrun.common.protocol import Done
from aocrun.worker.adopted import in_turn
from aocrun.worker.adopted.events import Moment, Opened, SeenCall, literals_at, may_be_for_the_input
from aocrun.worker.adopted.interpret import may_be_a_size
from aocrun.worker.adopted.labels import ZERO_LABEL
from aocrun.worker.adopted.lines import split_lines
from aocrun.worker.adopted.own_tests import OwnTests
from aocrun.worker.adopted.parts import FileParts, PartCall, as_list_of_answers
from aocrun.worker.adopted.prints import answers_in
from aocrun.worker.adopted.progress import RunProgress, failure_reply
from aocrun.worker.adopted.readings import Reading, as_done
from aocrun.worker.adopted.record import RunRecord
from aocrun.worker.adopted.tee import Tee
from aocrun.worker.adopted.time_limit import (
    UNASKED_SECONDS,
    UNNOTICED_SECONDS,
    Countdown,
    StopRun,
    given_up_after,
)
from aocrun.worker.adopted.times import TopLevel
from aocrun.worker.adopted.tried_values import TriedValues, is_written_in
from aocrun.worker.adopted.watched_values import decorate_watched, unwatched
from aocrun.worker.adopted.wrapping import WRAPPABLE, Wrapper
from aocrun.worker.solution import opening
from aocrun.worker.solution.thread_failures import SHOWN, doubt_about, story_of

MOST_CALLS = 30  # a function that is called more often is a helper, whatever its name
MOST_FRAMES = 12  # of the stack that are looked at
PRINTING_MODULES = ("pprint", "json")  # they write one value from many places in their code


class Observer:
    """Serves the hooks in a file's code: those of `instrument.py`, and `feed` for our calls."""

    def __init__(
        self, parts: FileParts, record: RunRecord, progress: RunProgress, source: str
    ) -> None:
        self.request = parts.request
        self.outline = parts.outline
        self.feed = record.feed
        self.source = source
        self.other_files = files_of_other_parts(self.request.program, self.outline)
        self.parts = parts
        self.record = record
        self.progress = progress
        self.top_level = TopLevel(self.feed.stopwatch)
        self.tee = Tee(self.hear)
        self.pid = os.getpid()
        self.thread = get_ident()
        self.wrappers: list[Wrapper] = []
        self.watching = False
        self.times_called: Counter[int] = Counter()
        self.own_tests = OwnTests(self.request, self.outline, progress, source)
        self.tried = TriedValues(self.own_tests, self.has_read_the_input)
        self.countdown = Countdown(progress.send)
        self.is_strict = self.request.conditions.strict
        assert isinstance(self.request.program, Adopted)
        self.is_in_turn = self.request.program.in_turn
        self.earlier_calls: dict[int, PartCall] = {}  # by part, with what a next call would get
        self.test_seconds = self.request.program.test_seconds or UNASKED_SECONDS
        self.seconds_to_a_test = self.test_seconds if self.is_strict else UNNOTICED_SECONDS
        self.is_in_mixed_test = False  # in a test whose line does not show it to be one
        self.call_at_the_end: Callable[[], object] | None = None
        self.prompt_data: object = self.request.text
        self.shown_error: Exception | None = None  # the first that the file caught only to show it
        self.raised: dict[int, Exception] = {}  # by part, on the input; the file may catch it

    def start_over(self) -> None:
        """Forget a run of the file that never took the input, before another is made."""
        self.tee.end_line()
        self.record.start_over()
        self.feed.opened = Opened()
        self.feed.stopwatch.reset()
        self.top_level = TopLevel(self.feed.stopwatch)
        self.times_called.clear()
        self.wrappers.clear()
        self.call_at_the_end = None
        self.shown_error = None
        self.raised.clear()
        self.earlier_calls.clear()
        self.own_tests.start_over()
        self.progress.start_over()

    # Calls

    @property
    def watching(self) -> bool:
        """Tell whether calls are observed. Within a part none is, so only the outermost counts."""
        return self._watching

    @watching.setter
    def watching(self, on: bool) -> None:
        self._watching = on
        for wrapper in self.wrappers:
            self.place(wrapper)

    def place(self, wrapper: Wrapper) -> None:
        """Keep a wrapper out of the way of the calls that are not observed."""
        if self.watching and not self.is_a_helper(self.part_named(wrapper.name)):
            wrapper.step_in()
        else:
            wrapper.step_aside()

    def part_named(self, name: str) -> int:
        return self.outline["calling"]["functions"][name]

    def is_a_helper(self, part: int) -> bool:
        return self.times_called[part] > MOST_CALLS

    def watch(self, name: str) -> Callable[[Any], Any]:
        """Return the decorator for the part of this name."""

        def wrap(function: Any) -> Any:
            if not isinstance(function, WRAPPABLE) or self.is_a_helper(self.part_named(name)):
                return function
            wrapper = Wrapper(function, name, self.parts.names, self.hear_call)
            self.wrappers.append(wrapper)
            self.place(wrapper)
            return wrapper.outer

        return wrap

    def hear_call(
        self, wrapper: Wrapper, caller: FrameType, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        """Observe a call that the file makes, unless it is made in a forked child."""
        if self.pid != os.getpid():
            wrapper.step_aside()
            return wrapper.function(*args, **kwargs)
        with self.feed.stopwatch.switched(on=False):
            _, lines = site_and_lines(caller, self.outline["path"])
            call = PartCall(self.part_named(wrapper.name), wrapper.function, args, kwargs)
            is_example = self.is_given_the_input(call) is False or self.is_among_examples(lines)
            self.own_tests.last_tried = None
            self.tried.note_call(call.part)
            value = self.observe(call, lines)
            if lines and (is_example or self.is_out_of_the_inputs_reach()):
                self.own_tests.last_tried = (lines[0], call.part)
            is_helpers_call = lines and caller.f_code.co_filename != self.outline["path"]
            if is_helpers_call and self.tried.may_watch(caller.f_code):
                return self.watched_if_tried(call, value, lines)
            return value

    def is_out_of_the_inputs_reach(self) -> bool:
        is_unread = not (self.has_read_the_input() or self.outline["input"]["reads_nothing"])
        return is_unread or self.own_tests.is_on_example

    def watched_if_tried(self, call: PartCall, value: Any, lines: list[int]) -> Any:
        """Return the value of a helper's call of a part, which is watched if it is an example's."""
        given = self.is_given_the_input(call)
        if given or self.outline["input"]["reads_nothing"] or self.is_a_helper(call.part):
            return value
        texts = [each for each in call.args[:1] if isinstance(each, str)]
        is_written_out = any(is_written_in(self.source, text) for text in texts)
        is_example = given is False or is_written_out or self.is_among_examples(lines)
        if is_example or self.is_out_of_the_inputs_reach():
            return self.tried.watch(value, lines[0], call.part)
        return value

    def lend_to(self, name: str, line: int, decorator: Any) -> Any:
        """Stand for a part's decorator, whose own calls of the part pass by its wrapper."""
        if not self.tried.may_watch(getattr(decorator, "__code__", None)):
            return decorator

        def watch(function: Any, args: tuple[Any, ...], value: Any) -> Any:
            call = PartCall(self.part_named(name), function, args, {})
            return self.watched_if_tried(call, value, [line])

        return functools.partial(decorate_watched, decorator, watch)

    def observe(self, call: PartCall, lines: list[int], *, is_ours: bool = False) -> Any:
        """Make one call of a part, record it, and settle the part if that call gives its answer.

        `lines` are those of the file that lead to the call, the innermost first. It `is_ours` if
        aoc makes it, since the file does not.
        """
        if call.part > max(self.progress.wanted):
            self.stop_if_complete()
        if self.own_tests.runs_on:
            return self.call_in_passing(call)
        self.times_called[call.part] += 1
        if self.is_a_helper(call.part):
            self.record.forget_calls_of(call.part)
            for wrapper in self.wrappers:
                self.place(wrapper)
            with self.feed.stopwatch.switched(on=True):
                return call.function(*call.args, **call.kwargs)

        given = self.is_given_the_input(call)
        is_real = given if given is not None else not self.is_among_examples(lines)
        if is_real:
            call = self.prepare(call, is_ours=is_ours)

        self.tee.end_line()
        first_print = self.record.print_count
        reads_before = self.feed.update_opened().times
        seconds_before = self.top_level.before_a_call(reads_before, self.feed.read_at)
        shown_before = self.shown_error
        value, seconds = self.call_timed(call, is_real=is_real)
        if is_real and value is not None and not shown_before:
            self.doubt_after_shown_error(call.part)
        opened = self.feed.update_opened()
        self.top_level.after_a_call(opened.times, is_real=is_real)

        # A part that opens the input itself is no self-test, wherever it is called.
        opens_the_input = opened.times > reads_before
        line_and_part = [*lines[:1], call.part]
        seen = SeenCall(
            part=call.part,
            value=value,
            moment=Moment(() if opens_the_input else lines, opened, given),
            shown_as_is=is_ours or line_and_part in self.outline["lines"]["shown_calls"],
            prints=range(first_print, self.record.print_count),
            parse_seconds=self.top_level.parse_seconds,
            seconds=seconds_before + seconds,
            is_only_kept=line_and_part in self.outline["lines"]["kept_calls"],
        )
        for kept in self.record.add_call(seen):
            self.top_level.expect_print(kept.part, is_due=is_real and kept.value is not None)

        if value is not None and not seen.shown_as_is:  # the file has yet to make the answer of it
            return value
        is_last_call = line_and_part in self.outline["lines"]["last_calls"]
        if is_last_call and may_be_for_the_input(seen.moment, self.outline):
            self.settle(call.part, self.record.interpreted().get(call.part))
        return value

    def call_in_passing(self, call: PartCall) -> Any:
        """Call a part on the way to a test. A later one that fails or takes long gives None."""
        self.watching = False
        try:
            if call.part <= max(self.progress.wanted):
                return call.function(*call.args, **call.kwargs)
            value = None
            if self.is_strict and not self.own_tests.lacks_later_answer:
                with contextlib.suppress(Exception, StopRun):
                    value = call.function(*call.args, **call.kwargs)
                if self.countdown.is_up:
                    self.countdown.start(self.seconds_to_a_test)
            self.own_tests.lacks_later_answer = value is None
            return value
        finally:
            self.watching = True

    def is_given_the_input(self, call: PartCall) -> bool | None:
        """Return True if a call is given the input, False if an example, and else None."""
        if self.is_in_mixed_test:
            return False
        arguments = call.args[:2]  # the first may be `self`
        signs = [self.feed.input.is_given_as(argument, self.source) for argument in arguments]
        if True in signs:
            return True
        return False if False in signs else None

    def is_among_examples(self, lines: list[int]) -> bool:
        """Tell whether one of these lines works on an example, or one has just been read."""
        if any(line in self.outline["lines"]["examples"] for line in lines):
            return True
        last_read = self.feed.opened.since or ""
        return bool(EXAMPLE.search(os.path.basename(last_read)))

    def prepare(self, call: PartCall, *, is_ours: bool) -> PartCall:
        """Return a call on the input as the job wants it made. The job may end here instead."""
        if self.request.action == "prompt":
            if call.args:
                is_method = self.parts.class_of(call) is not None
                self.prompt_data = call.args[-1] if is_method else call.args[0]
            raise StopRun
        leaves_us_data = self.is_in_turn and call.part < self.request.part
        if leaves_us_data and not in_turn.is_used_up_by_a_call(call.args):
            args = in_turn.for_the_next_call(call, self.outline["path"])
            self.earlier_calls[call.part] = call._replace(args=args)
        borrower = self.outline["calling"]["borrowed"].get(str(self.request.part))
        if borrower and not is_ours and call.part != self.request.part:
            self.lend_arguments(call, borrower)
        self.progress.send({"parsed": True})
        if not self.outline["calling"]["together"]:
            self.progress.send({"calling": call.part, "at_part": call.part})
        call = self.parts.with_variant(call)
        if call.part in self.progress.wanted:
            if self.feed.input.is_another:
                self.progress.hints[call.part] = self.parts.hints_on_sizes(call, self.source)
            call = self.parts.with_params(call)
        return call

    def lend_arguments(self, call: PartCall, name: str) -> None:
        """Call the job's part with another part's arguments, as the file may not call it."""
        owner = self.parts.class_of(call)
        names = vars(owner) if owner else self.parts.names

        def call_and_stop(args: tuple[Any, ...]) -> None:
            function = getattr(names[name], "__func__", names[name])
            self.tee.end_line()
            self.record.clear_for_our_call()
            self.progress.send({"guessed_call": (name, f"what part {call.part} is given")})
            own_call = PartCall(self.request.part, function, args, call.kwargs)
            self.observe(own_call, lines=[], is_ours=True)
            raise StopRun

        is_rivalled = self.request.part in self.outline["calling"]["rivalled"]
        is_due = name in names and (self.request.variant or not is_rivalled)
        earlier = self.earlier_calls.get(call.part)
        if is_due and earlier:
            self.watching = False
            in_turn.call_unobserved(call, self.parts)
            self.watching = True
            call_and_stop(earlier.args)
        elif is_due:
            call_and_stop(call.args)
        elif earlier:
            self.call_at_the_end = functools.partial(call_and_stop, earlier.args)
        elif self.call_at_the_end is None:
            # Further down, the file may define the part or answer it by other code.
            # Until then, the other part may change its arguments.
            with contextlib.suppress(TypeError, RecursionError):  # not all can be copied
                self.call_at_the_end = functools.partial(call_and_stop, copy.deepcopy(call.args))

    def call_timed(self, call: PartCall, *, is_real: bool) -> tuple[Any, float]:
        """Return a call's value and its seconds.

        A part that fails gives None if a later one is wanted, since that may do without it.
        """
        together = self.outline["calling"]["together"]
        comes_earlier = call.part < max(self.progress.wanted)
        is_dispensable = is_real and comes_earlier and not self.request.conditions.debug
        # An example of part 2 need not be one on which part 1 ends.
        has_no_answer = self.record.known.get(call.part) == ""
        may_give_up = is_dispensable and has_no_answer and self.thread == get_ident()

        self.watching = False
        value = None
        start = perf_counter_ns()
        try:
            self.feed.stopwatch.switch(on=True)
            with given_up_after(UNASKED_SECONDS) if may_give_up else contextlib.nullcontext():
                start = perf_counter_ns()
                value = call.function(*call.args, **call.kwargs)
                value = unwatched(value)  # as its decorator may return it
                if together:
                    value = as_list_of_answers(value)
        except Exception as error:
            if is_real and not isinstance(error, NotImplementedError):
                self.raised[call.part] = error
            if together or not is_dispensable:
                raise
            self.note_failed_part(call.part, error, may_give_up=may_give_up)
        finally:
            seconds = (perf_counter_ns() - start) / 1e9
            self.feed.stopwatch.switch(on=False)
            self.tee.end_line()
            self.watching = True
        return value, seconds

    def note_failed_part(self, part: int, error: Exception, *, may_give_up: bool) -> None:
        if not may_give_up:
            self.progress.warnings.append(f"Part {part} failed earlier in this run. Mend it first.")
        elif isinstance(error, TimeoutError):
            self.progress.send({"given_up": part})
        self.progress.settled[part] = failure_reply(error, self.request)

    # Prints

    def hear(self, data: bytes) -> None:
        """Record a print. That takes milliseconds at first, which are not the script's."""
        if is_within_doctest(sys._getframe()):
            return
        self.tried.hear(data)
        self.look_for_verdict(data)
        if self.own_tests.runs_on or self.is_in_mixed_test:
            return
        if self.shown_error and sys.exc_info()[1]:
            return  # an error's message is no answer
        with self.feed.stopwatch.switched(on=False):
            text = data.decode("utf-8", "replace")
            if self.other_files and is_at_top_level_of(self.other_files, sys._getframe()):
                self.record.offer_to_picks(text)  # else it is only ever that file's answer
                return
            site, lines = site_and_lines(sys._getframe(), self.outline["path"])
            if lines and lines[0] in self.outline["lines"]["pass_prints"]:
                return
            self.charge_work_before_print(text, lines)
            moment = Moment(lines, self.feed.update_opened())
            self.record.add_print(text, site, moment)
            for part in self.progress.wanted:
                if self.is_last_print(part, moment):
                    self.settle_by_print(part, text, moment)

    def look_for_verdict(self, data: bytes) -> None:
        """Hear whether a print outside the parts says that a test has failed."""
        is_unseen = self.tee.is_muted and self.own_tests.is_on_example
        if not self.watching or not (self.own_tests.last_tried or is_unseen):
            return
        text = data.decode("utf-8", "replace")
        self.own_tests.note_print(text)
        if is_unseen:
            for line in failures_in(text):
                self.tee.show(line)

    def charge_work_before_print(self, text: str, lines: list[int]) -> None:
        """Add the work that led to a print to the time of the part whose value it shows."""
        if not self.top_level.awaits_print:
            return
        last_prints = self.outline["lines"]["last_prints"]
        named = [part for line, part in last_prints if line in lines[:1]] or labels_in(text)
        printed_elsewhere = [part for _, part in last_prints if part not in named]
        part = self.top_level.part_printed(named, printed_elsewhere)
        if part is not None:
            self.record.lengthen_last_call(part, self.top_level.take())

    def is_last_print(self, part: int, moment: Moment) -> bool:
        """Tell whether a print is the last for a part, and can only be for the input."""
        if not self.watching or not moment.lines or moment.opened.others:
            return False
        if [moment.lines[0], part] not in self.outline["lines"]["last_prints"]:
            return False
        return may_be_for_the_input(moment, self.outline)

    def settle_by_print(self, part: int, text: str, moment: Moment) -> None:
        labelled_parts = labels_in(text)
        if labelled_parts and part not in labelled_parts:  # another print on the same line of code
            return
        seconds = self.feed.stopwatch.seconds()
        known = self.record.known
        literals = literals_at(moment, self.outline)
        lines = [line._replace(literals=literals) for line in split_lines([text])]
        reading = answers_in(lines, [part], known, named=part).get(part)
        if reading is None or not reading.text:
            return
        if not reading.labelled and self.may_be_something_else(reading, part):
            return
        reply = self.record.interpreted(seconds).get(part, {})
        if reading.labelled and reply.get("warnings") and self.record.calls:
            return  # the parts' functions may speak against the label
        if "parse_seconds" not in reply:  # no call gave the part a time of its own
            reply = as_done(reading, seconds, "script")
        self.settle(part, reply)

    def may_be_something_else(self, reading: Reading, part: int) -> bool:
        """Tell whether only the rest of the run can show that a bare value is this part's."""
        known = self.record.known
        if reading.text == known.get(part):
            return False
        if reading.text in known.values():  # the file prints them in another order
            return True
        if part in self.outline["calling"]["functions"].values() and not self.times_called[part]:
            return True
        return may_be_a_size(reading, self.record.events())

    def hear_shown_error(self) -> None:
        """Keep the error that the file is about to show. The run fails with it."""
        error = sys.exc_info()[1]
        if isinstance(error, Exception) and self.shown_error is None:
            self.shown_error = error

    def doubt_after_shown_error(self, part: int) -> None:
        """Lay a shown error to the part that has answered in spite of it, if there is one."""
        error = self.shown_error
        self.shown_error = None
        if error and self.record.is_meant_for(part):
            description = failure_reply(error, self.request)["error"]
            self.progress.failed_tests.append((part, doubt_about(SHOWN, description)))
            self.progress.send_own_failure(story_of(SHOWN, description), part)

    # Settling and stopping

    def settle(self, part: int, reply: Done | None) -> None:
        """Keep a reply that nothing further down can change, and stop if no more are wanted."""
        progress = self.progress
        # Picks are read only at the end, since a line may be counted from there.
        may_settle = part in progress.wanted and not self.record.picks
        if may_settle and reply and not reply.get("warnings") and not self.may_count_from_zero():
            progress.settled.setdefault(part, reply)
        self.own_tests.report_test_ahead()
        progress.send_parts()
        self.stop_if_complete()

    def may_count_from_zero(self) -> bool:
        """Tell whether it labels a part 0. Only the whole run then shows what `Part 1` means."""
        printed = [seen.text for seen in self.record.events().prints]
        return any(map(ZERO_LABEL.search, [*self.outline["lines"]["literals"].values(), *printed]))

    def stop_if_complete(self) -> None:
        """End the run if each wanted part is settled, and the file may go on to a later one.

        If a test of a wanted part lies ahead, the file runs on instead.
        """
        progress = self.progress
        later_parts_follow = max(self.outline["parts"]) > max(progress.wanted)
        if not (later_parts_follow and self.is_in_main_thread() and progress.is_complete()):
            return
        has_a_verdict = self.request.action == "solve" and not self.request.conditions.debug
        if not has_a_verdict or not self.own_tests.awaited(max(progress.wanted)):
            raise StopRun
        if not self.own_tests.runs_on:
            self.own_tests.runs_on = True
            self.tee.is_muted = True
            if not self.is_strict:
                opening.listen(self.stop_before_writing)
            self.countdown.start(self.seconds_to_a_test)

    def stop_before_writing(self, name: str, is_written: bool) -> None:
        """End a run that has only a moment left, since it would leave the file half written."""
        is_hurried = self.countdown.timer is not None and self.is_in_main_thread()
        if is_written and is_hurried and is_editable(os.path.abspath(name)):
            raise StopRun

    def is_in_main_thread(self) -> bool:
        return self.pid == os.getpid() and self.thread == get_ident()

    def has_read_the_input(self) -> bool:
        """Tell whether what the file asserts by now can be about its input."""
        return self.feed.update_opened().times > 0

    def on_trial(self, part: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Make a call that an `if` only compares. Neither its value nor its prints are answers."""
        before = self.is_in_mixed_test
        self.is_in_mixed_test = True
        try:
            return part(*args, **kwargs)
        finally:
            self.is_in_mixed_test = before

    @contextlib.contextmanager
    def self_test(self, number: int) -> Iterator[None]:
        """Turn the failure of one of the file's own tests into a warning."""
        own_tests = self.own_tests
        check = self.outline["lines"]["checks"][number]
        has_its_own_time = self.give_time_to(check)
        self.is_in_mixed_test = check["shares_line"] and check["is_on_example"]
        was_on_example = own_tests.is_on_example
        own_tests.is_on_example = check["is_on_example"]
        try:
            yield
        except SystemExit as stop:
            self.hear_exit_of(check, stop)
            raise
        except Exception as error:
            self.hear_failure_of(check, error)
        else:
            own_tests.note_as_run(check)
        finally:
            self.is_in_mixed_test = False
            own_tests.is_on_example = was_on_example

        if has_its_own_time:
            self.countdown.start(self.seconds_to_a_test)
        if self.watching:
            self.stop_if_complete()

    def give_time_to(self, check: Check) -> bool:
        """Give a test that the file has run on for a time of its own. Tell whether it is one."""
        is_awaited = check in self.own_tests.ahead and check["part"] <= max(self.progress.wanted)
        if not (is_awaited and self.own_tests.runs_on and self.is_in_main_thread()):
            return False
        if check["part"]:
            self.countdown.lift()
        else:  # it may be a later part's, and endless
            self.countdown.start(self.test_seconds)
        return True

    def hear_exit_of(self, check: Check, stop: SystemExit) -> None:
        # On another input, it may have expected the real one's answer.
        if check["is_on_example"] or not self.feed.input.is_another:
            self.own_tests.note_exit(check["line"], stop, check["part"])
        self.own_tests.note_end_of_file()

    def hear_failure_of(self, check: Check, error: Exception) -> None:
        holds_for_any_input = check["is_on_example"] or not self.has_read_the_input()
        if holds_for_any_input or self.record.is_meant_for(check["part"]):
            if self.own_tests.has_skipped:  # which may be the cause, so it stays unchecked
                return
            self.own_tests.note_failed_test(check["line"], error, check["part"])
        self.own_tests.note_as_run(check)


def site_and_lines(frame: FrameType | None, path: str) -> tuple[Hashable, list[int]]:
    """Return a key for the calls that lead to a frame, and their lines in the file at `path`."""
    instructions: list[int] = []
    lines = []
    while frame and len(instructions) < MOST_FRAMES:
        if frame.f_globals.get("__name__") not in PRINTING_MODULES:
            instructions.append(frame.f_lasti)
        if frame.f_code.co_filename == path:
            lines.append(frame.f_lineno)
        frame = frame.f_back
    return (*instructions, *lines), lines


def files_of_other_parts(program: Program, own: Outline) -> set[str]:
    assert isinstance(program, Adopted)
    return {real_path(file["path"]) for file in program.files} - {real_path(own["path"])}


def is_at_top_level_of(paths: set[str], frame: FrameType | None) -> bool:
    """Tell whether the top level of one of the files leads to the frame, as in its import."""
    while frame:
        code = frame.f_code
        if code.co_name == "<module>" and real_path(code.co_filename) in paths:
            return True
        frame = frame.f_back
    return False


@functools.cache  # it is asked at each print
def real_path(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))


def is_within_doctest(frame: FrameType | None) -> bool:
    """Tell whether doctest leads to the frame. Its reports name the parts, and are no answers."""
    if "doctest" not in sys.modules:
        return False
    while frame and frame.f_globals.get("__name__") != "doctest":
        frame = frame.f_back
    return frame is not None
