"""The probes. Each instance watches one spot in the code, where `rewriting.py` has put it.

A probe does what the code would have done, once and at the same moment. Beyond that it looks only
at built-in values, so no method of the user's is called that plain Python would not call.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from types import BuiltinMethodType
from typing import Any

from aocrun.common.sightings import Happening, Sighting, Spot
from aocrun.worker.probing import plain


class Probe:
    """Counts one kind of happening at one spot."""

    happening: Happening

    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self.times = 0
        self.first = ""

    def note(self, value: object, times: int = 1) -> None:
        if not self.times:
            self.first = plain.shown_briefly(value)
        self.times += times

    def sightings(self) -> list[Sighting]:
        if not self.times:
            return []
        return [Sighting(self.happening, self.spot, self.times, self.first)]


class OverwrittenKey(Probe):
    """`table[key] = value` becomes `probe.watched(table)[key] = value`."""

    happening = "overwritten_key"

    def watched(self, table: Any) -> Any:
        return WatchedDict(table, self) if id(type(table)) in plain.DICTS else table


class WatchedDict:
    """Tells a new key by the dict's size, since a look-up would hash the key once more."""

    def __init__(self, table: dict[Any, Any], probe: Probe) -> None:
        self.table = table
        self.probe = probe

    def __setitem__(self, key: Any, value: Any) -> None:
        size = len(self.table)
        self.table[key] = value
        if len(self.table) == size:
            self.probe.note(key)


class DroppedDuplicate(Probe):
    """Sees a set or a dict end up with fewer items than it was given.

    set(items)           probe.maker(set)(items)
    seen.add(item)       probe.adder(seen.add)(item)
    {key for ...}        probe.end(probe.begin(), {probe.offer(key) for ...})
    """

    happening = "dropped_duplicate"

    def __init__(self, spot: Spot) -> None:
        super().__init__(spot)
        self.offered: list[Any] = []  # to the comprehensions under way; recursion nests them

    def maker(self, make: Any) -> Any:
        if not (make is set or make is frozenset or make is dict):
            return make

        def watched_make(items: Any) -> Any:
            if id(type(items)) not in plain.STREAMS:
                return make(items)
            given: list[Any] = []
            made = make(copied_into(given, items))
            self.compare(list(map(key_of, given)) if make is dict else given, made)
            return made

        return watched_make

    def adder(self, add: Any) -> Any:
        if type(add) is not BuiltinMethodType or type(add.__self__) is not set:
            return add
        members = add.__self__

        def watched_add(item: Any) -> None:
            size = len(members)
            add(item)
            if len(members) == size:
                self.note(item)

        return watched_add

    def begin(self) -> int:
        return len(self.offered)

    def offer(self, key: Any) -> Any:
        self.offered.append(key)
        return key

    def end(self, start: int, made: Any) -> Any:
        self.compare(self.offered[start:], made)
        del self.offered[start:]
        return made

    def compare(self, given: list[Any], made: Any) -> None:
        dropped = len(given) - len(made)
        if dropped > 0:
            self.note(None if self.times else plain.first_repeat(given), dropped)


def copied_into(copy: list[Any], items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        copy.append(item)
        yield item


def key_of(pair: Any) -> Any:
    """Return the key of what `dict` took as a pair, or else a value that is not plain."""
    if id(type(pair)) in plain.SEQUENCES and pair:
        return pair[0]
    return NotImplemented


class SeveralMatches(Probe):
    """`line.find(word)` becomes `probe.searcher(line.find)(word)`."""

    happening = "several_matches"

    def searcher(self, search: Any) -> Any:
        if type(search) is not BuiltinMethodType:
            return search
        haystack = search.__self__
        if id(type(haystack)) not in plain.SEQUENCES:
            return search

        def watched_search(needle: Any) -> Any:
            if has_several(haystack, needle):
                self.note(needle)
            return search(needle)

        return watched_search


def has_several(haystack: Any, needle: Any) -> bool:
    if type(haystack) is str:
        return type(needle) is str and haystack.find(needle) != haystack.rfind(needle)
    if type(haystack) in (bytes, bytearray):
        return False
    return plain.is_plain(needle) and plain.are_plain(haystack) and haystack.count(needle) > 1


class SeveralDigits(Probe):
    """`str(number)` becomes `probe.speller(str)(number)`."""

    happening = "several_digits"

    def speller(self, spell: Any) -> Any:
        return self.spell if spell is str else spell

    def spell(self, value: Any) -> str:
        if type(value) is int and abs(value) > 9:
            self.note(value)
        return str(value)


class NegativeIndex(Probe):
    """Sees an index that counts from the end.

    row[x]               probe.item(row, x)
    row[x] = value       probe.watched(row)[x] = value
    row[x:]              row[probe.bound(x):]
    """

    happening = "negative_index"

    def item(self, container: Any, index: Any) -> Any:
        if type(index) is not int or index < 0:  # most indices need no second call
            self.check(container, index)
        return container[index]

    def watched(self, container: Any) -> Any:
        if plain.counts_from_the_end(container):
            return WatchedSequence(container, self)
        return container

    def bound(self, index: Any) -> Any:
        if type(index) is int and index < 0:
            self.note(index)
        return index

    def check(self, container: Any, index: Any) -> None:
        if type(container) is dict or not plain.counts_from_the_end(container):
            return
        axes = index if type(index) is tuple else (index,)
        for axis in axes:
            if type(axis) is int and axis < 0:
                self.note(index)
                return


class WatchedSequence:
    def __init__(self, sequence: Any, probe: NegativeIndex) -> None:
        self.sequence = sequence
        self.probe = probe

    def __getitem__(self, index: Any) -> Any:  # for `+=`, which then sets the item too
        return self.sequence[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self.probe.check(self.sequence, index)
        self.sequence[index] = value


class Tie(Probe):
    """Sees `<` or `>` meet equal values.

    a < b                probe.less(a, b)
    a < b <= c           probe.link(a) < probe.link(b) <= probe.link(c)
    """

    happening = "tie"

    def less(self, left: Any, right: Any) -> Any:
        result = left < right
        if result is False:
            self.check(left, right)
        return result

    def greater(self, left: Any, right: Any) -> Any:
        result = left > right
        if result is False:
            self.check(left, right)
        return result

    def link(self, value: Any) -> Link:
        return Link(value, self)

    def check(self, left: Any, right: Any) -> None:
        are_integers = type(left) is int and type(right) is int  # so most need no further call
        if (are_integers or plain.are_plain((left, right))) and left == right:
            self.note(left)


class Link:
    """Stands for an operand in a chain of comparisons, which Python itself then cuts short."""

    def __init__(self, value: Any, probe: Tie) -> None:
        self.value = value
        self.probe = probe

    def __lt__(self, other: Link) -> Any:
        return self.probe.less(self.value, other.value)

    def __gt__(self, other: Link) -> Any:
        return self.probe.greater(self.value, other.value)

    def __le__(self, other: Link) -> Any:
        return self.value <= other.value

    def __ge__(self, other: Link) -> Any:
        return self.value >= other.value


class Condition(Probe):
    """`if test:` becomes `if probe.held() if test else probe.failed():`."""

    def __init__(self, spot: Spot) -> None:
        super().__init__(spot)
        self.times_false = 0

    def held(self) -> bool:
        self.times += 1
        return True

    def failed(self) -> bool:
        self.times_false += 1
        return False

    def sightings(self) -> list[Sighting]:
        ways = [
            Sighting("true", self.spot, self.times, ""),
            Sighting("false", self.spot, self.times_false, ""),
        ]
        return [way for way in ways if way.times]
