"""Does the work of `aoc init` and `aoc run --pick`, which write aoc.toml. Start at `steps.py`."""
