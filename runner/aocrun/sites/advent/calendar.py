"""The Advent of Code calendar: which days exist, what they are called and when they unlock."""

import re
from datetime import datetime, timedelta, timezone
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Event, Puzzle

NAME = "aoc"
ADDRESS = "https://adventofcode.com"
FIRST_YEAR = 2015
SITE_ZONE = timezone(timedelta(hours=-5))
EARLY_RETRY_SECONDS = (1, 2, 4, 8, 15)  # a clock that is a little fast asks before the unlock

YEAR = r"(?:aoc_?)?([0-9]{4}|[0-9]{2})"
BEFORE_DAY = r"(?:[ /_-]+(?:day[ _]?)?|day_?)"  # as in `2022 18`, `22/day18` and `2022day18`
YEAR_AND_DAY = re.compile(YEAR + BEFORE_DAY + r"([0-9]{1,4})", re.IGNORECASE)
DAY_ID = re.compile(r"aoc_?([0-9]{4})_?day_?([0-9]{1,2})", re.IGNORECASE)
DAY_FILE = re.compile(r"day_?([0-9]{1,2})", re.IGNORECASE)
YEAR_FOLDER = re.compile(r"[a-z_-]*(20[0-9]{2})", re.IGNORECASE)


def days_in(year: int) -> int:
    return 25 if year < 2025 else 12


def event_of(year: int) -> Event | None:
    if year < FIRST_YEAR:
        return None
    return Event(NAME, year, str(year), str(year), days_in(year))


def id_of(year: int, day: int) -> str:
    return f"{NAME}{year}_day{day:02}"


def unlock_time(year: int, day: int) -> float:
    return datetime(year, 12, day, tzinfo=SITE_ZONE).timestamp()


def day_of(year: int, day: int) -> Puzzle | None:
    if year < FIRST_YEAR or not 1 <= day <= days_in(year):
        return None
    is_last = day == days_in(year)  # its second star is for finishing the event
    return Puzzle(
        id=id_of(year, day),
        label=f"{year} day {day}",
        short=f"{year}/{day:02}",
        words=f"{year} {day}",
        untitled=f"Day {day}",
        site=NAME,
        event=year,
        number=day,
        parts=(1,) if is_last else (1, 2),
        closing_answer="0" if is_last else None,
        url=f"{ADDRESS}/{year}/day/{day}",
        unlocks_at=unlock_time(year, day),
    )


def checked_year(year: int) -> Event:
    if event := event_of(year):
        return event
    raise AocError(f"There was no event in {year}. Advent of Code began in {FIRST_YEAR}.")


def checked_day(year: int, day: int) -> Puzzle:
    size = checked_year(year).size
    puzzle = day_of(year, day)
    if puzzle is None:
        nearest = min(max(day, 1), size)
        raise AocError(
            f"There is no {year} day {day}: that event has days 1 to {size}. "
            f"The nearest is {id_of(year, nearest)}."
        )
    return puzzle


def named(words: str) -> Puzzle | Event | None:
    """Return the day or the year that the words name, or raise if it cannot exist."""
    if match := YEAR_AND_DAY.fullmatch(words):
        year = int(match[1])
        if len(match[1]) == 2:
            year += 2000
        return checked_day(year, int(match[2]))
    if match := re.fullmatch(r"(?:aoc_?)?([0-9]{4})/?", words):
        return checked_year(int(match[1]))
    return None


def day_at(path: Path) -> Puzzle | None:
    """Return the day that a file's name gives, alone or with its folder's."""
    if match := DAY_ID.fullmatch(path.stem):
        return day_or_plain(int(match[1]), int(match[2]))
    day = DAY_FILE.fullmatch(path.stem)
    if day is None:
        return None
    if year := YEAR_FOLDER.fullmatch(path.parent.name):
        return day_or_plain(int(year[1]), int(day[1]))
    return None


def day_or_plain(year: int, day: int) -> Puzzle:
    """Return the day. One that cannot exist keeps its id, and is tied to no site."""
    return day_of(year, day) or Puzzle.plain(id_of(year, day))


def current(now: float, *, wait: bool) -> Puzzle:
    """Return today's puzzle, or with `wait` the next to unlock."""
    date = datetime.fromtimestamp(now, SITE_ZONE)
    days = [day_of(date.year, day) for day in range(1, 26)] + [day_of(date.year + 1, 1)]
    upcoming = next(day for day in days if day and day.unlocks_at > now)
    if wait:
        return upcoming
    today = day_of(date.year, date.day) if date.month == 12 else None
    if today is None:
        raise AocError(
            "There is no puzzle today. Name one, as in `aoc new 2022 18`, "
            f"or add --wait to wait for {upcoming.label}."
        )
    return today


def pause_before_asking(now: float, tries: int) -> float | None:
    return EARLY_RETRY_SECONDS[tries] if tries < len(EARLY_RETRY_SECONDS) else None


def latest_year(now: float) -> int:
    date = datetime.fromtimestamp(now, SITE_ZONE)
    return date.year if date.month == 12 else date.year - 1
