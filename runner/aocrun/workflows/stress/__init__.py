"""`aoc stress`. It starts in `hunt`."""
