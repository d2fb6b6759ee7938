"""A site that is added as the architecture describes brings its own token's names."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import aocrun

THIRD_SITE = """
from aocrun.sites.everybody import Everybody
from aocrun.sites.interface import ForeignCache

class Third(Everybody):
    name = "third"
    token_name = "THIRD_KEY"
    cache = ForeignCache()
"""
SOLUTION = """
import os
def part1(text):
    print("variables:", [name for name in os.environ if name.startswith("THIRD")])
    print(open(".env").read())
    return 1
"""


def test_a_third_sites_token_is_a_secret(folder, tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    sites = shutil.copytree(Path(aocrun.__file__).parent, source / "aocrun") / "sites"
    (sites / "third.py").write_text(THIRD_SITE)
    listing = sites / "__init__.py"
    start = "SITES: dict[str, Site] = {"
    added = f"from aocrun.sites.third import Third\n{start}Third.name: Third(), "
    listing.write_text(listing.read_text().replace(start, added))
    folder.puzzle(SOLUTION)
    folder.write(".env", "THIRD_KEY_ADA=a-token-that-is-in-the-file\n")
    variables = {"THIRD_KEY": "a-token-in-the-environment", "THIRD_COLOUR": "red"}

    shown = subprocess.run(
        [sys.executable, "-m", "aocrun", "run"],
        cwd=folder.root,
        env={**os.environ, **folder.env, **variables, "PYTHONPATH": str(source)},
        capture_output=True,
        encoding="utf-8",
    ).stdout

    assert "variables: ['THIRD_COLOUR']" in shown
    assert "THIRD_KEY_ADA=<secret>" in shown
