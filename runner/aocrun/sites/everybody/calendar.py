"""Everybody Codes' events and stories: which quests there can be, and what they are called."""

import re
from pathlib import Path

from aocrun.core.errors import AocError
from aocrun.core.model import Event, Puzzle

NAME = "ec"
ADDRESS = "https://everybody.codes"
PARTS = (1, 2, 3)

# The site numbers its stories, its yearly events and GridOS in one series.
STORIES = range(1, 1000)
YEARS = range(2024, 3000)
GRIDOS = 3000
QUESTS_IN_EVENT = 20
QUESTS_IN_STORY = 3  # a longer story may come, so any quest to 20 is let by

DAY_SECONDS = 24 * 3600
UNLOCK_SECOND = 23 * 3600  # of the day, in UTC
LONGEST_PAUSE = 120

# Compiled only when they are needed, since every command loads this.
EVENT_WORDS = r"(?i)ec[ /]+([0-9]{1,6})/?"  # ec 2024
QUEST_WORDS = r"(?i)ec[ /]*([0-9]{1,6})(?:[ /]+(?:quest ?|q)?|_quest)([0-9]{1,4})"  # ec 2024 5
QUEST_ID = r"ec([1-9][0-9]{0,3})_quest([0-9]{2})"  # ec2024_quest05


def event_of(number: int) -> Event | None:
    words = f"{NAME} {number}"
    if number in STORIES:
        return Event(NAME, number, f"Everybody Codes story {number}", words, QUESTS_IN_STORY)
    if number in YEARS:
        return Event(NAME, number, f"Everybody Codes {number}", words, QUESTS_IN_EVENT)
    return None


def quest_of(event: int, number: int) -> Puzzle | None:
    if event_of(event) is None or not 1 <= number <= QUESTS_IN_EVENT:
        return None
    is_story = event in STORIES
    return Puzzle(
        id=f"{NAME}{event}_quest{number:02}",
        label=f"story {event} quest {number}" if is_story else f"{event} quest {number}",
        short=f"{NAME}{event}/{number:02}",
        words=f"{NAME} {event} {number}",
        untitled=f"Quest {number}",
        site=NAME,
        event=event,
        number=number,
        parts=PARTS,
        inputs="per_part",
        bracketed_answers=True,
        url=f"{ADDRESS}/{'story' if is_story else 'event'}/{event}/quests/{number}",
    )


def checked_event(number: int) -> Event:
    if number >= GRIDOS:
        raise AocError(f"Everybody Codes' {number} is GridOS, whose puzzles aoc cannot run.")
    if event := event_of(number):
        return event
    raise AocError(
        f"Everybody Codes has no {number}. Its events are years from {YEARS[0]}, as in "
        "`ec 2024 5`, and its stories count from 1, as in `ec 1 2`."
    )


def named(words: str) -> Puzzle | Event | None:
    """Return the quest or the event that the words name, or raise if it cannot exist."""
    if match := re.fullmatch(QUEST_WORDS, words):
        event = checked_event(int(match[1]))
        if quest := quest_of(event.number, int(match[2])):
            return quest
        raise AocError(f"{event.label} has no quest {match[2]}, but quests 1 to {event.size}.")
    match = re.fullmatch(EVENT_WORDS, words)
    return checked_event(int(match[1])) if match else None


def quest_at(path: Path) -> Puzzle | None:
    """Return the quest whose exact id is the file's name.

    Any other name is an id already, with an input and records.
    """
    match = re.fullmatch(QUEST_ID, path.stem)
    return quest_of(int(match[1]), int(match[2])) if match else None


def pause_before_asking(now: float, tries: int) -> float:
    """Return a pause that doubles with each try, but is short around the usual hour of unlocks.

    Only the API knows the day of an unlock.
    """
    doubling = 2.0 ** min(tries + 1, 10)
    since_the_hour = (now - UNLOCK_SECOND) % DAY_SECONDS
    until_the_hour = DAY_SECONDS - since_the_hour
    return min(doubling, LONGEST_PAUSE, since_the_hour + 1, until_the_hour + 1)
