"""What a release stored and answered still holds. Nothing under frozen/ is ever edited.

Each release's folder has a workspace that it wrote, with `dot-` for the leading dots that git
would act on, and `commands.json`: the time, and what each command then gave, in order.
"""

import json

import pytest

from harness import REPO
from stand_in_quests import QUEST_TOKEN

VERSIONS = ["1.0.0", "1.1.0", "1.2.0", "2.0.0"]
RELEASES = [REPO / "tests" / "frozen" / version for version in VERSIONS]


def thaw(release, folder):
    for path in filter(lambda path: path.is_file(), (release / "workspace").rglob("*")):
        name = path.relative_to(release / "workspace").as_posix().replace("dot-", ".")
        folder.write(name, path.read_bytes())


def assert_still_gives(now, then, place):
    """Keys may be added. What varies between runs is frozen as its type, such as "<float>"."""
    if isinstance(then, dict):
        for key in then:
            assert_still_gives(now[key], then[key], f"{place} {key}")
    elif isinstance(then, list):
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_still_gives(*pair, f"{place} {number}")
    elif then is None and place.endswith(" parse_seconds"):
        # Since 2.0, a top level that takes a millisecond counts, as any may on a busy machine.
        assert now is None or now >= 0.001, place
    else:
        assert then in (now, f"<{type(now).__name__}>"), place


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_workspace_gives_the_same_results(release, folder, site):
    frozen = json.loads((release / "commands.json").read_text(encoding="utf-8"))
    thaw(release, folder)
    folder.env["TEST_CLOCK"] = str(frozen["time"])
    for year, day, stars in frozen["stars"]:
        site.solve(year, day, stars)
    for event, quest, stars in frozen.get("quest_stars", ()):
        site.quests.solve(event, quest, stars)
    folder.env["EC_SESSION"] = QUEST_TOKEN
    for step in frozen["commands"]:
        run = folder.aoc(*step["command"].split())
        assert run.code == step["exit"], (step["command"], run)
        assert step.get("shows", "") in run.text, (step["command"], run)
        if "json" in step:
            assert_still_gives(run.json, step["json"], step["command"])
    assert [list(post) for post in site.posts] == frozen["posts"]
