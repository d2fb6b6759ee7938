"""Turns a job into the request that a worker is sent."""

import os
import sys

from aocrun.common.paths import lies_in
from aocrun.common.protocol import Conditions, ForClients, Helpers, OtherParts, Request
from aocrun.core.model import Job
from aocrun.engine.held_inputs import input_paths
from aocrun.engine.undo import is_moved_to_hide

SAMPLING = (1.0, 0.2, 0.004)  # see `Conditions.sampling`
PATIENCE_SECONDS = 4.0  # of `running.EXIT_SECONDS`, which leaves one for exit handlers and files


def request_for(
    job: Job,
    memory: int,
    *,
    debug: bool = False,
    traced: bool = False,
    echoed: bool = False,
    shared: bool = False,
    files_from_text: tuple[str, ...] = (),
) -> Request:
    solution = job.solution
    root = str(solution.root)
    return Request(
        action=job.action,
        program=solution.program,
        path=str(solution.path),
        root=root,
        part=job.part or 0,
        variant=job.variant,
        text=job.text,
        input_paths=[str(path) for path in input_paths(solution.entry)],
        params=dict(job.params),
        draws=job.draws,
        helpers=helpers_for(job),
        for_clients=facts_for_clients(job),
        other_parts=OtherParts(
            also=job.also,
            known=list(job.known.items()),
            may_be_absent=job.is_real
            and solution.puzzle.inputs == "per_part"
            and not job.is_optional,
        ),
        conditions=Conditions(
            memory=memory,
            debug=debug,
            is_real=job.is_real,
            is_undone=job.is_undone,
            keeps_outputs=job.keeps_outputs,
            hidden_files=[path for path in job.hidden_files if not is_moved_to_hide(path, root)],
            files_from_text=files_from_text,
            traced=traced,
            strict=job.strict,
            shared=shared,
            sampling=SAMPLING,
            patience=PATIENCE_SECONDS,
            terminal=() if debug else terminal_size(),
            colours=echoed and sys.stdout.isatty(),
        ),
    )


def helpers_for(job: Job) -> Helpers:
    """Return where helpers come from. All that lies under `solutions/` may import from there."""
    shared = os.path.join(job.solution.root, "solutions")
    folders = [shared] if lies_in(str(job.solution.path), shared) else []
    return Helpers(folders, revision=[str(path) for path in job.revision])


def facts_for_clients(job: Job) -> ForClients:
    puzzle = job.solution.puzzle
    day = [puzzle.event, puzzle.number] if puzzle.site else None
    return ForClients(day, part_texts=list(job.part_texts.items()))


def terminal_size() -> tuple[int, ...]:
    """Return the screen's columns and lines, or nothing if there is no screen with a size."""
    try:
        columns, lines = os.get_terminal_size(sys.stdout.fileno())
    except (OSError, ValueError):
        return ()
    return (columns, lines) if columns and lines else ()
