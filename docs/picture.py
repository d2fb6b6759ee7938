"""Make the README's picture from a real `aoc watch`: `python docs/picture.py`.

It needs the `test` extra. The site is the tests' stand-in, and the input is generated.
"""

import sys
import tempfile
from io import StringIO
from pathlib import Path
from random import Random

from rich.console import Console
from rich.text import Text

REPO = Path(__file__).parent.parent
sys.path[:0] = [str(REPO / "tests"), str(REPO / "solutions")]

import aoc2023_day02 as bundled  # noqa: E402
from harness import Folder  # noqa: E402
from stand_in import TOKEN, Site  # noqa: E402
from terminal import Session  # noqa: E402

SOURCE = "solutions/aoc2023_day02.py"
SOLUTION = (REPO / SOURCE).read_text().partition("VARIANTS")[0]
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


def night(folder: Folder, site: Site) -> str:
    """Part 2 with a bug, then mended, then sent."""
    text = bundled.generate(Random(1), 100)
    games = bundled.parse(text)
    site.inputs[TOKEN] = text
    site.answers[TOKEN] = {1: str(bundled.part1(games)), 2: str(bundled.part2(games))}
    site.solve(2023, 2, 1)
    folder.env |= {"AOC_URL": site.url, "AOC_SESSION": TOKEN}
    examples = (REPO / SOURCE).with_suffix(".toml").read_text().split("[[example]]")[1]
    folder.write(SOURCE.replace(".py", ".toml"), f"[[example]]{examples}")
    folder.write(SOURCE, SOLUTION.replace('* bag["blue"]', '+ bag["blue"]'))
    folder.aoc("fetch")
    with Session(folder, "watch", columns=88) as watch:
        watch.expect("q quits")
        folder.write(SOURCE, SOLUTION)
        watch.expect("s submits part 2")
        watch.type("s")
        watch.expect("Both stars.*\n")
        lines = [line.rpartition("\r")[2] for line in watch.raw.decode().split("\r\n")]
    last = next(number for number, line in enumerate(lines) if "Both stars" in line)
    return "\n".join(lines[1 : last + 1])


if __name__ == "__main__":
    console = Console(record=True, width=88, file=StringIO())
    with tempfile.TemporaryDirectory() as scratch:
        screen = night(Folder(Path(scratch)), Site().start())
    console.print(Text("$ aoc watch", "bold"), Text.from_ansi(screen), sep="\n")
    svg = console.export_svg(title="", code_format=TEMPLATE, unique_id="aoc")
    Path(__file__).with_suffix(".svg").write_text(svg, encoding="utf-8")
