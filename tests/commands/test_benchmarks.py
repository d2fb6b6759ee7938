"""The scripts in benchmarks/."""

import subprocess
import sys

from harness import REPO
from pages import FIRST, html, result


def test_the_benchmark_counts_hits_and_misses(tmp_path):
    (tmp_path / "hit.html").write_text(html(FIRST, year=2022, day=1))
    (tmp_path / "miss.html").write_text(html(FIRST + result(99), year=2022, day=15))
    script = REPO / "benchmarks" / "example_guessing.py"
    run = subprocess.run([sys.executable, script, tmp_path], capture_output=True, text=True)
    assert "| 2022 | 1 | 2 | 1 (50%) | 1 | 0 | 1 (50%) | 2 (100%) |" in run.stdout, run.stderr
