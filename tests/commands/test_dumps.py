"""A file with over a quarter of an input's rare words holds that input, in any order or form."""

import json
import random

import pytest

from aocrun.workspace.quotes import text_holds_an_input
from repos import DAY, INPUT, taken


def numbers(seed, count=1000, among=range(1000, 99_999)):
    return random.Random(seed).choices(among, k=count)


def words(seed, letters, length, count=1000):
    chance = random.Random(seed)
    return ["".join(chance.choices(letters, k=length)) for _ in range(count)]


def lines(values, form="{}"):
    return "".join(form.format(value) + "\n" for value in values)


def holds(data, values):
    return text_holds_an_input(data.encode(), [lines(values)])


VALUES = numbers(1)
DUMPS = {
    "dump.json": json.dumps(sorted(VALUES)),
    "reversed.log": str(VALUES[::-1]),
    "floats.log": str([float(value) for value in sorted(VALUES)]),
    "savetxt.csv": lines(VALUES, "{:.18e}"),
    "sorted.log": lines(sorted(VALUES), "x={}"),
    "escaped.json": json.dumps(lines(sorted(VALUES))),
    "head.log": lines(sorted(VALUES)[:400], "x={}"),
    "pasted.toml": f"[[example]]\ninput = '''\n{lines(VALUES[300:750])}'''\n",
}
SHARED = {
    "tenth.toml": f"[[example]]\ninput = '''\n{lines(VALUES[::10])}'''\n",
    "counter.log": lines(range(100_000)),
    "generated.log": lines(numbers(2)),
}
PRIMES = [n for n in range(2, 60_000) if all(n % d for d in range(2, int(n**0.5) + 1))]
SHAPES = {
    "numbers": lambda seed, count: numbers(seed, count, range(1000, 5000)),
    "round numbers": lambda seed, count: numbers(seed, count, range(1000, 99_999, 25)),
    "bits": lambda seed, count: words(seed, "01", 12, count),
    "names": lambda seed, count: words(seed, "abcdefghijklmnop", 3, count),
    "rows": lambda seed, count: words(seed, ".#", 12, count),
}


def test_git_takes_no_dump_and_doctor_finds_a_tracked_one(native, site):
    native.write(INPUT, lines(VALUES))
    native.aoc("run", DAY)
    for name, text in (DUMPS | SHARED).items():
        native.write(name, text)
    native.aoc("list")
    assert sorted(taken(native)) == sorted(SHARED)
    native.git("add", "-f", "dump.json")
    doctor = native.aoc("doctor")
    assert doctor.code == 1 and "dump.json" in doctor.text


@pytest.mark.parametrize("make", SHAPES.values(), ids=SHAPES)
def test_a_dump_is_told_from_another_input_of_its_shape(make):
    values = make(1, 1000)
    assert holds(json.dumps(sorted(values)), values)
    for count in (300, 1000, 3000, 10_000):
        assert not holds(lines(make(2, count)), values)


def test_a_table_from_which_the_input_was_drawn_is_no_dump():
    assert not holds(str(PRIMES), numbers(1, 500, PRIMES))
    dictionary = words(1, "abcdefghijklmnopqrstuvwxyz", 6, 10_000)
    assert not holds(lines(sorted(dictionary)), numbers(1, 500, dictionary))


def test_a_counter_is_no_dump_of_numbers_among_names():
    mixed = [*numbers(1, 400, range(100, 1000)), *words(1, "abcdefghijklmnop", 3, 400)]
    assert not holds(lines(range(1000)), mixed)


def test_a_short_heading_with_every_rare_word_may_be_shared():
    heading = words(1, "abcdefgh", 8, 50)
    assert not holds(lines(heading), [*heading, *numbers(1, 2000, range(99))])


@pytest.mark.parametrize("form", ["{}", "at: {}"], ids=["pasted", "logged"])
def test_two_fifths_of_an_input_without_rare_words_count_in_their_order(form):
    values = [f"{value // 100},{value % 100}" for value in numbers(1, among=range(10_000))]
    assert holds("mine\n" + lines(values[:400], form), values)
    assert not holds("mine\n" + lines(values[:100], form), values)


@pytest.mark.parametrize("among", [range(100), range(1900)], ids=["two digits", "dense"])
def test_small_numbers_count_if_each_comes_as_often_as_in_the_input(among):
    values = numbers(1, among=among)
    assert holds(f"sorted: {sorted(values)}\nPart 1: 7", values)
    assert not holds(str(sorted(numbers(2, among=among))), values)
    assert not holds(lines(among) * 30, values)


def test_another_shuffle_is_no_dump_of_a_shuffled_deck():
    first, second = (random.Random(seed).sample(range(50), 50) * 2 for seed in (1, 2))
    assert not holds(lines(second), first)
