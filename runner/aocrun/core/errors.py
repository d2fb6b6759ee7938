"""Failures that are shown as a message, never as a traceback."""


class AocError(Exception):
    """The command cannot do its job. The message names the cause, the place and the way out."""

    exit_code = 2


class Refusal(AocError):
    """An answer was not sent, because that could waste a guess."""

    exit_code = 1


class Cancelled(Exception):
    """The work in progress is out of date, or the user wants something else."""
