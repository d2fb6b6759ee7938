"""Which imports can be made ahead of a solution."""

import random

import pytest

from aocrun.engine.preamble import read_preamble

HELPER = """
from dataclasses import dataclass, field
import itertools as it, os

@dataclass(frozen=True)
class Point:
    x: int = field(default=0)
    def moved(self, by): return Point(self.x + by)

AROUND = [Point(x) for x in it.chain(range(3))]
cat = "".join
def tune(): return deeper()
def deeper(): os.environ["X"] = "1"
if __name__ == "__main__":
    tune()
"""
HARMLESS = [
    '"""Day 1."""',
    "from __future__ import annotations",
    "import sys; sys.setrecursionlimit(10**6)",
    "import sys; lines = sys.stdin.read().split()",
    "from pathlib import Path; TEXT = (Path(__file__).parent / 'in').read_text()",
    "import re; WORD = re.compile('a')",
    "print('begun')",
    "from itertools import *\nPAIRS = list(product('ab', 'cd'))",
    "from helper import *",
    "import helper as h; START = h.Point(1).moved(2)",
    "from typing import TYPE_CHECKING\nif TYPE_CHECKING: import never",
    "import sys, os; sys.path.append(os.path.dirname(os.path.dirname(__file__)))",
    "import sys; from pathlib import Path; sys.path.insert(0, str(Path(__file__).parents[1]))",
    "import functools\n@functools.cache\ndef f(a): import inner",
    "from aocrun.topcoder import read_arguments",
]
UNSAFE = [
    "import os; os.environ['A'] = str(1)",
    "import os; os.environ.update(A='1')",
    "import os; os.putenv('A', '1')",
    "from os import environ as e; del e['A']",
    "import os; table = os.environ; table['A'] = '1'",
    "import os; os.chdir('..')",
    "import sys; sys.modules['heavy'] = None",
    "import sys; sys.path[:0] = ['x']",
    "import sys; sys.path = ['x'] + sys.path",
    "import sys; sys.path.insert(0, sys.argv[1])",
    "import sys, os; sys.path.insert(0, os.getenv('X'))",
    "import random; random.seed(1)",
    "import warnings; warnings.simplefilter('error')",
    "from helper import tune as t; t()",
    "import helper; helper.tune()",
    "import helper; helper.os.putenv('A', '1')",
    "from helper import *\nclass A: x = tune()",
    "from helper import *\n@deeper\ndef f(): pass",
    "def f(): import other\nf()",
    "exec('1')",
    "import fractions, math; fractions.gcd = math.gcd",
    "import time; setattr(time, 'sleep', print)",
    "from os import *\nputenv('A', '1')",
    "if input(): import other",
    "raise SystemExit",
    "def (:",
]


def modules(tmp_path, source):
    (tmp_path / "helper.py").write_text(HELPER)
    (tmp_path / "day.py").write_text(source)
    steps = read_preamble(tmp_path / "day.py", tmp_path).steps
    return [step.target for step in steps if not step.value]


@pytest.mark.parametrize("head", HARMLESS + UNSAFE)
def test_an_import_is_made_ahead_only_after_harmless_statements(tmp_path, head):
    assert modules(tmp_path, f"{head}\nimport heavy") == (["heavy"] if head in HARMLESS else [])


def test_a_call_into_one_library_holds_back_the_next(tmp_path):
    head = "import first as f\ndef g(a: f.Array): f.go()\nclass G(f.Graph): pass\nimport second\n"
    assert modules(tmp_path, f"{head}f.setup()\nimport third") == ["first", "second"]
    assert modules(tmp_path, "from first import *\nsetup()\nimport second") == ["first"]


def test_helpers_are_followed_through_packages_and_added_folders(tmp_path):
    files = {
        "kit/__init__.py": "from . import grid\nimport one",
        "kit/grid.py": "from .paths import walk\nimport kit",
        "kit/paths.py": "import two",
        "far/away/tools.py": "import three",
    }
    for name, source in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_text(source)
    source = "import kit, sys\nsys.path.append('far/away')\nimport tools"
    assert modules(tmp_path, source) == ["two", "one", "three"]


def test_no_mangled_file_raises(tmp_path):
    rng = random.Random(1)
    found = 0
    for _ in range(300):
        text = list("\n".join([*rng.sample(HARMLESS + UNSAFE[:-1], 2), "import heavy"]))
        text[rng.randrange(len(text))] = rng.choice(["", ".", "\0", " ", "*", "\n", "é"])
        found += len(modules(tmp_path, "".join(text)))
    assert found > 5
