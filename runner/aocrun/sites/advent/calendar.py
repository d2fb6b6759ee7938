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
YEAR_AND_DAY = re.compile(YEAR + r"(?:[ /_-]+(?:day[ _]?)?|day_?)([0-9]{1,4})", re.IGNORECASE)
DAY_ID = re.compile(r"aoc_?([0-9]{4})_?day_?([0-9]{1,2})", re.IGNORECASE)
DAY_FILE = re.compile(r"day_?([0-9]{1,2})", re.IGNORECASE)
YEAR_FOLDER = re.compile(r"[a-z_-]*(20[0-9]{2})", re.IGNORECASE)


def days_in(year: int) -> int:
    return 25 if year < 2025 else 12


def event_of(year: int) -> Event | None:
    return Event(NAME, year, str(year), str(year), days_in(year)) if year >= FIRST_YEAR else None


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
    size, puzzle = checked_year(year).size, day_of(year, day)
    if puzzle is None:
        raise AocError(
            f"There is no {year} day {day}: that event has days 1 to {size}. "
            f"The nearest is {id_of(year, min(max(day, 1), size))}."
        )
    return puzzle


def named(words: str) -> Puzzle | Event | None:
    if match := YEAR_AND_DAY.fullmatch(words):
        return checked_day(int(match[1]) + (2000 if len(match[1]) == 2 else 0), int(match[2]))
    match = re.fullmatch(r"(?:aoc_?)?([0-9]{4})/?", words)
    return checked_year(int(match[1])) if match else None


def day_at(path: Path) -> Puzzle | None:
    """A day that cannot exist keeps its id, and is tied to no site."""
    if whole := DAY_ID.fullmatch(path.stem):
        numbers = int(whole[1]), int(whole[2])
    elif (day := DAY_FILE.fullmatch(path.stem)) and (
        year := YEAR_FOLDER.fullmatch(path.parent.name)
    ):
        numbers = int(year[1]), int(day[1])
    else:
        return None
    return day_of(*numbers) or Puzzle.plain(id_of(*numbers))


def current(now: float, *, wait: bool) -> Puzzle:
    date = datetime.fromtimestamp(now, SITE_ZONE)
    days = [day_of(date.year, day) for day in range(1, 26)] + [day_of(date.year + 1, 1)]
    upcoming = next(day for day in days if day and day.unlocks_at > now)
    if wait:
        return upcoming
    if date.month == 12 and (today := day_of(date.year, date.day)):
        return today
    raise AocError(
        "There is no puzzle today. Name one, as in `aoc new 2022 18`, "
        f"or add --wait to wait for {upcoming.label}."
    )


def pause_before_asking(now: float, tries: int) -> float | None:
    return EARLY_RETRY_SECONDS[tries] if tries < len(EARLY_RETRY_SECONDS) else None


def latest_year(now: float) -> int:
    date = datetime.fromtimestamp(now, SITE_ZONE)
    return date.year if date.month == 12 else date.year - 1
