"""Offers the job's text in each way that an adopted file may read it, and sees what it reads.

The rules for a file that it opens, in order:
1. Code is left alone. So is a file that is written, unless a run on another text would
   overwrite a real input.
2. A missing file is looked for from the folders above the code too. So is the input, where the
   code first asks whether it exists.
3. The puzzle's own input, or a copy of it, gives the job's text.
4. So does the one data file that the code names, or a missing one that it opens before any input.
   Neither may be an example, or another part's or day's input. The missing one may not be
   a wrong name in the folder where the user keeps the input.
5. A cache that an earlier run or part made from the same input stands for that input.
6. Any other data file of the user's is opened as it is, and noted unless it is named for a token,
   or is output that this run has made from the input.

In a copy of someone else's solution, every data file that was left behind gives the job's text too.
"""

from __future__ import annotations

import io
import json
import os
import re
import sys
from collections.abc import Sequence
from types import FrameType
from typing import Any, Callable

from aocrun.common.names import DATA_FILE, EXAMPLE, NAMED_FOR_A_TOKEN, NO_INPUT
from aocrun.common.other_days import names_another_day
from aocrun.common.paths import is_editable, lies_in, users_path
from aocrun.common.programs import NOT_IN_ITS_CODE, InputUse
from aocrun.common.stamps import stamp_with_input
from aocrun.worker.adopted.events import Opened
from aocrun.worker.adopted.inputs import NEVER_READ, JobInput, bytes_of, ends_like_an_example
from aocrun.worker.adopted.surroundings import follow_looks_at
from aocrun.worker.solution import guard, opening
from aocrun.worker.solution.stopwatch import Stopwatch

CODE_ENDINGS = (".py", ".pyc", ".pyi", ".so", ".pyd", ".toml", ".cfg", ".ini")
STANDARD_INPUT = ("/dev/stdin", "/dev/fd/0")
DATA_ENDINGS = (".txt", ".in", ".input", ".dat", ".data")
BARE_DAY = r"(?:d|day|p|puzzle)?[_-]?([0-9]{1,2})"
WHERE_TO_LOOK = "Look for a test that stops it, or for an example that was left in its code."
ONLY_TESTED = (
    "It read the input, but gave values only in its own tests or for an example, so none is used.\n"
    + WHERE_TO_LOOK
)
HIDDEN_OR_METADATA = r"(^|/)\.|\.(dist|egg)-info"


