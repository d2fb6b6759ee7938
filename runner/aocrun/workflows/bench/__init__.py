"""`aoc bench`. It starts in `measuring`."""
