"""Which imports are the leading ones."""

import random

import pytest

from aocrun.common.imports import LeadingImports

HELPER = """
from dataclasses import dataclass
import os

@dataclass(frozen=True)
class Point:
    x: int = 0
    def moved(self, by): return Point(self.x + by)

AROUND = [(x, -x) for x in (0, 1)]
def tune(): os.environ["X"] = "1"
if __name__ == "__main__":
    tune()
"""
HARMLESS = [
    '"""Day 1."""',
    "from __future__ import annotations",
    "from itertools import *",
    "from helper import *",
    "Grid = dict[complex, str]\nSIZE: int = 2**7",
    "from typing import TYPE_CHECKING\nif TYPE_CHECKING: import pandas",
    "import functools\n@functools.cache\ndef f(a): import pandas",
    "from aocrun.topcoder import read_arguments",
]
ENDS_THEM = [
    "import os; os.environ['A'] = '1'",
    "import os; os.environ.update(A='1')",
    "from os import environ as e; del e['A']",
    "import os; os.environ |= {'A': '1'}",
    "import sys; sys.path = ['x'] + sys.path",
    "import sys; sys.path.insert(0, 'x')",
    "import os, typing\nif not typing.TYPE_CHECKING: os.environ['A'] = '1'",
    "import helper; helper.tune()",
    "from helper import *\nclass A: x = tune()",
    "import busy",
    "import unheard_of",
    "from . import missing",
    "if __name__ == '__main__': import pandas",
    "raise SystemExit",
    "def (:",
]


def modules(tmp_path, source):
    (tmp_path / "helper.py").write_text(HELPER)
    (tmp_path / "busy.py").write_text("x = 0\n" + "x += 1\n" * 1000)
    (tmp_path / "day.py").write_text(source, encoding="utf-8")
    leading = LeadingImports([str(tmp_path)])
    leading.read(str(tmp_path / "day.py"))
    return [each.module for each in leading.found]


@pytest.mark.parametrize("head", HARMLESS + ENDS_THEM)
def test_they_end_at_the_first_statement_that_does_more_than_define(tmp_path, head):
    assert modules(tmp_path, f"{head}\nimport numpy") == (["numpy"] if head in HARMLESS else [])


def test_helpers_are_followed_through_packages(tmp_path):
    files = {
        "kit/__init__.py": "from . import grid\nimport z3",
        "kit/grid.py": "from .paths import walk\nimport kit",
        "kit/paths.py": "import scipy",
        "far/tools.py": "import sympy\nsympy.setup()\nimport regex",
    }
    for name, source in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
    source = "import kit\nfrom far import tools\nimport rich"
    assert modules(tmp_path, source) == ["scipy", "z3", "sympy"]


def test_no_mangled_file_raises(tmp_path):
    rng = random.Random(1)
    found = 0
    for _ in range(1000):
        text = list("\n".join([*rng.sample(HARMLESS + ENDS_THEM[:-1], 2), "import numpy"]))
        text[rng.randrange(len(text))] = rng.choice(["", ".", "\0", " ", "*", "\n", "é"])
        found += len(modules(tmp_path, "".join(text)))
    assert found > 5
