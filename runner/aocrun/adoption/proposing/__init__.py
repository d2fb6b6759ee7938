"""Works out what `aoc init` adds to aoc.toml. Start at `proposal.py`."""
