"""What the commands share: which puzzles there are, what is known of each, and what to run."""
