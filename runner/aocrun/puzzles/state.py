"""How far the user is with one puzzle: its input, its history, its open part and its stars."""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from aocrun.common.names import numbered_file
from aocrun.core.errors import AocError
from aocrun.core.history import Guess, History
from aocrun.core.model import PARTS, Entry, Input
from aocrun.core.units import some
from aocrun.files.text import fingerprint
from aocrun.puzzles.standing import Standing
from aocrun.sites import SITES
from aocrun.sites.interface import Page, Token
from aocrun.workspace.discovery import takes_no_input
from aocrun.workspace.inputs import (
    empty_submodule,
    place_to_save,
    read_real_input,
    text_if_input,
    untrack_first,
)
from aocrun.workspace.ledger import Key, Ledger
from aocrun.workspace.parts import with_known_parts
from aocrun.workspace.users import find_token, how_to_log_in, user_folder

INPUT_ELSEWHERE = "If you keep it elsewhere, in the repo or beside it, `aoc init` asks where."


class PuzzleState:
    """Tells what the files say of one puzzle and one user. Only an `Account` asks the site."""

    def __init__(self, ledger: Ledger, entry: Entry, user: str | None = None) -> None:
        self.ledger = ledger
        self.workspace = ledger.workspace
        self.entry = entry
        self.user = user  # None is the workspace's owner
        self.puzzle = with_known_parts(entry.puzzle, ledger)
        self.site = SITES.get(entry.puzzle.site or "")
        self.site_keys: dict[int, Key] = {}  # of the inputs that the site gave, once known
        self.texts: dict[Path, str] = {}  # the input files that have been read

    def token(self) -> Token | None:
        return find_token(self.workspace, self.site, self.user) if self.site else None

    @cached_property
    def shared_path(self) -> Path:
        """The place of the input for the parts that have none of their own."""
        if self.user is None:
            return self.entry.input_path
        return user_folder(self.workspace, self.user) / f"{self.puzzle.id}.txt"

    @cached_property
    def part_paths(self) -> Mapping[int, Path]:
        """The places of the parts that have an input of their own, or are due one.

        The first rule that applies decides:

        1. aoc.toml places the owner's inputs part by part.
        2. Where a layout names the one input of all parts, no other file is read as a part's.
        3. Without a site or a shared file, a file for part 1 means a file for every part.
        4. Where one input serves all parts, only a numbered file that exists replaces it.
        5. Where the site has one for each part, a shared file on its own still serves them all,
           unless the records show that it is part 1's alone.
        6. Else each part has its own, and a file without a number can only be part 1's.
        """
        if self.entry.part_inputs and self.user is None:
            return self.entry.part_inputs
        per_part = self.puzzle.inputs == "per_part"
        is_named_by_layout = self.shared_path.stem != self.puzzle.id
        if is_named_by_layout and not per_part:
            return {}

        present = [part for part in PARTS if self.has_numbered_file(part)]
        if 1 in present and not self.site and not os.path.lexists(self.shared_path):
            return self.numbered_paths(PARTS)
        if not per_part:
            return self.numbered_paths(present)
        has_shared_file = os.path.lexists(self.shared_path)
        if has_shared_file and not present and not self.is_shared_file_first_parts():
            return {}
        if has_shared_file and 1 not in present:
            return self.numbered_paths(self.puzzle.parts[1:])
        return self.numbered_paths(self.puzzle.parts)

    def is_shared_file_first_parts(self) -> bool:
        """Say whether its text has only part 1's answer, while another text has a later part's."""
        text = text_if_input(self.shared_path)
        if text is None:
            return False
        records = self.ledger.by_puzzle.get(self.puzzle.id, {})
        own = {key: set(parts) for key, parts in records.items() if key.user in (None, self.user)}
        on_text = [parts for key, parts in own.items() if key.input == fingerprint(text)]
        has_later_part = any(1 not in parts for parts in own.values() if parts)
        return {1} in on_text and has_later_part

    def has_numbered_file(self, part: int) -> bool:
        """Say whether ID.partN.txt exists, and is not the input of a solution named ID.partN."""
        if not os.path.lexists(numbered_file(self.shared_path, part)):
            return False
        return not self.entry.path.with_name(f"{self.puzzle.id}.part{part}.py").exists()

    def numbered_paths(self, parts: Iterable[int]) -> dict[int, Path]:
        return {part: Path(numbered_file(self.shared_path, part)) for part in parts}

    def input_path(self, part: int) -> Path:
        return self.part_paths.get(part, self.shared_path)

    def note_shared_input_is_first_parts(self) -> None:
        """Give each later part a file of its own from here on."""
        self.part_paths = self.numbered_paths(self.puzzle.parts[1:])

    def note_site_key(self, part: int, key: Key) -> None:
        """From here on, the part's history is that input's, since verdicts are about it."""
        parts = self.puzzle.starred_parts if self.puzzle.inputs == "shared" else [part]
        self.site_keys |= dict.fromkeys(parts, key)

    @property
    def may_need_no_input(self) -> bool:
        return not (self.site or self.user or self.entry.adopted)

    @cached_property
    def needs_no_input(self) -> bool:
        if self.entry.holds_input:  # with a token, the site's input is fetched and compared
            return not (self.user or self.may_have_token())
        return self.may_need_no_input and takes_no_input(self.entry.path)

    def input(self, part: int, *, borrow: bool = True) -> str | None:
        """Return the real input, from its file or else, if `borrow`, from another client's cache.

        It is None if there is none yet, and empty if the solution needs none.
        """
        path = self.input_path(part)
        if path not in self.texts and os.path.lexists(path):
            self.texts[path] = read_real_input(self.workspace, path)
        if path in self.texts:
            return self.texts[path]
        if borrow and self.site and self.site.cache.has_inputs:
            return self.site.cache.input(self.puzzle, self.token(), self.user)
        return "" if self.needs_no_input else None

    def real(self, part: int, text: str) -> Input:
        """Wrap the text as this user's real input for the part."""
        return Input("real", text, user=self.user, part=part if part in self.part_paths else None)

    def key(self, text: str) -> Key:
        """Return what the ledger files this input's answers under."""
        return Key(self.puzzle.id, fingerprint(text), self.user)

    def guesses_on(self, text: str, key: Key | None = None) -> list[Guess]:
        """Return the guesses for this input, or for the one that `key` names instead."""
        guesses: list[Guess] = []
        is_about_the_text = key is None or key == self.key(text)
        if self.site and is_about_the_text:
            guesses += self.site.cache.guesses(self.puzzle, text)
        if self.ledger.knows(self.puzzle.id):
            guesses += self.ledger.guesses(key or self.key(text))
        return guesses

    def history(self, part: int) -> History:
        """Return what is known of the part's answer on the real input."""
        text = self.input(part)
        if text is None:
            return History()
        return History.of(self.guesses_on(text, self.site_keys.get(part)), part)

    def accepted_on(self, text: str) -> dict[int, str]:
        """Return the answers that the site has accepted for this input, by part."""
        if not self.site or not self.ledger.record_path(self.puzzle.id).exists():
            return {}
        return self.ledger.accepted(self.key(text))

    def dropped_answer(self, part: int) -> str | None:
        """Return the answer that the site has accepted, if answers.toml has none."""
        text = self.input(part)
        if text is None or self.is_solved(part):
            return None
        return self.accepted_on(text).get(part)

    def standing(self, page: Page | None = None, read_at: float = 0.0) -> Standing:
        """Return the stars and the guesses as they are now, with the page if it was read."""
        histories = {part: self.history(part) for part in self.puzzle.starred_parts}
        return Standing(self.puzzle, histories, page, read_at)

    def is_solved(self, part: int) -> bool:
        return self.history(part).correct is not None

    def open_part(self) -> int | None:
        """Return the first part without a star, or None if all have one."""
        for part in self.puzzle.starred_parts:
            if not self.is_solved(part):
                return part
        return None

    def stars(self, others: Iterable["PuzzleState"] = ()) -> int:
        """Count the stars. Where the owner's input is absent, the unclaimed records count."""
        parts = self.puzzle.starred_parts
        starred = {part for part in parts if self.is_solved(part)}
        without_input = {part for part in parts if self.input(part) is None}
        if without_input and self.user is None:
            for answers in self.unclaimed(others):
                starred |= without_input.intersection(answers)
        return len(starred)

    def unclaimed(
        self, others: Iterable["PuzzleState"] = (), part: int | None = None
    ) -> list[dict[int, str]]:
        """Return the answers that may be this user's, for each input that nobody here has.

        With a `part`, only that part's inputs count as being here.
        """
        everyones = self.ledger.by_puzzle.get(self.puzzle.id, {})
        records = {key: parts for key, parts in everyones.items() if key.user in (None, self.user)}
        if not records:
            return []
        present: set[str] = set()
        for state in (self, *others):
            present.update(key.input for key in state.input_keys(part))
        return [answers for key, answers in records.items() if key.input not in present]

    def input_keys(self, part: int | None = None) -> set[Key]:
        texts = map(self.input, [part] if part else self.puzzle.parts)
        return {self.key(text) for text in texts if text is not None}

    def keys_of_own(self) -> list[Key]:
        """List this user's inputs, but for one that the workspace's owner has too."""
        owners = PuzzleState(self.ledger, self.entry).input_keys()
        return [key for key in self.input_keys() if key._replace(user=None) not in owners]

    def has_known_answer(self) -> bool:
        """Say whether any user has one here, or this one in another client's cache."""
        if self.ledger.has_answers(self.puzzle.id):
            return True
        return any(map(self.is_solved, self.puzzle.parts))

    def no_input(self, part: int = 1) -> AocError:
        """Return the error for a part whose real input is absent."""
        whose = f" of {self.user}'s" if self.user else ""
        which = f", part {part}" if self.part_paths else ""
        lines = [f"No input{whose} for {self.puzzle.label}{which}.", self.how_to_get(part)]
        if self.may_need_no_input and not (self.part_paths or self.workspace.bundled):
            lines.append("If the puzzle has none, write `def part1():` or `def part1(*, n=10):`.")
        if self.entry.adopted and not self.user:
            lines.append(INPUT_ELSEWHERE)
        return AocError("\n".join(lines))

    def command(self, name: str) -> str:
        """Spell a whole command about this puzzle, for a hint."""
        return f"aoc {name} {self.puzzle.words}" + (f" --user {self.user}" if self.user else "")

    def how_to_get(self, part: int = 1) -> str:
        """Tell the user how to come by the part's real input."""
        path = self.input_path(part)
        if explanation := empty_submodule(self.workspace, path):
            return explanation
        if self.workspace.bundled:
            token = f", and {how_to_log_in(self.site)} to download it" if self.site else ""
            return f"For your own input, add --input FILE; or run `aoc init`{token}."
        save = f"{untrack_first(path)}Save it as {place_to_save(self.workspace, path)}"
        if self.site is None:
            return f"{save}, or use `{self.command('run')} --input FILE`."
        save = self.hint_on_misplaced_input() + save
        if self.may_have_token():
            return f"{save}, or download it with `{self.command('fetch')}`."
        return f"{save}, or {how_to_log_in(self.site, self.user)} to download it."

    def hint_on_misplaced_input(self) -> str:
        """Make git ignore what may be the input under another name, and return a line on it."""
        if self.entry.adopted or self.user or self.puzzle.inputs != "shared":
            return ""
        from aocrun.workspace.misplaced_inputs import misplaced_inputs

        paths = misplaced_inputs(self.workspace, self.entry)
        names = [place_to_save(self.workspace, path) for path in paths]
        return f"{some(names)} may be your input, but is not read there.\n" if names else ""

    def may_have_token(self) -> bool:
        try:
            return self.token() is not None
        except AocError:  # the command that needs it says what is wrong with it
            return True
