"""A key that `aoc watch` does not offer writes nothing in the way of `git stash pop`."""

from terminal import Session


def test_s_does_not_bring_back_an_answer_that_was_put_aside(folder, site):
    folder.write("aoc.toml", "")
    folder.write("solutions/aoc2021_day01.py", "def part1(t): return sum(map(int, t.split()))")
    folder.aoc("submit", 2021, 1, "--yes")
    (folder.root / "answers.toml").unlink()
    with Session(folder, "watch", "2021", "1") as watch:
        assert "s submits" not in watch.expect("(?s)60.*Watching.*q quits")
        watch.type("s")
        watch.expect("(?s)Not sent: that answer was accepted.*Watching")
    assert not (folder.root / "answers.toml").exists()
