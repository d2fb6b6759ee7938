"""The manual's commands, options and links exist."""

import re

import pytest
import typer

from aocrun.cli.app import COMMANDS, build_app
from harness import REPO

PAGES = [REPO / "README.md", *sorted(REPO.glob("docs/*.md"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def options_of(command):
    parameters = typer.main.get_command(build_app(command)).commands[command].params
    return {name for each in parameters for name in each.opts if name.startswith("-")}


@each_page
def test_the_commands_and_options_that_a_page_names_exist(page):
    for command, rest in re.findall(r"(?:`|^|\$ )aoc ([a-z]+)([^`#\n]*)", text_of(page), re.M):
        assert command in COMMANDS
        assert set(re.findall(r"--[a-z-]+", rest)) <= options_of(command) | {"--help"}


def test_the_page_of_commands_names_every_option():
    text = text_of(REPO / "docs/commands.md")
    for command in COMMANDS:
        row = re.search(rf"^\| `aoc {command}\b[^`]*", text, re.MULTILINE)[0]
        named = set(re.findall(r"\[(-[a-z-]+)", row))
        assert options_of(command) <= named | {"--part", "--timeout", "--memory"}


@each_page
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = text_of(page.parent / name if name else page)
        headings = re.findall(r"^#+ (.*)", target, re.MULTILINE)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
        ]
