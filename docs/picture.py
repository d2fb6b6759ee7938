"""Make the README's picture from a real `aoc watch`: `python docs/picture.py`.

It needs the `test` extra, and takes a minute, since it waits out the lockout after the miss. The
site is the tests' stand-in, and the puzzle is the invented one of wrong-answers.md.
"""

import sys
import tempfile
import time
from io import StringIO
from pathlib import Path
from random import Random

from rich.console import Console
from rich.text import Text

REPO = Path(__file__).parent.parent
sys.path.insert(0, str(REPO / "tests"))

from harness import Folder  # noqa: E402
from stand_in import TOKEN, Site  # noqa: E402
from terminal import Session  # noqa: E402

COLUMNS = 88
LOCKOUT_SECONDS = 60
SOURCE = "solutions/aoc2026_day03.py"
SOLUTION = """\
def parse(text):
    cargo = {{}}
    for line in text.splitlines():
        owner, weight = line.split()
        {line_5}
    return cargo


def part1(cargo):
    return max(cargo.values())
"""
FAULTY_LINE = "cargo[owner] = int(weight)"
MENDED_LINE = "cargo[owner] = cargo.get(owner, 0) + int(weight)"
EXAMPLES = """\
[[example]]
input = "ada 30\\nbob 45\\ncleo 12"
part1 = 45
"""
OWNERS = ["ada", "bob", "cleo", "deb", "leo"]
# Rich's own template loads a font from the web.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" xml:space="preserve">
<style>
.{unique_id}-matrix {{ font: 20.26px "DejaVu Sans Mono", Menlo, Consolas, monospace }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def set_up_puzzle(folder: Folder, site: Site) -> None:
    """Give the site an input in which owners have several crates, and write the faulty solution."""
    rng = Random(1)
    crates = [(rng.choice(OWNERS), rng.randint(10, 99)) for _ in range(200)]
    totals = dict.fromkeys(OWNERS, 0)
    for owner, weight in crates:
        totals[owner] += weight
    site.inputs[TOKEN] = "".join(f"{owner} {weight}\n" for owner, weight in crates)
    site.answers = {TOKEN: {1: str(max(totals.values())), 2: "unused"}}
    site.penalty = "one minute"

    folder.env |= {"AOC_URL": site.url, "AOC_SESSION": TOKEN}
    folder.write(SOURCE.replace(".py", ".toml"), EXAMPLES)
    folder.write(SOURCE, SOLUTION.format(line_5=FAULTY_LINE))
    folder.aoc("fetch")


def night(folder: Folder) -> list[str]:
    """Return the screen's lines for a miss, its clue, the mend and the star."""
    with Session(folder, "watch", columns=COLUMNS) as watch:
        watch.expect("s submits part 1")
        watch.type("s")
        watch.expect("overwrites a key")
        time.sleep(LOCKOUT_SECONDS)
        folder.write(SOURCE, SOLUTION.format(line_5=MENDED_LINE))
        watch.expect("──(?s:.*)s submits part 1")
        watch.type("s")
        watch.expect("★.*\n")
        lines = [line.rpartition("\r")[2] for line in watch.raw.decode().split("\r\n")]
    star = next(number for number, line in enumerate(lines) if "★" in line)
    return lines[1 : star + 1]


def draw(lines: list[str]) -> str:
    """Return the lines as an SVG, with a remark where the solver mends the code in an editor."""
    last_save = max(number for number, line in enumerate(lines) if "──" in line)
    console = Console(record=True, width=COLUMNS, file=StringIO())
    console.print(Text("$ aoc watch", "bold"))
    console.print(Text.from_ansi("\n".join(lines[:last_save])))
    console.print(Text(f"# You save line 5 as: {MENDED_LINE}\n", "italic magenta"))
    console.print(Text.from_ansi("\n".join(lines[last_save:])))
    return console.export_svg(title="", code_format=TEMPLATE, unique_id="aoc")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Folder(Path(scratch))
        set_up_puzzle(workspace, Site().start())
        svg = draw(night(workspace))
    Path(__file__).with_suffix(".svg").write_text(svg, encoding="utf-8")
