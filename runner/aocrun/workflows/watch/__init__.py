"""`aoc watch`. It starts in `watcher`."""
