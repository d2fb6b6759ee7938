"""Make the README's picture from the real command's output: `python docs/picture.py`."""

import os
import shutil
import subprocess
import sys
import tempfile
from io import StringIO
from pathlib import Path

from rich.console import Console
from rich.text import Text

COMMANDS = ("check 2022 18", "stress 2023 2 --seed 7 --rounds 200")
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


def output_of(command: str) -> Text:
    with tempfile.TemporaryDirectory() as workspace:
        shutil.copytree(Path(__file__).parent.parent / "solutions", Path(workspace, "solutions"))
        done = subprocess.run(
            [sys.executable, "-m", "aocrun", *command.split()],
            cwd=workspace,
            env=os.environ | {"FORCE_COLOR": "1", "COLUMNS": "86", "TERM": "xterm", "NO_COLOR": ""},
            capture_output=True,
            check=True,
        )
    return Text.from_ansi(done.stdout.decode().rstrip())


if __name__ == "__main__":
    console = Console(record=True, width=86, file=StringIO())
    for command in COMMANDS:
        console.print(Text(f"$ aoc {command}", "bold"), output_of(command), "", sep="\n")
    svg = console.export_svg(title="", code_format=TEMPLATE, unique_id="aoc")
    Path(__file__).with_suffix(".svg").write_text(svg, encoding="utf-8")
