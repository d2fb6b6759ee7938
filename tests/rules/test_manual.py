"""The manual's commands, options and links exist."""

import ast
import functools
import re
import tomllib

import pytest
import typer

from aocrun.cli.parser import COMMANDS, build_app
from harness import REPO
from manual import BLOCK, PAGES, blocks_of, text_of


@functools.cache
def options_of(command):
    parameters = typer.main.get_command(build_app(command)).commands[command].params
    return {name for each in parameters for name in each.opts if name.startswith("-")}


def prose_of(page):
    return BLOCK.sub("", text_of(page))


def in_any_page(pattern, read=text_of):
    found = [(page, hit) for page in PAGES for hit in re.findall(pattern, read(page), re.M)]
    assert found
    return found


def test_the_commands_and_options_that_a_page_names_exist():
    for page, (command, rest) in in_any_page(r"(?:`|^|\$ )aoc ([a-z]+)([^`#\n]*)"):
        assert command in COMMANDS, page
        assert set(re.findall(r"--[a-z-]+", rest)) <= options_of(command) | {"--help"}, page


@pytest.mark.parametrize(("language", "read"), [("python", ast.parse), ("toml", tomllib.loads)])
def test_every_block_is_valid_in_its_language(language, read):
    bodies = [body for page in PAGES for kind, _, body in blocks_of(page) if kind == language]
    assert bodies
    for body in bodies:
        read(body)


def test_the_page_of_commands_names_every_option():
    text = text_of(REPO / "docs/commands.md")
    for command in COMMANDS:
        row = re.search(
            rf"^\| `aoc {command}\b[^`]*", text.partition("## All commands")[2], re.MULTILINE
        )[0]
        named = set(re.findall(r"\[(-[a-z-]+)", row))
        assert options_of(command) <= named | {"--part", "--timeout", "--memory"}


def test_links_lead_somewhere():
    for page, (name, anchor) in in_any_page(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose_of):
        target = text_of(page.parent / name if name else page)
        headings = re.findall(r"^#+ (.*)", target, re.MULTILINE)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
        ]