class Feed:
    """Routes what the file opens, and keeps track of what it has read."""

    def __init__(
        self, job_input: JobInput, use: InputUse, root: str, folders: list[str], source: str
    ) -> None:
        self.input = job_input
        self.root = root
        self.folders = folders  # from the code's own up to the root
        self.alias = InputAlias(job_input, use)
        self.takes_any_file = use["takes_any_file"]
        self.stopwatch = Stopwatch()  # of the file's run
        self.stdin = os.open(job_input.path, os.O_RDONLY)
        self.opened = Opened()
        self.read_at = 0.0  # on the stopwatch, when the input was opened last
        self.warnings: list[str] = []
        self.possible_input: str | None = None  # a file that a message names as such
        self.hidden_files: set[str] = set()  # that it has read, by their paths from the root
        self.written: set[str] = set()  # the paths that it has opened for writing
        self.files_from_text: Sequence[str] = ()  # that the earlier parts have just made of it
        self.date = use["date"]
        self.other_days_input: str | None = None  # the first that it has read
        code = f"{source}\n{use['imported_data']}"
        self.lacks_input = use["reads_nothing"] and not is_written_in(code, job_input.text)
        if self.lacks_input:
            self.warnings = [NOT_IN_ITS_CODE]
        self.overwritten_at = use["overwritten_at"]
        if self.overwritten_at and is_written_in(code, job_input.text):  # so nothing is lost
            self.overwritten_at = None

    def install(self) -> None:
        """Put the input on standard input, and begin to route what is opened."""
        os.dup2(self.stdin, 0)
        sys.stdin = open(os.dup(self.stdin), encoding="utf-8")  # noqa: SIM115
        opening.listen(self.route_untimed)
        if self.input.is_another:
            os.rename = SparingMove(os.rename, self.place_to_write)
            os.replace = SparingMove(os.replace, self.place_to_write)
        if self.takes_any_file:
            self.show_left_behind_files()
        else:
            follow_looks_at(self.input.own_path, self.folders)

    def show_left_behind_files(self) -> None:
        """Make the author's input seem to exist, since helpers look before they open it."""
        plain_stat = os.stat

        def stat(path: Any, **options: Any) -> os.stat_result:
            name = os.fspath(path) if isinstance(path, os.PathLike) else path
            is_data = isinstance(name, str) and name.endswith(DATA_ENDINGS)
            if is_data and self.was_left_behind(os.path.abspath(name)):
                return plain_stat(self.input.path)
            return plain_stat(path, **options)

        os.stat = stat

    @property
    def text(self) -> str:
        """Give the input to a call that adoption has planned, which counts as reading it."""
        self.note_read()
        return self.input.text

    @property
    def path(self) -> str:
        """Give the input's path to a planned call that opens it."""
        return self.input.path

    @property
    def as_path(self) -> InputPath:
        """Give the input's path to a planned call that passes it on to a part."""
        return InputPath(self.input.path)

    def route_untimed(self, name: str, writes: bool) -> str:
        with self.stopwatch.switched(on=False):
            return self.route(name, writes)

    def route(self, name: str, writes: bool) -> str:
        """Return the file to open in place of `name`, and note that it is read."""
        if writes:
            self.written.add(os.path.abspath(name))
            return self.place_to_write(name)
        if name.endswith(CODE_ENDINGS):
            return name
        if name in STANDARD_INPUT:  # Linux opens it anew, so its position would show no reading
            name = self.input.path
        self.update_opened()
        if self.takes_any_file and self.was_left_behind(os.path.abspath(name)):
            self.note_read()
            return self.input.path
        if not os.path.exists(name):
            self.move_to_folder_with(name)
        if self.is_the_input(os.path.abspath(name)):
            return self.route_own_input(name)
        return self.route_other_file(name)

    def is_the_input(self, path: str) -> bool:
        """Tell whether the file is the puzzle's own input, a copy of it, or the job's."""
        if path in (self.input.own_path, self.input.path):
            return True
        # A copy may have any name, and lie in a hidden folder or outside the workspace.
        may_be_data = is_editable(path) or DATA_FILE.fullmatch(os.path.basename(path))
        return bool(may_be_data) and os.path.isfile(path) and self.input.is_own_copied_to(path)

    def route_own_input(self, name: str) -> str:
        """Apply rule 3."""
        self.note_read()
        if self.alias.warning:
            self.warnings = [self.alias.warning]
        return self.input.path if self.input.is_another or self.input.has_bom else name

    def route_other_file(self, name: str) -> str:
        """Apply rules 4 to 6."""
        path = os.path.abspath(name)
        shown = users_path(path, self.root)
        exists = os.path.isfile(path)

        if self.is_another_days_input(shown or name):
            if exists and not self.other_days_input and not is_importing():
                self.other_days_input = shown or name
        elif self.alias.accept(name, exists=exists, input_was_read=self.opened.times > 0):
            self.note_substitution(name, shown, exists=exists)
            return self.input.path

        if exists:
            self.note_existing_file(path, shown)
        return name

    def note_existing_file(self, path: str, shown: str | None) -> None:
        """Note what a file may hold that is opened as it is, and not replaced by the input."""
        if not shown:
            if is_hidden_data(path, self.root):
                self.hidden_files.add(os.path.relpath(path, self.root).replace(os.sep, "/"))
        elif self.is_made_from_the_input(path):
            self.note_read()
            self.possible_input = shown  # so that git ignores it
        elif may_hold_puzzle_data(shown) and not self.is_own_output(path):
            self.note_other_file(path, shown)

    def note_substitution(self, name: str, shown: str | None, *, exists: bool) -> None:
        """Note that the file gets its input in place of `name`, and warn if that exists."""
        self.note_read()
        if exists:
            self.possible_input = shown
        if self.alias.is_shared:
            return
        self.alias.warning = (
            f"It opens {shown or name}, and was given its input in that one's place. "
            "If that is its real input, set `input` for this puzzle in aoc.toml."
        )
        if exists:
            self.warnings = [self.alias.warning]

    def is_own_output(self, path: str) -> bool:
        """Tell whether this run has read the input and written that file, which is no example."""
        if not self.opened.times or self.opened.others or EXAMPLE.search(os.path.basename(path)):
            return False
        return path in self.written

    def is_made_from_the_input(self, path: str) -> bool:
        """Tell whether a file is as a run on this input left it. See `runs/leftovers.py`."""
        if self.opened.times or EXAMPLE.search(os.path.basename(path)):
            return False
        if path in self.files_from_text:
            return True
        try:
            record = json.loads(bytes_of(os.path.join(self.root, ".aoc", "leftovers.json")))
            return bool(record["made_from_input"][path] == stamp_with_input(path, self.input.text))
        except (OSError, ValueError, LookupError, TypeError):
            return False

    def is_another_days_input(self, path: str) -> bool:
        """Tell whether a path is named like an input, and for another day."""
        path = path.replace("\\", "/")
        if not self.date or not DATA_FILE.fullmatch(path) or ends_like_an_example(path):
            return False
        if NO_INPUT.search(os.path.basename(path)):
            return False
        year, day = self.date
        own = users_path(self.input.own_path, self.root) or self.input.own_path
        if names_another_day(own, own, year, day):
            return False  # so the numbers in this repo's paths say nothing
        return names_another_day(path, own, year, day)

    def was_left_behind(self, path: str) -> bool:
        """Tell whether a path that a copied solution opens stands for its author's input."""
        file_name = os.path.basename(path)
        if file_name.startswith(".") or NO_INPUT.search(file_name):
            return False
        if lies_in(path, self.root):
            return not os.path.lexists(path) or os.lstat(path).st_size == 0
        return is_editable(path) and bool(DATA_FILE.fullmatch(path.replace("\\", "/")))

    def place_to_write(self, name: str) -> str:
        """Return the file to write in place of `name`, so that no real input is overwritten."""
        if not self.input.is_another:
            return name
        path = os.path.realpath(name)
        if path in map(os.path.realpath, self.input.siblings):
            return os.devnull
        if path == os.path.realpath(self.input.own_path):
            return self.input.path
        if os.path.isfile(path) and self.input.is_own_copied_to(path):
            return self.input.path
        return name

    def move_to_folder_with(self, name: str) -> None:
        """Change folder, since a path made at run time shows only now where it starts from."""
        for folder in self.folders:
            if os.path.isfile(os.path.join(folder, name)):
                os.chdir(folder)
                return

    def note_read(self) -> None:
        """Note that the file has taken the job's input."""
        if not self.opened.times:
            self.warnings = []  # it does read an input, after all
            self.lacks_input = False
        times = self.opened.times + 1
        self.opened = self.opened._replace(times=times, since=None, rival=None, is_elsewhere=False)
        self.read_at = self.stopwatch.seconds()

    def note_other_file(self, path: str, shown: str) -> None:
        is_sibling = path in self.input.siblings
        self.opened = self.opened._replace(since=shown)
        is_elsewhere = is_sibling or bool(EXAMPLE.search(shown))
        if is_elsewhere or self.is_another_days_input(shown) or self.input.has_rival_in(path):
            self.opened = self.opened._replace(rival=shown, is_elsewhere=is_elsewhere)
        if is_sibling:
            self.opened = self.opened._replace(sibling=True)
        elif shown not in self.opened.others:
            self.opened = self.opened._replace(others=(*self.opened.others, shown))

    def update_opened(self) -> Opened:
        """Return what was read, after a look at standard input and the client libraries."""
        if self.opened.times:
            return self.opened
        if os.lseek(self.stdin, 0, os.SEEK_CUR) or guard.text_was_taken():
            self.note_read()
            self.read_at = 0.0  # such a reading shows only afterwards
        return self.opened

    def refusal(self) -> str:
        """Return the error for an answer that came from something else than the job's input."""
        if self.other_days_input and not self.opened.times:
            if self.other_days_input in self.opened.others:  # so it lies in the workspace
                self.possible_input = self.other_days_input
            own = users_path(self.input.own_path, self.root) or self.input.own_path
            return (
                f"It read {self.other_days_input}, which is named for another day, so its answer "
                f"is not used.\nMend that path in its code: this day's input is {own}."
            )
        others = list(self.opened.others)
        if len(self.hidden_files) == 1:
            others += self.hidden_files
        if not self.opened.since and not others:
            if self.opened.times:
                return ONLY_TESTED
            return f"{NEVER_READ}\n{WHERE_TO_LOOK}"
        other = self.opened.since or others[0]
        cause = f"It read {other}, not the input of this run, so its answer is not used."
        if EXAMPLE.search(os.path.basename(other)):
            return cause
        self.possible_input = other
        return (
            f"{cause}\nIf that is its real input, set `input` for this puzzle in aoc.toml. "
            "If it is a cache, delete it. If it is another day's input, mend that path in its code."
        )


