"""The manual's pages, and the blocks of code in them."""

import re

from harness import REPO

PAGES = [REPO / "README.md", *sorted(REPO.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks_of(page):
    """Each block's language, the file that it is said to be, and its text."""
    return BLOCK.findall(text_of(page))
