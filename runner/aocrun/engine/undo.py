"""Puts the workspace's files back, after any job but a plain run on the real input.

The run writes in place, so that a program which it starts sees its files. Its process first saves
each original, in `worker/solution/changes.py`. The runner puts them back however the job has ended,
once no job is running, and starts none until then.

Nothing is deleted: what the job wrote moves to `.aoc/example-files/`. From there it is laid out
again for the later parts on the same text. The files of a stress test stay until the next one.
"""

import contextlib
import os
import re
import time
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from aocrun.common.binaries import contents, is_binary
from aocrun.common.originals import (
    CLOSED,
    COPY,
    DRAFT_ENDING,
    NOTE,
    copy,
    is_file,
    is_folder,
    originals_folder,
    save_original,
    version_of,
)
from aocrun.common.paths import can_be_looked_at, lies_in
from aocrun.core.errors import AocError
from aocrun.core.interrupts import interrupts_held
from aocrun.core.model import Job, Outcome
from aocrun.engine.held_inputs import is_copy_of_input
from aocrun.files.formats import read_record
from aocrun.files.targets import reason_to_refuse
from aocrun.files.text import shown

WRITING_SECONDS = 2.0  # after a killed run opened a file; a later change may be the user's


class Original(NamedTuple):
    entry: Path  # its folder
    relative: str  # its path from the root
    runner: int


class Author(NamedTuple):
    """The code that has written a file."""

    part: int
    variant: str
    source: Path

    @classmethod
    def of(cls, job: Job) -> "Author":
        return cls(job.part or 0, job.variant or "", job.solution.path)


