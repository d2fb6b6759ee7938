"""Measure the speed targets side by side: `python benchmarks/speed.py [NAME ...]`.

It times the `aoc` of the Python that runs it, as whole processes, and needs the `bench` extra.
It needs no network and no token.
"""

import argparse
import os
import platform
import sys
import tempfile
from functools import partial
from pathlib import Path

import baseline
import day18
import each_command
import libraries
import overhead
import sharing
import wrong_answer

MEASURES = {
    "check": libraries.check,
    "save": libraries.save,
    "quick-puzzles": libraries.quick_puzzles,
    "check-without-fork": sharing.check,
    "save-without-fork": sharing.save,
    "quick-puzzles-without-fork": sharing.quick_puzzles,
    "slowest-last": overhead.slowest_last,
    "one-trivial": overhead.one_trivial,
    "part-time": libraries.part_time,
    "one-puzzle": each_command.one_puzzle,
    "all-puzzles": each_command.all_puzzles,
    "why": wrong_answer.why,
    "against": wrong_answer.against,
    "empty-part": overhead.empty_part,
    "adopted-part": overhead.adopted_part,
    "trivial-save": overhead.trivial_save,
    "idle-watch": overhead.idle_watch,
    "sampling": overhead.sampling,
    "day18": day18.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(MEASURES))
    parser.add_argument(
        "--baseline", metavar="AOC", help="another release's command, for `baseline` and `stress`"
    )
    options = parser.parse_args()
    if options.baseline:
        MEASURES["baseline"] = partial(baseline.against, other=options.baseline)
        MEASURES["stress"] = partial(sharing.stress, other=options.baseline)
    names = options.names or list(MEASURES)
    if unknown := [name for name in names if name not in MEASURES]:
        parser.error(f"{unknown[0]} is not one of {', '.join(MEASURES)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print("Each figure is a median, with its range and the number of runs.")
    missed = 0
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            for row in MEASURES[name](Path(scratch)):
                verdict = "met" if row.met else "MISSED"
                print(f"[{name}] {row.work}\n  {row.measured}\n  {verdict}: {row.target}")
                sys.stdout.flush()
                missed += not row.met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
