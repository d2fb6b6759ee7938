"""Loads a file for its tests, and gives each a verdict, whichever library runs it."""

from __future__ import annotations

import os
import re
import traceback
from collections.abc import Mapping
from types import ModuleType
from unittest import SkipTest

from aocrun.common.file_tests import NamedTests, Tested, Verdict
from aocrun.common.names import DATA_FILE, EXAMPLE, NO_INPUT
from aocrun.common.paths import is_editable
from aocrun.common.protocol import Request, Send
from aocrun.worker.adopted.feed import may_hold_puzzle_data
from aocrun.worker.adopted.inputs import bytes_of, decode_as_saved
from aocrun.worker.adopted.progress import failure_reply
from aocrun.worker.adopted.time_limit import UNASKED_SECONDS, Countdown
from aocrun.worker.solution import guard, loader, opening

ON_REAL_INPUT = "It is on the real input."
ABSENT = "It is on the real input, which is absent."


class Referee:
    """Tells the runner of each test, and keeps the real input from those not to have it."""

    def __init__(self, tests: NamedTests, request: Request, send: Send) -> None:
        self.tests = tests
        self.request = request
        self.send = send
        self.verdicts: dict[str, Tested] = {}
        self.countdown = Countdown(send)
        self.is_loading = False
        self.is_testing = False
        self.has_loaded_input = False
        self.has_opened_input = False  # in a test
        self.written: set[str] = set()
        self.refusal: str | None = None  # why the test in hand did not get the real input
        opening.listen(self.hear_opening)

    def note(self, name: str, verdict: Verdict, story: str = "") -> None:
        self.verdicts[name] = Tested(name, verdict, story)

    def report(self) -> None:
        self.send({"tests": list(self.verdicts.values())})

    def load(self) -> ModuleType | None:
        """Import the file, or else note why its tests cannot be run."""
        module = loader.new_module(self.tests["path"], self.request.root)
        self.is_loading = True
        try:
            loader.run_module(module)
        except BaseException as error:
            self.note("tests", "unrun", f"Importing the file stops at {type(error).__name__}.")
            return None
        finally:
            self.is_loading = False
            self.countdown.lift()
        return module

    def hear_opening(self, name: str, is_written: bool) -> None:
        path = os.path.abspath(name)
        if is_written:
            self.written.add(path)
        if not (self.is_loading or self.is_testing) or not self.is_the_input(path):
            return
        if self.is_loading:
            if not self.has_loaded_input and not self.tests["with_real"]:
                self.countdown.start(UNASKED_SECONDS)  # a script may go on to solve it
            self.has_loaded_input = True
        elif not self.tests["with_real"]:
            self.refusal = ON_REAL_INPUT
            raise SkipTest(ON_REAL_INPUT)
        elif not bytes_of(path).strip():
            self.refusal = ABSENT
            raise SkipTest(ABSENT)
        else:
            self.has_opened_input = True

    def is_the_input(self, path: str) -> bool:
        """Take any data file of the user's but an example for the input, even an absent one."""
        if path in self.written:
            return False
        if path in self.tests["inputs"]:
            return True
        folder, file = os.path.split(path)
        short = f"{os.path.basename(folder)}/{file}"
        if EXAMPLE.search(short if folder != self.request.root else file) or NO_INPUT.search(file):
            return False
        return bool(DATA_FILE.fullmatch(path)) and is_editable(path) and may_hold_puzzle_data(short)

    def is_wanted(self, function: object, values: Mapping[str, object]) -> bool:
        """Tell whether a test is to run with these parameters."""
        if full_name(function) in self.tests["left_out"]:
            return False
        part = values.get("part")
        if isinstance(part, int) and part > self.tests["up_to_part"]:
            return False
        names = {value.__name__ for value in values.values() if hasattr(value, "__name__")}
        return not self.is_of_a_later_part(names)

    def is_of_a_later_part(self, names: set[str]) -> bool:
        is_later = bool(names.intersection(self.tests["later_names"]))
        return is_later and not names.intersection(self.tests["wanted_parts"])

    def begin(self) -> None:
        self.is_testing = True
        self.has_opened_input = False
        self.refusal = None

    def uses_loaded_input(self, function: object) -> bool:
        is_loaded = self.has_loaded_input or guard.text_was_taken()
        return is_loaded and full_name(function) in self.tests["on_variables"]

    def is_judged_elsewhere(self, function: object) -> bool:
        is_real = self.has_opened_input or self.uses_loaded_input(function)
        return not is_real and full_name(function) in self.tests["started"]

    def refusal_for(self, function: object) -> str | None:
        """Return why a test does not count, if it rests on an input that is already loaded."""
        if not self.uses_loaded_input(function):
            return None
        if not self.tests["with_real"]:
            return ON_REAL_INPUT
        return None if self.has_loaded_input or self.request.text else ABSENT

    def judge(
        self, name: str, function: object, error: BaseException | None, skip: str | None = None
    ) -> None:
        """Give the verdict on a test that has ended, by its error or its reason for a skip."""
        self.is_testing = False
        refusal = self.refusal or self.refusal_for(function)
        if skip and skip.endswith((ON_REAL_INPUT, ABSENT)):  # from a fixture that several share
            refusal = ABSENT if self.tests["with_real"] else ON_REAL_INPUT
        if refusal:
            self.note(name, "real", refusal)
        elif skip is not None:
            self.note(name, "skipped", skip)
        elif error is None:
            self.note(name, "passed")
        elif self.is_judged_elsewhere(function):
            self.note(name, "skipped", "The main block starts it, and that run decides.")
        elif self.is_of_a_later_part(self.names_behind(error)):
            self.note(name, "skipped", "It is of a later part.")
        else:
            details = failure_reply(error, self.request)["error"]
            self.note(
                name, "failed", f"Its own test {name} failed. Mend the code or the test.\n{details}"
            )
        self.report()

    def names_behind(self, error: BaseException) -> set[str]:
        """Return the words on the file's lines that led to a failure."""
        path = self.tests["path"]
        lines = decode_as_saved(bytes_of(path)).split("\n")
        names = set()
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename == path and line:
                names.add(frame.f_code.co_name)
                names.update(re.findall(r"\w+", "".join(lines[line - 1 : line])))
        return names


def full_name(function: object) -> str:
    return getattr(function, "__qualname__", "")
