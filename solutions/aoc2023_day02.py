"""Cube Conundrum

In each game, handfuls of red, green and blue cubes are drawn from a bag and put back. Part 1 sums
the ids of the games that a given bag allows. Part 2 sums the product of the three counts in each
game's smallest possible bag.

Only the greatest count of each colour in a game matters: those three counts are its smallest bag,
and any bag that holds at least as many allows the game.
"""

from random import Random

COLOURS = ("red", "green", "blue")

Cubes = dict[str, int]  # a count for every colour
Game = tuple[int, list[Cubes]]  # its id and its handfuls


def parse(text: str) -> list[Game]:
    games = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                games.append(parse_game(line))
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
    return games


def parse_game(line: str) -> Game:
    heading, colon, handfuls = line.partition(":")
    words = heading.split()
    if not colon or len(words) != 2 or words[0] != "Game":
        raise ValueError(f"expected a line like 'Game 1: 3 blue; 4 red', not {line!r}")
    return parse_number(words[1], "id"), [parse_handful(part) for part in handfuls.split(";")]


def parse_handful(handful: str) -> Cubes:
    cubes = dict.fromkeys(COLOURS, 0)
    for item in handful.split(","):
        words = item.split()
        if len(words) != 2:
            raise ValueError(f"expected a count and a colour, not {item.strip()!r}")
        count, colour = words
        if colour.lower() not in COLOURS:
            raise ValueError(f"the colour must be red, green or blue, not {colour!r}")
        cubes[colour.lower()] += parse_number(count, "count")
    return cubes


def parse_number(word: str, meaning: str) -> int:
    if not word.isdecimal():
        raise ValueError(f"the {meaning} must be a whole number, not {word!r}")
    return int(word)


def part1(games: list[Game], *, red: int = 12, green: int = 13, blue: int = 14) -> int:
    total = 0
    for game_id, handfuls in games:
        bag = smallest_bag(handfuls)
        if bag["red"] <= red and bag["green"] <= green and bag["blue"] <= blue:
            total += game_id
    return total


def part2(games: list[Game]) -> int:
    bags = (smallest_bag(handfuls) for _, handfuls in games)
    return sum(bag["red"] * bag["green"] * bag["blue"] for bag in bags)


def smallest_bag(handfuls: list[Cubes]) -> Cubes:
    return {colour: max(handful[colour] for handful in handfuls) for colour in COLOURS}


# `aoc check` and `aoc stress` compare the parts with these plain versions.


def every_handful(games: list[Game], *, red: int = 12, green: int = 13, blue: int = 14) -> int:
    bag = {"red": red, "green": green, "blue": blue}
    return sum(
        game_id
        for game_id, handfuls in games
        if all(handful[colour] <= bag[colour] for handful in handfuls for colour in COLOURS)
    )


def grow_the_bag(games: list[Game]) -> int:
    """Start each game with an empty bag, and add a cube whenever one is missing."""
    total = 0
    for _, handfuls in games:
        bag = dict.fromkeys(COLOURS, 0)
        for handful in handfuls:
            for colour in COLOURS:
                while bag[colour] < handful[colour]:
                    bag[colour] += 1
        total += bag["red"] * bag["green"] * bag["blue"]
    return total


VARIANTS = {"part1": [every_handful], "part2": [grow_the_bag]}


def generate(rng: Random, size: int) -> str:
    """`size` games, with counts on both sides of the limits, and colours missing or repeated."""

    def handful() -> str:
        colours = rng.choices(COLOURS, k=rng.randint(1, 3))
        return ", ".join(f"{rng.randint(1, 15)} {colour}" for colour in colours)

    def game() -> str:
        return "; ".join(handful() for _ in range(rng.randint(1, 4)))

    return "\n".join(f"Game {game_id}: {game()}" for game_id in range(1, size + 1))
