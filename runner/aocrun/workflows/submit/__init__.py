"""`aoc submit` sends one answer, unless that would waste a guess. Start at `submission.py`."""
