"""Long work tells the user what it does through a listener, and never prints."""

import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager

from aocrun.core.errors import Cancelled
from aocrun.core.model import Forecast, Job, Result
from aocrun.core.units import format_wait


class Listener:
    """This base class is silent. The display has one that is not."""

    def note(self, message: str) -> None:
        """Tell the user something worth keeping on the screen."""

    def warn(self, message: str) -> None:
        """Give a note that must be seen even where a job's own notes are not."""
        self.note(message)

    def hint(self, message: str) -> None:
        """Tell the user something that is true only for now. An empty message takes it back."""

    def picture(self, letters: str) -> None:
        """Show block letters."""

    def expect(self, forecast: Callable[[], Forecast]) -> None:
        """Results are about to come. The forecast reads files, so it is made only if need be."""

    def progress(self, activity: str) -> None:
        """Say what is going on. Called often."""

    def inside(self, doing: str) -> None:
        """Say where the running part is, beside the next `progress`."""

    def at_part(self, part: int | None) -> None:
        """Say which part the running job is at, before the next `progress`."""

    def wants_debugger(self) -> AbstractContextManager[None] | None:
        """Return what lends the terminal to pdb, if the user wants it on the running line."""
        return None

    def debugger_command(self, prompt: str) -> str | None:
        """Return what the user types at pdb's prompt, or None if nothing more can come."""
        return None

    def reset_terminal(self) -> None:
        """Undo the modes that a job may have left set, having failed on the user's terminal."""

    def cancelled(self) -> bool:
        """Say whether the user no longer wants the work."""
        return False

    def check_cancelled(self) -> None:
        """Raise `Cancelled` if the work is unwanted. Call it wherever stopping is safe."""
        if self.cancelled():
            raise Cancelled

    def started(self, job: Job) -> None:
        """Whatever is printed next comes from this job."""

    def touched(self, files: Mapping[str, str | None]) -> None:
        """Take a traced job's files so far, each with its stamp, or None if it was written."""

    def finished(self, result: Result) -> None:
        """Results come in the order in which they are to be shown."""

    def printed(self, text: str) -> None:
        """Pass on what a solution has just printed."""

    def confirm(self, question: str) -> bool | None:
        """Ask for a yes or a no. None means that nobody is there to ask."""
        return None


SILENT = Listener()


class Relay(Listener):
    """Passes everything on, for a listener that changes only some of it.

    `check_cancelled` is not passed on, so that it asks the relay's own `cancelled`.
    """

    def __init__(self, screen: Listener) -> None:
        self.screen = screen

    def note(self, message: str) -> None:
        self.screen.note(message)

    def warn(self, message: str) -> None:
        self.screen.warn(message)

    def hint(self, message: str) -> None:
        self.screen.hint(message)

    def picture(self, letters: str) -> None:
        self.screen.picture(letters)

    def expect(self, forecast: Callable[[], Forecast]) -> None:
        self.screen.expect(forecast)

    def progress(self, activity: str) -> None:
        self.screen.progress(activity)

    def inside(self, doing: str) -> None:
        self.screen.inside(doing)

    def at_part(self, part: int | None) -> None:
        self.screen.at_part(part)

    def wants_debugger(self) -> AbstractContextManager[None] | None:
        return self.screen.wants_debugger()

    def debugger_command(self, prompt: str) -> str | None:
        return self.screen.debugger_command(prompt)

    def reset_terminal(self) -> None:
        self.screen.reset_terminal()

    def cancelled(self) -> bool:
        return self.screen.cancelled()

    def started(self, job: Job) -> None:
        self.screen.started(job)

    def touched(self, files: Mapping[str, str | None]) -> None:
        self.screen.touched(files)

    def finished(self, result: Result) -> None:
        self.screen.finished(result)

    def printed(self, text: str) -> None:
        self.screen.printed(text)

    def confirm(self, question: str) -> bool | None:
        return self.screen.confirm(question)


class Relabelled(Listener):
    """Shows the larger work in place of its jobs, which pass too quickly to read."""

    def __init__(self, screen: Listener, activity: str) -> None:
        self.screen = screen
        self.activity = activity

    def warn(self, message: str) -> None:
        self.screen.warn(message)

    def progress(self, activity: str) -> None:
        self.screen.progress(self.activity)

    def cancelled(self) -> bool:
        return self.screen.cancelled()


def count_down(until: float, event: str, listener: Listener) -> None:
    """Wait until that time, and show how long is left."""
    if until > time.time():
        listener.note(f"Waiting {format_wait(until - time.time())} for {event}.")
    while (left := until - time.time()) > 0:
        listener.check_cancelled()
        listener.progress(f"{format_wait(left)} until {event}")
        time.sleep(min(left, 0.1))
