"""`pytest --aoc`. Every pytest run imports this, so it loads nothing more without the flag."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--aoc", action="store_true", help="test the examples of aoc solutions")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("aoc"):
        from aocrun.pytest_plugin.collection import register_plugins

        register_plugins(config)
