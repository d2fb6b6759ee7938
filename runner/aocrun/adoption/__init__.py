"""Runs repos that have a layout of their own. A plain run of a module never imports this.

`repo.py` is the way in. It joins what aoc.toml says (`layouts/`) with what each file's syntax tree
shows (`trees/`). `proposing/` works out the tables that `aoc init` adds to aoc.toml.
"""
