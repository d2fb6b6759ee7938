"""`aoc bench`. It starts in `measuring`, which uses the other modules in this order.

- `revision` copies the git revision to compare with.
- `sampling` runs the jobs, in batches.
- `summary` turns samples into a measurement, and `ratios` compares two.
- `saving` writes timings.toml.
"""
