"""The Advent of Code calendar: which days exist and when they unlock."""

from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from aocrun.core.errors import AocError

FIRST_YEAR = 2015
SITE_ZONE = timezone(timedelta(hours=-5))


class Day(NamedTuple):
    year: int
    day: int

    def __str__(self) -> str:
        return f"{self.year} day {self.day}"

    @property
    def id(self) -> str:
        return f"aoc{self.year}_day{self.day:02}"

    @property
    def exists(self) -> bool:
        return self.year >= FIRST_YEAR and 1 <= self.day <= days_in(self.year)

    @property
    def is_last(self) -> bool:
        """The last day has no second puzzle: its second star is for finishing the event."""
        return self.day == days_in(self.year)

    @property
    def unlocks_at(self) -> float:
        return datetime(self.year, 12, self.day, tzinfo=SITE_ZONE).timestamp()


def days_in(year: int) -> int:
    return 25 if year < 2025 else 12


def days_of(year: int) -> list[Day]:
    return [Day(year, day) for day in range(1, days_in(year) + 1)]


def checked_year(year: int) -> int:
    if year < FIRST_YEAR:
        raise AocError(f"There was no event in {year}. Advent of Code began in {FIRST_YEAR}.")
    return year


def checked_day(year: int, number: int) -> Day:
    day = Day(checked_year(year), number)
    if not day.exists:
        nearest = Day(year, min(max(number, 1), days_in(year)))
        raise AocError(
            f"There is no {day}: that event has days 1 to {days_in(year)}. "
            f"The nearest is {nearest.id}."
        )
    return day


def today(now: float) -> Day | None:
    """The puzzle of the site's current date, if it has one."""
    date = datetime.fromtimestamp(now, SITE_ZONE)
    day = Day(date.year, date.day)
    return day if date.month == 12 and day.exists else None


def next_to_unlock(now: float) -> Day:
    year = datetime.fromtimestamp(now, SITE_ZONE).year
    return next(day for day in (*days_of(year), Day(year + 1, 1)) if day.unlocks_at > now)


def latest_year(now: float) -> int:
    date = datetime.fromtimestamp(now, SITE_ZONE)
    return date.year if date.month == 12 else date.year - 1
