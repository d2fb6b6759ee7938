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
    """The members, best first."""
    try:
        by_key = json.loads(text)["members"]
        members = [read_member(key, member, year) for key, member in by_key.items()]
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise AocError("The site's reply is not a leaderboard. Try again later.") from None
    return sorted(members, key=lambda each: (-each.score, -each.stars, each.last_star, each.id))


def read_member(key: str, member: dict[str, Any], year: int) -> Member:
    seconds = {
        int(day): {
            int(part): timestamp(star["get_star_ts"]) - int(unlock_time(year, int(day)))
            for part, star in parts.items()
            if int(part) in (1, 2)
        }
        for day, parts in (member.get("completion_day_level") or {}).items()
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


def timestamp(value: int | str) -> int:
    """Old boards give their times as strings: seconds, or a date."""
    if isinstance(value, str) and "T" in value:
        return int(datetime.fromisoformat(value).timestamp())
    return int(value)