class SparingMove:
    """Stands for `os.rename` or `os.replace`, and writes where `place_to_write` says."""

    def __init__(self, move: Callable[..., None], place_to_write: Callable[[str], str]) -> None:
        self.__wrapped__ = move
        self.__name__ = move.__name__
        self.place_to_write = place_to_write

    def __call__(self, src: Any, dst: Any, **folders: Any) -> None:
        name = os.fsdecode(dst)
        place = self.place_to_write(name)
        if place == name:
            self.__wrapped__(src, dst, **folders)
            return
        with io.FileIO(place, "w") as file:  # a move cannot cross to another disk
            file.write(bytes_of(os.fsdecode(src)))
        os.unlink(src)

    def __reduce__(self) -> tuple[Any, ...]:
        return opening.pickled_as(self.__wrapped__)


class InputAlias:
    """Knows another name by which the code asks for its input.

    The input has moved since the code was written, or the code names another machine's, or one
    file serves all days in turn.
    """

    def __init__(self, job_input: JobInput, use: InputUse) -> None:
        self.input = job_input
        self.name = use["only_file"]
        self.date = use["date"]
        self.is_shared = use["is_shared"]
        self.may_have_moved = not use["is_named"]  # else a missing file is an optional one
        self.is_named_by_aoc = use["is_named_by_aoc"]
        self.warning: str | None = None  # once the alias has been opened

    def accept(self, name: str, *, exists: bool, input_was_read: bool) -> bool:
        """Tell whether a name stands for the input. A likely missing file becomes the alias."""
        if os.path.abspath(name) in self.input.siblings:
            return False
        name = name.replace("\\", "/")
        folder_and_file = "/".join(name.split("/")[-2:])
        if EXAMPLE.search(folder_and_file):
            return False
        if exists:
            return bool(self.name and name.endswith(self.name))
        if self.is_mistyped(name):
            return False
        if not input_was_read and self.is_likely(name):
            self.name = name
        return name == self.name

    def is_mistyped(self, missing_name: str) -> bool:
        """Tell whether the path leads to the input's own folder, and names another file."""
        if self.is_shared or self.is_named_by_aoc or not os.path.isfile(self.input.own_path):
            return False
        folder, name = os.path.split(os.path.abspath(missing_name))
        own_folder, own_name = os.path.split(self.input.own_path)
        return folder == own_folder and name.lower() != own_name.lower()  # some systems ignore case

    def is_likely(self, missing_name: str) -> bool:
        if not self.input.text:
            return False
        is_data = DATA_FILE.fullmatch(missing_name) or self.is_named_for_the_day(missing_name)
        if not is_data or NO_INPUT.search(missing_name[-30:]):
            return False
        has_inputs_name = os.path.basename(missing_name) == os.path.basename(self.input.own_path)
        return has_inputs_name or self.may_have_moved

    def is_named_for_the_day(self, path: str) -> bool:
        """Tell whether a file's name, with no ending, says just which day this is."""
        match = re.fullmatch(BARE_DAY, os.path.basename(path), re.IGNORECASE)
        if not match or not self.date:
            return False
        year, day = self.date
        return int(match[1]) == day and not names_another_day(path, self.input.own_path, year, day)


