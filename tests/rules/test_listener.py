"""A relay stands between the work and the screen, so what it does not pass on is never shown."""

import inspect
from unittest.mock import Mock

import pytest

from aocrun.core.listener import Listener, Relay

MESSAGES = sorted(name for name in vars(Listener) if name[0] != "_" and name != "check_cancelled")


@pytest.mark.parametrize("name", MESSAGES)
def test_a_relay_passes_on_every_message(name):
    screen = Mock()
    method = getattr(Relay(screen), name)
    arguments = list(inspect.signature(method).parameters)
    method(*arguments)
    getattr(screen, name).assert_called_once_with(*arguments)
