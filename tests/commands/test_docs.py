"""The manual's snippets give what it shows."""

import doctest
import os
import re
import sys
from pathlib import Path

import pytest

from manual import PAGES, blocks_of
from stand_in_quests import QUEST_TOKEN

TIME = re.compile(r"[\d.]+ [nµm]?s\b|\d[\d.]*e-\d+|0\.0\d+")
WITH_SESSIONS = [
    page for page in PAGES if {"console", "pycon"} & {language for language, *_ in blocks_of(page)}
]


def steady(output):
    """Without the times, and the layout that depends on them."""
    text = " ".join(TIME.sub("TIME", output).replace("  Parse  ", " ").split())
    # On a busy machine, any top level may take the millisecond that earns it a time of its own.
    return text.replace("TIME TIME", "TIME")


@pytest.mark.parametrize("page", WITH_SESSIONS, ids=lambda page: page.name)
@pytest.mark.posix
def test_the_snippets_give_what_the_page_shows(page, folder, site):
    folder.env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), folder.env["PATH"]])
    folder.env["EC_SESSION"] = QUEST_TOKEN
    (folder.root / "solutions").mkdir()
    (folder.root / "inputs").mkdir()
    for language, name, body in blocks_of(page):
        if name:
            folder.write(name, body)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(body, {}, page.name, None, 0)
            assert test.examples and doctest.DocTestRunner().run(test).failed == 0
        elif language == "console":
            assert body.startswith("$ "), body
            for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                command, _, shown = step.partition("\n")
                run = folder.shell(command)
                pattern = ".*".join(re.escape(steady(piece)) for piece in shown.split("...\n"))
                assert re.fullmatch(pattern, steady(run.out)), f"{command}\n{run}"
