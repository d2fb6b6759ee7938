"""Shelf"""

from __future__ import annotations

from typing import Any

from aocrun.topcoder import read_arguments


def mean(sizes: list[int]) -> float | None:
    return sum(sizes) / len(sizes)


def parse(text: str) -> list[Any]:
    return read_arguments(text)


def part1(arguments: list[Any]) -> float | None:
    return mean(*arguments)
