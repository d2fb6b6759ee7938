"""Each library that is kept warm gives what it gives under plain Python.

Those that are not installed are skipped. `TEST_LIBRARIES_PYTHON` may name a Python that has more.
"""

import os
import sys

import pytest

from aocrun.common.imports import WELL_KNOWN

PYTHON = os.environ.get("TEST_LIBRARIES_PYTHON", sys.executable)
# By library: its import, and what to work out with it from `numbers`, or from the file at `path`.
TRIALS = {
    "aocd": ("import aocd", "callable(aocd.get_data)"),
    "ecd": ("import ecd", "callable(ecd.get_inputs)"),
    "numpy": ("import numpy as np", "np.linalg.det(np.diag(np.loadtxt(path))).round()"),
    "scipy": (
        "from scipy import optimize",
        "optimize.milp(numbers, integrality=1, bounds=optimize.Bounds(2, 9)).fun",
    ),
    "pandas": ("import pandas", "pandas.read_csv(path, header=None)[0].sum()"),
    "numba": ("import numba", "numba.njit(lambda a, b, c: a * b + c)(*numbers)"),
    "sympy": ("import sympy", "sympy.solve(sympy.Symbol('x') ** 2 - sum(numbers))"),
    "mpmath": ("import mpmath", "mpmath.sqrt(sum(numbers))"),
    "z3": ("import z3", "z3.solve(z3.Int('x') * 2 == sum(numbers))"),
    "ortools": (
        "from ortools.sat.python import cp_model",
        "[model := cp_model.CpModel(), x := model.new_int_var(0, sum(numbers), 'x'), "
        "model.maximize(x), s := cp_model.CpSolver(), s.solve(model), s.value(x)][-1]",
    ),
    "pulp": ("import pulp", "pulp.lpSum(numbers), pulp.LpProblem('a', pulp.LpMaximize).sense"),
    "networkx": ("import networkx as nx", "nx.shortest_path(nx.path_graph(numbers), numbers[0])"),
    "igraph": ("import igraph", "igraph.Graph.Ring(sum(numbers)).diameter()"),
    "rustworkx": ("import rustworkx as rx", "rx.generators.grid_graph(*numbers[:2]).num_edges()"),
    "shapely": ("import shapely", "shapely.box(0, *numbers).area"),
    "more_itertools": ("from more_itertools import *", "list(windowed(numbers, 2))"),
    "toolz": ("import toolz", "toolz.frequencies(numbers)"),
    "sortedcontainers": ("from sortedcontainers import SortedList", "SortedList(numbers)"),
    "frozendict": ("from frozendict import frozendict", "frozendict(enumerate(numbers))"),
    "bitarray": ("from bitarray.util import int2ba", "int2ba(sum(numbers))"),
    "attr": ("import attr", "attr.make_class('Point', ['x', 'y', 'z'])(*numbers)"),
    "attrs": ("import attrs", "attrs.make_class('Point', ['x', 'y', 'z'])(*numbers)"),
    "regex": ("import regex", "regex.findall('..', str(numbers), overlapped=True)"),
    "parse": ("import parse", "parse.parse('[{:d}, {:d}, {:d}]', str(numbers))"),
    "pyparsing": ("import pyparsing as pp", "pp.Word(pp.nums).search_string(str(numbers))"),
    "lark": ("import lark", "lark.Lark('start: /.+/').parse(str(numbers))"),
    "tqdm": ("from tqdm import tqdm", "sum(tqdm(numbers))"),
    "rich": ("import rich.console", "rich.print(numbers)"),
    "termcolor": ("import termcolor", "termcolor.cprint(numbers, 'red')"),
    "colorama": ("import colorama", "colorama.init(), print(colorama.Fore.RED, numbers)"),
    "matplotlib": (
        "import matplotlib.pyplot as plt",
        "plt.plot(numbers)[0].get_ydata(), plt.savefig(path + '.png'), plt.ylim()",
    ),
    "PIL": ("from PIL import Image", "Image.new('RGB', (1, 1), tuple(numbers)).tobytes()"),
}
SCRIPT = """
{head}
path = "inputs/aoc2021_day01.txt"
with open(path) as file:
    numbers = [int(line) for line in file]
found = {expression}
print(repr(found))
print("Part 1:", 777)
"""


def test_each_has_a_trial():
    assert TRIALS.keys() == WELL_KNOWN


@pytest.mark.parametrize("library", TRIALS)
def test_it_gives_and_prints_the_same(folder, library):
    head, expression = TRIALS[library]
    folder.write("day1.py", SCRIPT.format(head=head, expression=expression))
    folder.write("inputs/aoc2021_day01.txt", "3\n8\n5\n")
    layout = '[[layout]]\nsolution = "day{day}.py"\nyear = 2021'
    folder.write("aoc.toml", f"python = '{PYTHON}'\n{layout}")
    plain = folder.aoc("day1.py", command=[PYTHON])
    if f"No module named '{library}'" in plain.err:
        pytest.skip(f"{library} is not installed")
    assert plain.code == 0, plain
    warm = folder.aoc("run", "--part", 1)
    assert warm.code == 0, warm
    assert plain.out in warm.out
