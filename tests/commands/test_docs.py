"""The manual's snippets work, and its commands, options and links exist."""

import doctest
import os
import re
import sys
from pathlib import Path

import pytest

from harness import REPO

PAGES = [REPO / "README.md", *sorted(REPO.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.DOTALL | re.MULTILINE)
TIME = re.compile(r"[\d.]+ [nµm]?s\b|\d[\d.]*e-\d+|0\.0\d+")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def steady(output):
    """Without the times, and the spacing that depends on them."""
    return " ".join(TIME.sub("TIME", output).split())


@each_page
def test_the_snippets_give_what_the_page_shows(page, folder, site):
    folder.env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), folder.env["PATH"]])
    (folder.root / "solutions").mkdir()
    (folder.root / "inputs").mkdir()
    for language, name, body in BLOCK.findall(text_of(page)):
        if name:
            folder.write(name, body)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(body, {}, page.name, None, 0)
            assert doctest.DocTestRunner().run(test).failed == 0
        elif language == "console":
            for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                command, _, shown = step.partition("\n")
                run = folder.aoc("-c", f"{command} 2>&1", command=["sh"])
                pattern = ".*".join(re.escape(steady(piece)) for piece in shown.split("...\n"))
                assert re.fullmatch(pattern, steady(run.out)), f"{command}\n{run}"