class Undo:
    """Keeps one engine's jobs from leaving anything behind."""

    def __init__(self, note: Callable[[str], None]) -> None:
        self.note = note
        self.roots: set[Path] = set()  # those that have been recovered
        self.ended: list[tuple[Job, set[str]]] = []  # jobs, with the files that each changed
        # By subject, and then by author: each file's path, and where it is kept.
        self.left: dict[tuple[Path, str, str], dict[Author, dict[str, Path]]] = {}
        self.unsure: set[tuple[Path, str, str, Author]] = set()  # those that gave no sure answer
        self.cleared: set[Path] = set()  # the folders of earlier stress tests

    def must_wait(self, job: Job) -> bool:
        """Say whether the job must wait for the running ones to end."""
        return bool(self.ended or job.hidden_files or self.left_for(job))

    def left_for(self, job: Job) -> dict[str, Path]:
        """Return the files that the earlier parts have written on the job's text."""
        by_author = self.left.get(subject_of(job))
        if not job.is_undone or not by_author:
            return {}
        own = Author.of(job)

        def closeness(author: Author) -> tuple[bool, bool, bool, int]:
            is_same_file = author.source == own.source
            return is_same_file, author.variant == own.variant, not author.variant, author.part

        files: dict[str, Path] = {}
        for author in sorted(by_author, key=closeness):
            if 0 < author.part < own.part:
                files |= by_author[author]
        return files

    def made_from_text(self, job: Job) -> tuple[str, ...]:
        """Return those of the files that an earlier part wrote on its way to a sure answer."""
        laid_out = self.left_for(job)
        paths = []
        for author, files in self.left.get(subject_of(job), {}).items():
            if (*subject_of(job), author) not in self.unsure:
                paths += [path for path, kept in files.items() if laid_out.get(path) == kept]
        return tuple(paths)

    def note_outcome(self, job: Job, outcome: Outcome) -> None:
        key = (*subject_of(job), Author.of(job))
        self.unsure.discard(key)
        if job.is_undone and (not outcome.answer or outcome.answer.warnings):
            self.unsure.add(key)

    def without_own_files(self, job: Job, outcome: Outcome) -> Outcome:
        """Return the outcome, with no file of its earlier parts among those that it has found."""
        own = self.left_for(job)
        if not own:
            return outcome
        found = [path for path in outcome.observed.found_files if path not in own]
        return outcome._replace(observed=outcome.observed._replace(found_files=found))

    def begin(self, job: Job) -> list[str]:
        """Arrange the files that the job is to find. Return the paths that this has changed."""
        root = job.solution.root
        if root not in self.roots:
            self.roots.add(root)
            self.recover(job)
        earlier = self.left_for(job)
        hidden = [path for path in job.hidden_files if is_moved_to_hide(path, str(root))]
        paths = [*hidden, *earlier]
        if paths:
            self.ended.append((job, set()))  # so that nothing starts beside it
        for path in paths:
            with contextlib.suppress(OSError):  # the job then finds the file as it is
                save_original(path, str(root), os.getpid())
                if is_file(path):
                    os.remove(path)
                if path in earlier:
                    lay_out(earlier[path], path, root)
        return paths

    def end(self, job: Job, changed: Iterable[str]) -> None:
        """Note that a job has ended, and which files it has told of changing."""
        if not job.is_undone:
            return
        self.left.get(subject_of(job), {}).pop(Author.of(job), None)
        if originals_in(job.solution.root):
            self.ended.append((job, set(changed)))

    def put_all_back(self) -> None:
        """Undo what the ended jobs have changed. No job may be running."""
        if not self.ended:
            return
        with interrupts_held():
            for root in {job.solution.root for job, _ in self.ended}:
                for original in originals_in(root):
                    if original.runner == os.getpid():
                        self.put_back(original, self.author_of(root, original.relative))
            self.ended.clear()

    def author_of(self, root: Path, relative: str) -> Job:
        """Return the job that has changed a file. A Python that a job starts tells of none."""
        jobs = [job for job, changed in self.ended if str(root / relative) in changed]
        jobs = jobs or [job for job, _ in self.ended if job.solution.root == root]
        return jobs[-1]

    def put_back(self, original: Original, job: Job) -> None:
        import shutil

        root = job.solution.root
        path = root / original.relative
        saved = original.entry / COPY
        try:
            if original.entry.name.endswith(DRAFT_ENDING):
                pass
            elif is_same(path, saved):
                status = saved.stat()
                with contextlib.suppress(OSError):  # a large file's stamp has its time
                    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
            elif not os.path.lexists(saved) and is_copy_of_input(path, job.solution.entry):
                pass  # a helper has downloaded it
            else:
                if is_file(str(path)):
                    self.take_away(original, job)
                restore(saved, path)
            shutil.rmtree(original.entry)
        except OSError as error:
            self.note(
                f"A run changed {shown(path)}, which cannot be put back: {error.strerror}. "
                f"What was there is kept in {shown(original.entry)}."
            )

    def take_away(self, original: Original, job: Job) -> None:
        """Move the job's version of a file out of the way. Tell of one that has been edited."""
        root = job.solution.root
        path = root / original.relative
        if job.action == "prompt":
            kept = place_among_replaced(path, root)
            self.note(
                f"{shown(path)} is now as it was before the prompt, so that no run on the real "
                f"input reads it. The prompt's version is in {shown(kept)}."
            )
        elif was_edited(path, original.entry):
            kept = place_among_replaced(path, root)
            self.note(
                f"{shown(path)} was changed after the solution had written it, and is now as it "
                f"was before this run. If that was your edit, it is in {shown(kept)}."
            )
        else:
            keep_changed_text(path, original.entry / COPY, root)
            kept = self.folder_for(job) / original.relative
        move(path, kept)
        by_author = self.left.setdefault(subject_of(job), {})
        by_author.setdefault(Author.of(job), {})[str(path)] = kept

    def folder_for(self, job: Job) -> Path:
        """Return where the job's versions of files are kept."""
        import shutil

        folder = job.solution.root / ".aoc" / "example-files" / job.solution.id
        if job.input_label:
            name = f"part{job.part or 0} {job.variant or ''}".strip()
            return folder / re.sub(r"\W", "-", name) / job.input_label.partition(" (")[0]

        rounds = folder / "stress"
        if rounds not in self.cleared:
            self.cleared.add(rounds)
            shutil.rmtree(rounds, ignore_errors=True)
        key = ascii((job.text, Author.of(job))).encode()
        return rounds / f"{zlib.crc32(key):08x}"

    def recover(self, job: Job) -> None:
        """Put back what a killed command has left, unless the user may have changed it since."""
        root = job.solution.root
        for original in originals_in(root):
            import psutil

            if psutil.pid_exists(original.runner) or not may_be_restored(original, root):
                continue
            if has_changed_since(root / original.relative, original.entry):
                self.set_aside(original, root)
            else:
                self.put_back(original, job._replace(part=None, input_label="killed"))

    def set_aside(self, original: Original, root: Path) -> None:
        import shutil

        path = root / original.relative
        saved = original.entry / COPY
        with contextlib.suppress(OSError):
            if is_file(str(saved)) and not is_same(path, saved):
                kept = place_among_replaced(path, root)
                move(saved, kept)
                self.note(
                    f"aoc was killed while a run wrote {shown(path)}, which has changed "
                    f"since. What it held before is kept in {shown(kept)}."
                )
            shutil.rmtree(original.entry)


