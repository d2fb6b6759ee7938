"""Git takes no token that only its shape gives away, as before `aoc login`."""

import pytest

from repos import taken

SALTED = b"Salted__".hex()


@pytest.mark.parametrize(
    ("name", "line", "token"),
    [
        ("gradle.properties", "aoc={}", SALTED + "1a2b" * 28),
        ("get.sh", "C={}", SALTED + "3c4d" * 20),
        ("README.md", "Mine is {}.", SALTED + "5e6f" * 28),
        ("Makefile", "COOKIE := {}", "7a8b" * 24),
        ("Makefile", "SESSION ?= {}", "7a8b" * 24),
        ("cookies.txt", ".example.org\tTRUE\t/\tTRUE\t0\tsession\t{}", "7a8b" * 24),
        ("get.rs", 'const SESSION: &str = "{}";', "7a8b" * 24),
        ("get.rb", "jar = {{ 'session' => '{}' }}", "7a8b" * 24),
    ],
)
def test_a_token_in_any_form(repo, name, line, token):
    repo.write(name, line.format(token) + "\n")
    assert token not in repo.aoc("init", "--yes").text
    assert name not in taken(repo)


def test_placeholders_and_checksums_stay(repo):
    lines = [f"aoc={SALTED}...", f"aoc={SALTED}{'0' * 112}", f"token.py  {'7a8b' * 32}"]
    repo.write("README.md", "\n".join(lines))
    repo.aoc("init", "--yes")
    assert "README.md" in taken(repo)
