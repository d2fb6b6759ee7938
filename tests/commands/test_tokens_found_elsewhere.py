"""A token that one file gives away is known in all others, under any name."""

import pytest

from repos import taken

SECRET = "5a" * 64
LAUNCH = ".vscode/launch.json"
GIVEAWAYS = [("cookie", SECRET), ("get.py", f"session = '{SECRET}'\n")]


def write_launch_file(repo):
    repo.write(LAUNCH, f'{{"env": {{"S": "{SECRET}"}}}}\n')


@pytest.mark.parametrize(("name", "text"), GIVEAWAYS)
def test_init_ignores_both(repo, name, text):
    repo.write(name, text)
    write_launch_file(repo)
    repo.aoc("init", "--yes")
    assert not {name, LAUNCH} & set(taken(repo))


@pytest.mark.parametrize(("name", "text"), GIVEAWAYS)
@pytest.mark.parametrize("is_found_before", [False, True])
def test_a_sweep_ignores_both(native, name, text, is_found_before):
    native.write(name, text)
    if is_found_before:
        native.aoc("list")
    write_launch_file(native)
    native.aoc("list")
    assert not {name, LAUNCH} & set(taken(native))