class InputPath(str):
    """Serves a part that takes a string, and one that takes a Path."""

    def __getattr__(self, name: str) -> Any:
        import pathlib

        return getattr(pathlib.Path(str(self)), name)


def is_importing() -> bool:
    """Tell whether a module is being imported. An earlier day's may then solve its own puzzle."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename != "<frozen importlib._bootstrap>":
        frame = frame.f_back
    return frame is not None


def may_hold_puzzle_data(shown: str) -> bool:
    """Tell by its path from the root whether an answer could be for this file."""
    if re.search(HIDDEN_OR_METADATA, shown):
        return False
    name = os.path.basename(shown)
    return bool(EXAMPLE.search(shown)) or not NAMED_FOR_A_TOKEN.search(name)


def is_hidden_data(path: str, root: str) -> bool:
    """Tell whether a file in a hidden folder of the workspace, like .cache, may be an input."""
    if not lies_in(path, root) or not is_editable(path):
        return False
    folder, *_, name = os.path.relpath(path, root).split(os.sep)
    return folder not in (".aoc", ".git") and may_hold_puzzle_data(name)


def is_written_in(source: str, text: str) -> bool:
    """Tell whether the first words of an input all stand in the code."""
    words = re.findall(r"\w+", text[:2000])[:-1]  # the last may have been cut
    if not words:
        return text.strip() in source
    return all(word in source for word in words)
