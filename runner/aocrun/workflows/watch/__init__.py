"""`aoc watch` runs a solution on each save, and acts on keys. Start at `watcher.py`."""
