"""Everybody Codes. Every command loads this, so what is slow to import is loaded on use."""

import os
from pathlib import Path

from aocrun.core.listener import Listener
from aocrun.core.model import Statement
from aocrun.files.secrets import TOKEN
from aocrun.sites.everybody import calendar
from aocrun.sites.interface import Connection, ForeignCache, Page, Token
from aocrun.sites.tokens import token_in_file

ECD_VARIABLE = "ECD_TOKEN"


def ecd_token_file() -> Path:
    return Path(os.path.expanduser("~/.config/ecd/token"))


class EcdFiles(ForeignCache):
    """Reads everybody-codes-data's token, but not its inputs, whose seed is tied to no token."""

    token_variables = (ECD_VARIABLE,)

    def token_files(self) -> dict[Path, str]:
        return {ecd_token_file(): f"({TOKEN})"}

    def token(self, user: str | None = None) -> Token | None:
        if user is not None:
            return None
        if secret := os.environ.get(ECD_VARIABLE, "").strip():
            return Token(secret, f"{ECD_VARIABLE} in the environment")
        return token_in_file(ecd_token_file())


class Everybody:
    name = calendar.NAME
    input_names = "ec*_quest*"
    title = "Everybody Codes"
    token_name = "EC_SESSION"
    cookie = "everybody-codes"
    how_to_get_token = "Log in to Everybody Codes, and copy the session cookie from your profile."
    cache = EcdFiles()

    event = staticmethod(calendar.event_of)
    puzzle = staticmethod(calendar.quest_of)
    named = staticmethod(calendar.named)
    puzzle_at = staticmethod(calendar.quest_at)
    pause_before_asking = staticmethod(calendar.pause_before_asking)

    def not_an_input(self, text: str) -> None:
        return None  # its inputs are decrypted, which nothing else survives

    def connect(self, token: Token | None, contact: str | None, listener: Listener) -> Connection:
        from aocrun.sites.everybody.connection import EverybodyConnection

        return EverybodyConnection(self, token, contact, listener)

    def read_page(self, source: str) -> Page:
        from aocrun.sites.everybody.description import Description

        return Description.from_json(source).as_page()

    def statement(self, page: Page) -> Statement:
        from aocrun.sites.everybody.examples import statement_of

        return statement_of(page)
