"""`aoc doctor`. `examination` lists the checks, and `tokens` and `privacy` hold the larger ones."""
