"""`aoc submit`. It starts in `submission`."""
