"""The solutions of an adopted repo. A native workspace never imports this."""

from aocrun.adoption.layout import Place, Rule, Rules, layout_of, new_place, places, read_rules
from aocrun.core.errors import AocError
from aocrun.core.model import Shape, Solution
from aocrun.sites.advent.calendar import Day
from aocrun.workspace.root import Workspace

# Until its text has been read, nobody knows that a file is safe to run.
UNREAD = Shape({"refusal": "It was not run, because it has not been inspected."})
MOST_NAMED = 5


def with_adopted(workspace: Workspace, native: list[Solution]) -> list[Solution]:
    root, rules = workspace.root, read_rules(workspace.settings.adopted)
    found = places(root, rules).values()
    taken = {path for place in found for path in (*place.paths, place.part2(root))}

    folders = {place.paths[0].rpartition("/")[0] for place in found} - {"solutions"}

    def stays_native(solution: Solution) -> bool:
        path = solution.path.relative_to(root).as_posix()
        beside = solution.day is None and path.rpartition("/")[0] in folders
        return not (beside or path in taken or layout_of(rules, path))

    adopted = [solution_at(workspace, place) for place in found if not place.own.skip]
    return [*filter(stays_native, native), *adopted]


def solution_at(workspace: Workspace, place: Place) -> Solution:
    root, day = workspace.root, place.day
    return Solution(day.id, root / place.paths[0], root, root / place.input, day, UNREAD)


def planned_in_layout(workspace: Workspace, day: Day) -> Solution | None:
    rules = read_rules(workspace.settings.adopted)
    if rules.puzzles.get(day, Rule()).skip:
        return None
    place = new_place(workspace.root, rules, day)
    return solution_at(workspace, place) if place else None


def with_shapes(workspace: Workspace, solutions: list[Solution], named: bool) -> list[Solution]:
    """A file that must not run is an error if `named`; else it gets a shape that refuses to."""
    rules = read_rules(workspace.settings.adopted)
    found = places(workspace.root, rules)
    shaped = []
    for solution in solutions:
        if solution.shape or not solution.path.is_relative_to(workspace.root / "solutions"):
            solution = with_shape(workspace, rules, found, solution)
        if named and (reason := refusal(solution)):
            raise AocError(reason)
        shaped.append(solution)
    return shaped


def with_shape(
    workspace: Workspace, rules: Rules, found: dict[Day, Place], solution: Solution
) -> Solution:
    from aocrun.adoption.names import read_name
    from aocrun.adoption.shapes import shape_of

    root = workspace.root
    if not solution.path.is_relative_to(root):
        return solution
    path = solution.path.relative_to(root).as_posix()
    years = {day.year for day in found}
    day = solution.day or read_name(path).day_in(years.pop() if len(years) == 1 else None)
    place = found.get(day) if day else None
    if place and solution.shape is None:
        solution = solution_at(workspace, place)._replace(path=solution.path)
    if place and path != place.paths[0]:  # named by its path: another take on that day
        own = Rule(input=place.own.input, allow_submit=place.own.allow_submit)
        place = Place(place.day, [path], place.layout._replace(part2=None), own)
    return solution._replace(shape=shape_of(solution, place))


def refusal(solution: Solution) -> str | None:
    """Why the file is left out, if it is."""
    reason: str | None = solution.shape.adapter.get("refusal") if solution.shape else None
    return reason


def runnable(solutions: list[Solution]) -> tuple[list[Solution], list[str]]:
    """Those that may run, and what to tell the user about the others."""
    notes = list(filter(None, map(refusal, solutions)))
    if len(notes) > MOST_NAMED:
        notes[1:] = [f"{len(notes) - 1:,} more are left out; `aoc init` names them."]
    kept = [solution for solution in solutions if not refusal(solution)]
    if not kept:
        raise AocError("\n".join(notes))
    return kept, notes


def skipped(workspace: Workspace, puzzle_id: str | None) -> str | None:
    puzzles = read_rules(workspace.settings.adopted).puzzles
    if any(day.id == puzzle_id and rule.skip for day, rule in puzzles.items()):
        return f"{puzzle_id} is left out by `skip` under [puzzle.{puzzle_id}] in aoc.toml."
    return None
