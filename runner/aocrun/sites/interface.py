"""What a puzzle site offers to the rest of the runner. It is private, and cheap to import."""

from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from aocrun.core.errors import AocError
from aocrun.core.history import Guess, SiteClue
from aocrun.core.listener import Listener
from aocrun.core.model import Event, Puzzle, Statement

Mark = Literal["emphasis", "code", "link", "heading"]
Ruling = Literal["correct", "wrong", "too_high", "too_low", "too_soon", "wrong_level", "unknown"]


class NotJudged(AocError):
    """The request surely had no effect, so an answer in it has used no guess."""


class DeadToken(NotJudged):
    """The site does not accept the login token."""


class NotUnlocked(AocError):
    """The puzzle or the part is not open yet."""


class Unreachable(NotJudged):
    """No connection was made, so the site has seen nothing."""


class LostReply(AocError):
    """The request may have arrived, but no whole reply came."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Try again later.")
        self.cause = cause


class Token:
    """A login token, and where it was found. It is no tuple, so that no repr shows the secret."""

    def __init__(self, secret: str, source: str, renewal: str = "") -> None:
        self.secret = secret
        self.source = source
        self.renewal = renewal  # a sentence on how to replace it


class Paragraph(NamedTuple):
    """A paragraph of marked text. One with no spans is a blank line."""

    spans: tuple[tuple[str, tuple[Mark, ...]], ...] = ()
    depth: int = 0  # how many lists hold it
    verbatim: bool = False


class Page(NamedTuple):
    """A puzzle's description, as one account sees it."""

    source: str  # what is cached; the site reads it again
    title: str
    texts: tuple[tuple[Paragraph, ...], ...]  # one for each unlocked part
    answers: dict[int, str]  # those that the account has earned, by part
    logged_out: bool = False
    complete: bool = False  # the account has every star of the puzzle
    missing_stars: int = 0  # of other puzzles, which the closing star needs
    wait: int = 0  # seconds of lockout, if it was read just now and the site tells
    has_last_part: bool = False  # it shows a puzzle for the last star, whatever the calendar says

    def corrects(self, puzzle: Puzzle) -> Puzzle:
        """Return the puzzle with the parts that this page shows it to have."""
        return with_last_part(puzzle) if self.has_last_part else puzzle


def with_last_part(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with a part to solve in place of its closing star, if it has one."""
    return puzzle._replace(parts=puzzle.starred_parts, closing_answer=None)


class Reply(NamedTuple):
    """What the site said to an answer."""

    kind: Ruling
    message: str
    wait: int = 0  # seconds until the site takes another answer
    someone_elses: bool = False
    clue: SiteClue | None = None


class Connection(Protocol):
    """Makes a site's requests, with one token or none."""

    def go_gently(self) -> None:
        """Space the requests out, since many are coming."""

    def input(self, puzzle: Puzzle, part: int) -> bytes: ...

    def page(self, puzzle: Puzzle, last: Page | None = None) -> Page:
        """Return the puzzle's page. What `last` holds need not be downloaded again."""

    def send(self, puzzle: Puzzle, part: int, answer: str) -> Reply: ...

    def user_id(self) -> str: ...


class ForeignCache:
    """What another client of the site keeps on this machine. It is only read. This one is empty."""

    name = ""
    token_variables: tuple[str, ...] = ()  # where the client keeps tokens, which are secrets too

    @property
    def has_inputs(self) -> bool:
        return False

    def token_files(self) -> dict[Path, str]:
        """Return its files of tokens, each with a pattern whose group finds them."""
        return {}

    def users(self) -> list[str]:
        """Return its names for accounts. Below, no user means one's own account."""
        return []

    def token(self, user: str | None = None) -> Token | None:
        return None

    def input(self, puzzle: Puzzle, token: Token | None, user: str | None = None) -> str | None:
        return None

    def presumed_id(self, token: Token) -> str | None:
        """Return whose inputs it lends for a token that is new to it, such as a renewed one."""
        return None

    def guesses(self, puzzle: Puzzle, text: str) -> list[Guess]:
        return []


class Site(Protocol):
    """A site's names and calendar, and the way to its requests and pages."""

    name: str  # as in `Puzzle.site`
    input_names: str  # a pattern, as in .gitignore
    title: str
    token_name: str  # in the environment and in .env; whatever it holds is kept secret
    cookie: str
    how_to_get_token: str

    @property
    def cache(self) -> ForeignCache: ...

    def event(self, number: int) -> Event | None: ...

    def puzzle(self, event: int, number: int) -> Puzzle | None: ...

    def named(self, words: str) -> Puzzle | Event | None:
        """Return what a user's words stand for. Raise if that is this site's but cannot exist."""

    def puzzle_at(self, path: Path) -> Puzzle | None:
        """Return the puzzle that a file's path names."""

    def pause_before_asking(self, now: float, tries: int) -> float | None:
        """Return the seconds to wait after a due puzzle was found locked, or None to give up."""

    def not_an_input(self, text: str) -> str | None:
        """Return what the text is, if this site sends such a thing in an input's place."""

    def connect(
        self, token: Token | None, contact: str | None, listener: Listener
    ) -> Connection: ...

    def read_page(self, source: str) -> Page: ...

    def statement(self, page: Page) -> Statement: ...
