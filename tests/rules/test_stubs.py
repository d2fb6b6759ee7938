"""Which parameters of an example a solution can take."""

import pytest

from aocrun.puzzles.stubs import parameters_of


@pytest.mark.parametrize("signature", ["data, steps=6", "data, *, steps=6", "data, /, steps=6"])
def test_a_parameter_counts_however_it_is_declared(tmp_path, signature):
    path = tmp_path / "demo.py"
    path.write_text(f"def part1({signature}): ...")
    assert parameters_of(path) == {"steps"}