def subject_of(job: Job) -> tuple[Path, str, str]:
    """Return what jobs share if one hands files to the other. A revision has a root of its own."""
    return job.solution.root, job.solution.id, job.text


def is_moved_to_hide(path: str, root: str) -> bool:
    """Say whether to hide the file by taking it away. The worker hides any other in its place."""
    # A program that has a database open would go on writing to the file that was taken.
    is_open_database = os.path.exists(path.removesuffix("-wal") + "-shm")
    return lies_in(path, root) and not is_open_database


def originals_in(root: Path) -> list[Original]:
    """List the saved paths, each before the folder that it lies in."""
    folder = Path(originals_folder(str(root)))
    if not os.path.isdir(folder):
        return []
    originals = []
    for entry in folder.iterdir():
        # One that cannot be read is half made, or of a newer aoc.
        with contextlib.suppress(AocError, KeyError, OverflowError, TypeError, ValueError):
            note = read_record(entry / NOTE)
            original = Original(entry, os.fspath(note["path"]), int(note["runner"]))
            if could_be_ours(original, root):
                originals.append(original)
    return sorted(originals, key=lambda original: original.relative, reverse=True)


def could_be_ours(original: Original, root: Path) -> bool:
    """Say whether aoc could have written the note. One that came with a clone may say anything."""
    path = root / original.relative
    if not 0 <= original.runner < 2**31 or not can_be_looked_at(path):
        return False
    place = os.path.normpath(os.path.join(os.path.realpath(path.parent), path.name))
    return Path(place).is_relative_to(os.path.realpath(root))


def may_be_restored(original: Original, root: Path) -> bool:
    """Say whether aoc may write there."""
    path = root / original.relative
    target = Path(os.path.realpath(path.parent), path.name)
    return reason_to_refuse(path, target, for_tokens=False) is None


def is_same(path: Path, saved: Path) -> bool:
    if path.is_symlink() or saved.is_symlink() or not path.is_file() or not saved.is_file():
        return False
    return contents(str(path)) == contents(str(saved))


def place_among_replaced(path: Path, root: Path) -> Path:
    return root / ".aoc" / "replaced" / f"{path.stem}-{time.time_ns()}{path.suffix}"


def keep_changed_text(path: Path, saved: Path, root: Path) -> None:
    """Keep for good what is new in a text file: the user may have saved it while a job had it open.

    A log only grows, so its old lines are left out. The name makes the same text be kept once.
    """
    if not saved.is_file() or path.is_symlink() or is_binary(str(path)):
        return
    new = contents(str(path)).removeprefix(contents(str(saved)))
    folder = root / ".aoc" / "undone"
    folder.mkdir(exist_ok=True)
    (folder / f"{path.stem}-{zlib.crc32(new):08x}{path.suffix}").write_bytes(new)


def was_edited(path: Path, entry: Path) -> bool:
    """Say whether a file that was there before the job has changed since the job closed it."""
    try:
        closed = (entry / CLOSED).read_text("ascii", "replace")
        return (entry / COPY).is_file() and closed not in ("", version_of(str(path)))
    except OSError:
        return False


def has_changed_since(path: Path, entry: Path) -> bool:
    if entry.name.endswith(DRAFT_ENDING) or not path.is_file():
        return False
    return path.stat().st_mtime > entry.stat().st_mtime + WRITING_SECONDS


def restore(saved: Path, path: Path) -> None:
    """Give a path that holds no file what was saved for it, which may be nothing."""
    if is_folder(str(saved)):
        path.mkdir(parents=True, exist_ok=True)
        return
    with contextlib.suppress(OSError):  # it is no folder, or another program has filled it
        path.rmdir()
    if os.path.lexists(saved):
        move(saved, path)


def move(source: Path, target: Path) -> None:
    import shutil

    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)


def lay_out(kept: Path, path: str, root: Path) -> None:
    """Copy a file that an earlier part wrote to its place, with any folders that it needs."""
    for folder in reversed(Path(path).parents):
        if not folder.exists():
            save_original(str(folder), str(root), os.getpid())
            folder.mkdir()
    copy(str(kept), path)
