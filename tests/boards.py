"""A private leaderboard, as the site sends it."""

from aocrun.sites.advent.calendar import day_of

START = int(day_of(2021, 1).unlocks_at)


def member(number, name, score, *times):
    stars = {str(part): {"get_star_ts": time} for part, time in enumerate(times, 1)}
    days = {"1": stars} if stars else {}
    return {"id": number, "name": name, "local_score": score, "completion_day_level": days}


def board():
    members = [
        member(1, None, 3, START + 60),
        member(2, "lamp", 9, START + 90, START + 3700),
        member("3", "old", 5, str(START + 70), "2021-12-01T00:10:00-0500"),
        member(4, "[red]x[/y]\x1b]0;t\x07\n" + "w" * 90, 0),
    ]
    return {"event": "2021", "members": {str(each["id"]): each for each in members}}
