"""Advent of Code. Every command loads this, so what is slow to import is loaded on use."""

from aocrun.core.listener import Listener
from aocrun.core.model import Event, Statement
from aocrun.sites.advent import calendar, replies
from aocrun.sites.advent.aocd_cache import AocdCache
from aocrun.sites.interface import Connection, Page, Token


class Advent:
    name = calendar.NAME
    input_names = "aoc*"
    title = "Advent of Code"
    token_name = "AOC_SESSION"
    cookie = "session"
    how_to_get_token = replies.HOW_TO_GET_TOKEN
    cache = AocdCache()

    event = staticmethod(calendar.event_of)
    puzzle = staticmethod(calendar.day_of)
    named = staticmethod(calendar.named)
    puzzle_at = staticmethod(calendar.day_at)
    current = staticmethod(calendar.current)
    pause_before_asking = staticmethod(calendar.pause_before_asking)
    not_an_input = staticmethod(replies.not_an_input)

    def latest_event(self, now: float) -> Event | None:
        return calendar.event_of(calendar.latest_year(now))

    def connect(self, token: Token | None, contact: str | None, listener: Listener) -> Connection:
        from aocrun.sites.advent.connection import AdventConnection

        return AdventConnection(token, contact, listener)

    def read_page(self, source: str) -> Page:
        from aocrun.sites.advent.page import read_document

        return read_document(source).page

    def statement(self, page: Page) -> Statement:
        from aocrun.sites.advent.examples import statement_of
        from aocrun.sites.advent.page import read_document

        return statement_of(read_document(page.source))
