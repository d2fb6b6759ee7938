"""A version of a solution's code: the stamps of its files, and of the user's modules it loaded."""

from aocrun.common.programs import Adopted, Module
from aocrun.common.stamps import stamp, was_saved_since
from aocrun.core.model import Job, Outcome, Solution

JOBLIB_CODE = "func_code.py"  # joblib's copy of a function, which is no code of the user's


def version_that_ran(job: Job, outcome: Outcome, started: float) -> dict[str, str]:
    """Return the job's version, or an empty one if a save or the debugger has come between."""
    if outcome.observed.was_debugged:
        return {}
    paths = files_that_ran(job.solution, job.variant, outcome)
    version = {path: stamp(path) for path in paths}
    return {} if any(was_saved_since(path, started) for path in paths) else version


def files_that_ran(solution: Solution, variant: str | None, outcome: Outcome) -> list[str]:
    program = program_of(solution, variant)
    modules = [path for path in outcome.observed.code_files if not path.endswith(JOBLIB_CODE)]
    modules = [path for path in modules if path not in outcome.observed.written_files]
    return [str(program.path), *map(str, program.sources), *modules]


def part_version(version: dict[str, str], job: Job) -> dict[str, str]:
    """Return the job's version, less the code that only a later part runs."""
    program = program_of(job.solution, job.variant)
    own = str(program.path)
    if isinstance(program.program, Module) and own in version:
        from aocrun.engine.part_code import code_of_part

        return version | {own: code_of_part(own, job.part or 0) or version[own]}
    if isinstance(program.program, Adopted):
        files = program.program.files
        later = {file["path"] for file in files if min(file["parts"], default=0) > (job.part or 0)}
        return {path: then for path, then in version.items() if path not in later}
    return version


def is_current_for_part(version: object, part: int) -> bool:
    """Say whether no edit since `part_version` can be to that part."""
    if not isinstance(version, dict) or not version:
        return False
    edited = {path: then for path, then in version.items() if stamp(path) != then}
    if not edited:
        return True
    from aocrun.engine.part_code import code_of_part

    return all(code_of_part(path, part) == then for path, then in edited.items())


def is_current(version: object, solution: Solution, variant: str | None) -> bool:
    """Say whether a stored version is that of this solution, as it is now."""
    if not isinstance(version, dict) or str(program_of(solution, variant).path) not in version:
        return False
    return all(stamp(path) == then for path, then in version.items())


def program_of(solution: Solution, variant: str | None) -> Solution:
    return solution.program_variants.get(variant or "", solution)
