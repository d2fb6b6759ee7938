"""A version of a solution's code: the stamps of its files, and of the user's modules it loaded."""

import os
import time

from aocrun.common.stamps import stamp
from aocrun.core.model import Job, Outcome, Solution

JOBLIB_CODE = "func_code.py"  # joblib's copy of a function, in the folder above its results


def version_that_ran(job: Job, outcome: Outcome, started: float) -> dict[str, str]:
    """Return the job's version, or an empty one if a save has overtaken it."""
    program = program_of(job.solution, job.variant)
    modules = [path for path in outcome.observed.code_files if not path.endswith(JOBLIB_CODE)]
    paths = [str(program.path), *map(str, program.sources), *modules]
    version = {path: stamp(path) for path in paths}
    return {} if any(was_saved_since(path, started) for path in paths) else version


def is_current(version: object, solution: Solution, variant: str | None) -> bool:
    """Say whether a stored version is that of this solution, as it is now."""
    if not isinstance(version, dict) or str(program_of(solution, variant).path) not in version:
        return False
    return all(stamp(path) == then for path, then in version.items())


def program_of(solution: Solution, variant: str | None) -> Solution:
    return solution.program_variants.get(variant or "", solution)


def was_saved_since(path: str, moment: float) -> bool:
    try:
        return moment < os.path.getmtime(path) <= time.time()  # a later date is a wrong clock's
    except (OSError, ValueError):
        return False


def checks_its_own_code(path: str) -> bool:
    """Say whether the file is in the cache of `joblib.Memory`, which an edit makes it drop."""
    return os.path.isfile(os.path.join(os.path.dirname(os.path.dirname(path)), JOBLIB_CODE))
