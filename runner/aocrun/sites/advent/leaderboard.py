"""Reads a private leaderboard's JSON."""

import json
from datetime import datetime
from typing import Any, NamedTuple

from aocrun.core.errors import AocError
from aocrun.sites.advent.calendar import days_in, unlock_time


class Member(NamedTuple):
    id: int
    name: str | None
    score: int
    stars: int
    last_star: int
    seconds: dict[int, dict[int, int]]  # from the unlock to the star, by day and part


def read_members(text: str, year: int) -> list[Member]:
    """Return the members, best first."""
    try:
        by_key = json.loads(text)["members"]
        members = [read_member(key, member, year) for key, member in by_key.items()]
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise AocError("The site's reply is not a leaderboard. Try again later.") from None
    return sorted(members, key=ranking)


def ranking(member: Member) -> tuple[int, ...]:
    return -member.score, -member.stars, member.last_star, member.id


def read_member(key: str, member: dict[str, Any], year: int) -> Member:
    stars_by_day = member.get("completion_day_level") or {}
    seconds = {
        int(day): seconds_by_part(stars, unlock_time(year, int(day)))
        for day, stars in stars_by_day.items()
        if 1 <= int(day) <= days_in(year)
    }
    name = member.get("name")
    return Member(
        id=int(member.get("id", key)),
        name=None if name is None else str(name),
        score=int(member.get("local_score") or 0),
        stars=int(member.get("stars") or sum(map(len, seconds.values()))),
        last_star=timestamp(member.get("last_star_ts") or 0),
        seconds=seconds,
    )


def seconds_by_part(stars: dict[str, Any], unlocked_at: float) -> dict[int, int]:
    return {
        int(part): timestamp(star["get_star_ts"]) - int(unlocked_at)
        for part, star in stars.items()
        if int(part) in (1, 2)
    }


def timestamp(value: int | str) -> int:
    """Return a time in seconds. Old boards give theirs as strings: seconds, or a date."""
    if isinstance(value, str) and "T" in value:
        return int(datetime.fromisoformat(value).timestamp())
    return int(value)
