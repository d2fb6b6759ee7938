"""`aoc new` and `aoc examples`."""
