"""`aoc doctor`: says what is wrong with the set-up."""

from aocrun.display.terminal import SCREEN, say

HEALTH_MARKS = {"fine": ("✓", ""), "note": ("-", "yellow"), "problem": ("✗", "red")}
TEXT_COLUMN = 13  # after the mark and the topic


def doctor_command() -> int:
    """Check the install, the workspace and the token.

    \b
    aoc doctor
    """
    from aocrun.workflows.doctor.examination import examine

    exit_code = 0
    for topic, (health, text) in examine(SCREEN):
        mark, style = HEALTH_MARKS[health]
        indented = text.replace("\n", "\n" + " " * TEXT_COLUMN)
        say(f"{mark} {topic:<10} {indented}", style, indent=TEXT_COLUMN)
        if health == "problem":
            exit_code = 1
    return exit_code
