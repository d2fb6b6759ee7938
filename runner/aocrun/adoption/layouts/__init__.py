"""Reads what aoc.toml says: its path patterns, its tables, and the files that they place."""
