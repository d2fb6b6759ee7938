"""A solution's prints have their colours where they go straight to a terminal, and only there."""

import pytest

from terminal import Session

RED = b"\x1b[31mwarm"
COLOURED = """
    import io, os, rich, rich.console
    def part1(text):
        rich.print("[red]warm[/red]")
        captured = io.StringIO()
        rich.console.Console(file=captured).print("[red]kept[/red]", end="")
        return f"{captured.getvalue()}-{os.isatty(1)}"
"""


@pytest.mark.parametrize("command", ["watch", "run"])
def test_prints_have_colours_on_a_terminal_but_what_is_captured_has_none(folder, command):
    folder.puzzle(COLOURED)
    with Session(folder, command, "demo") as session:
        session.expect(" kept-True ")
        assert RED in session.raw


def test_prints_have_no_colours_in_a_pipe(folder):
    folder.puzzle(COLOURED)
    run = folder.aoc("run", "demo")
    assert "kept-False" in run.out
    assert "\x1b" not in run.out


def test_prints_that_are_kept_for_a_failure_have_no_colours(folder):
    folder.puzzle(COLOURED, examples='[[example]]\ninput = "1"\npart1 = 1')
    with Session(folder, "check") as session:
        session.expect(r"(?s)kept-False.*printed +warm\r")


def test_an_adopted_script_has_colours_and_its_answers_are_read_without_them(folder):
    layout = '[[layout]]\nsolution = "{year}/day{day:02}.py"\ninput = "{year}/day{day:02}.txt"'
    folder.write("aoc.toml", layout)
    folder.write("2021/day01.txt", "4242")
    script = """
        from rich import print
        number = int(open("2021/day01.txt").read())
        print("[red]warm[/red] up")
        print("[bold]Part 1:[/bold]", number + 1)
    """
    folder.write("2021/day01.py", script)
    with Session(folder, "watch") as watch:
        watch.expect(r"real input +part 1 +4243 +\?")
        assert RED in watch.raw
