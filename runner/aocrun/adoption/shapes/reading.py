"""Reads one file as functions where that is certain, and else as a script."""

import ast
import re
from pathlib import Path
from typing import Any, NamedTuple

from aocrun.adoption.shapes import calls
from aocrun.adoption.shapes.argument import wanted_by
from aocrun.adoption.shapes.calls import Recipe
from aocrun.adoption.shapes.reach import Program
from aocrun.adoption.shapes.sources import sources_in
from aocrun.adoption.shapes.steps import Step, Straightener
from aocrun.adoption.shapes.syntax import (
    DEFINITIONS,
    Unclear,
    functions_of,
    inside,
    inside_all,
    is_main_guard,
    name_of,
    names_in,
    part_names,
    prints,
    results_of,
)
from aocrun.worker.adopted.feed import INPUT_NAME

SOLVER_NAMES = ("solve", "solution", "main", "run")
TIMING = re.compile(r"time|elapsed|took|perf_counter", re.IGNORECASE)


class Reading(NamedTuple):
    """How the worker gets one part's answer."""

    plan: dict[str, Any]
    printed: bool = False
    own_input: bool = False
    argument: str | None = None  # the kind, where no call in the file shows it


class Reader:
    def __init__(self, tree: ast.Module, path: Path, root: Path) -> None:
        self.tree, self.functions = tree, functions_of(tree)
        self.program = Program(tree, path, root)
        top = [node for node in tree.body if not isinstance(node, DEFINITIONS)]
        self.run = self.program.reached(n for n in top if "VARIANTS" not in names_in(n, ast.Store))

    def read(
        self, wanted: tuple[int, ...], chosen: str | None, usual: str | None
    ) -> dict[int, Reading]:
        if (chosen or usual) == "script":
            return dict.fromkeys(wanted, self.script())
        try:
            parts = part_names(self.functions)
            if wanted[0] not in parts:
                return self.without_parts(wanted, chosen, usual)
            if not chosen and self.runs_itself(set(parts.values())):
                readings = self.driven(parts, wanted, usual)
            else:
                readings = self.all_undriven(parts, chosen, usual)
            return {part: readings[part] for part in wanted if part in readings}
        except (Unclear, RecursionError):
            if not prints(self.run):
                raise
            return dict.fromkeys(wanted, self.script())

    def runs_itself(self, parts: set[str]) -> bool:
        return not parts.isdisjoint(map(name_of, self.run))

    def script(self) -> Reading:
        sources = sources_in(self.run + self.program.reached(self.program.on_import))
        return Reading({"argv": sources.argv}, True, not sources.takes_any_input)

    def driven(
        self, parts: dict[int, str], wanted: tuple[int, ...], usual: str | None
    ) -> dict[int, Reading]:
        steps = Straightener(self.functions, set(parts.values())).steps(self.tree)
        recipes = calls.as_the_file_does(steps, self.functions, parts)
        if not recipes and not prints(self.run):  # it only tests them
            return self.all_undriven(parts, None, usual)
        if not recipes or (2 in wanted and 2 not in parts and answers_shown(steps) > 1):
            raise Unclear("nothing shows how its parts are called")
        return {
            part: self.reading(calls.on_any_input(recipe, self.functions))
            for part, recipe in recipes.items()
        }

    def all_undriven(
        self, parts: dict[int, str], chosen: str | None, usual: str | None
    ) -> dict[int, Reading]:
        """Both parts start from the same, so one that shows it speaks for the other."""
        functions = [self.functions[name] for name in parts.values()]
        if not any(calls.parser_for(each, self.functions, self.program) for each in functions):
            usual = next(filter(None, (wanted_by(f, self.functions) for f in functions)), usual)
        return {part: self.undriven(name, chosen, usual) for part, name in parts.items()}

    def undriven(self, name: str, chosen: str | None, usual: str | None) -> Reading:
        call, kind = calls.by_its_text(name, self.functions, self.program, chosen, usual)
        steps = [
            Step(node, place)
            for place, node in enumerate(self.tree.body)
            if not is_main_guard(node) and not (isinstance(node, ast.Expr) and prints(inside(node)))
        ]
        return self.reading(Recipe(steps, call))._replace(argument=kind)

    def without_parts(
        self, wanted: tuple[int, ...], chosen: str | None, usual: str | None
    ) -> dict[int, Reading]:
        """One function that gives both answers, for a runner of the user's to call."""
        solve = next(filter(None, map(self.functions.get, SOLVER_NAMES)), None)
        if solve is None or wanted != (1, 2) or (prints(self.run) and not chosen):
            raise Unclear("it has no function for part 1, and prints nothing")
        results = results_of(solve)
        if not results and prints(self.program.reached([solve])):
            both = self.undriven(solve.name, chosen, usual)
            return dict.fromkeys(wanted, both._replace(plan=both.plan | {"both": True}))
        pairs = results and all(isinstance(n, ast.Tuple) and len(n.elts) == 2 for n in results)
        if not pairs and sum(isinstance(node, ast.Yield) for node in inside(solve)) != 2:
            raise Unclear(f"its {solve.name} does not plainly give two answers")
        both = self.undriven(solve.name, chosen, usual)
        return {part: both._replace(plan=both.plan | {"item": part - 1}) for part in wanted}

    def reading(self, recipe: Recipe) -> Reading:
        steps, call = recipe.steps, recipe.call
        function = self.functions[name_of(call)]
        returns = bool(results_of(function))
        printed = not (returns and recipe.value_shown) and prints(self.program.reached([function]))
        run = [step for step in steps if not isinstance(step.statement, DEFINITIONS)]
        ours = [*(step.statement for step in run if step.place is None), call]
        top = [step.statement for step in run if step.place is not None]
        sources = sources_in(self.program.reached([*top, *ours, *self.program.on_import]))
        redirected = INPUT_NAME in map(name_of, inside_all(ours))
        first = next(
            (step for step in run if step.place is None or self.reads(step.statement)), None
        )
        opens_on_import = bool(first and first.place is not None and not sources.takes_any_input)
        plan = {
            "argv": sources.argv,
            "steps": [step_text(step) for step in steps],
            "loaded": steps.index(first) if first else len(steps),
            "function": function.name,
            "call": (call.lineno, ast.unparse(call)),
            "printed": printed,
        }
        return Reading(
            plan, printed, opens_on_import or not (redirected or sources.takes_any_input)
        )

    def reads(self, statement: ast.stmt) -> bool:
        sources = sources_in(self.program.reached([statement]))
        return sources.files or (sources.stdin and not isinstance(statement, ast.ImportFrom))


def step_text(step: Step) -> int | tuple[int, str]:
    if step.place is not None:
        return step.place
    return step.statement.lineno, ast.unparse(step.statement)


def answers_shown(steps: list[Step]) -> int:
    """How many statements print something that may be an answer."""
    shown = [s for s, _ in steps if not isinstance(s, DEFINITIONS) and prints(inside(s))]
    return sum(len(names_in(s)) > 1 and not TIMING.search(ast.unparse(s)) for s in shown)
