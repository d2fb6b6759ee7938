"""Two pytest processes never run each other's built program."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

LAYOUT = """
[[layout]]
solution = "{year}/{day:02}.xy"
build = "python -c 'import shutil, sys; shutil.copyfile(*sys.argv[1:])' {solution} a.out"
command = "python -c 'import time; time.sleep(0.2); import runpy; runpy.run_path(\\"a.out\\")'"
"""


def test_days_whose_builds_write_the_same_file(folder):
    folder.write("aoc.toml", LAYOUT)
    for day in (1, 2):
        folder.write(f"2021/0{day}.xy", f"input(); print('Part 1:', {day}00)")
        folder.write(f"2021/0{day}.toml", f'[[example]]\ninput = "1"\npart1 = {day}00\n' * 4)

    def run_pytest(path):
        return folder.aoc("--aoc", path, command=(sys.executable, "-m", "pytest"), launch=True)

    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(run_pytest, ["2021/01.xy", "2021/02.xy"]))
    for run in runs:
        assert "4 passed" in run.text, run
    assert json.loads(folder.read(".aoc/last-build.json"))["format"] == 1
