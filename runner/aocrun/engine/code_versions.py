"""A version of a solution's code: the stamps of its files, and of the user's modules it loaded.

It also has the environment variables that those files name, each as `$NAME`.
"""

import os
import re

from aocrun.common.binaries import contents
from aocrun.common.programs import Adopted, Module
from aocrun.common.stamps import stamp, was_saved_since
from aocrun.core.model import Job, Outcome, Solution
from aocrun.files.text import fingerprint

JOBLIB_CODE = "func_code.py"  # joblib's copy of a function, which is no code of the user's
# As in `getenv("limit")`, `env::var("limit")` and `process.env.LIMIT`, or by way of a helper.
VARIABLE = rb"""(?i:env)[\w.:]*[(\[]\s*["'](\w+)["']|\benv\.([A-Z]\w+)|["']([A-Z][A-Z\d_]+)["']"""
USES_VARIABLES = rb"(?i)environ|getenv|\benv\b"


def version_that_ran(job: Job, outcome: Outcome, started: float) -> dict[str, str]:
    """Return the job's version, or an empty one if a save or the debugger has come between."""
    if outcome.observed.was_debugged:
        return {}
    paths = files_that_ran(job.solution, job.variant, outcome)
    version = {key: state_of(key) for key in (*paths, *variables_named(paths))}
    return {} if any(was_saved_since(path, started) for path in paths) else version


def variables_named(paths: list[str]) -> list[str]:
    code = b"\n".join(map(contents, paths))
    if not re.search(USES_VARIABLES, code):
        return []
    return ["$" + b"".join(groups).decode() for groups in re.findall(VARIABLE, code)]


def state_of(key: str) -> str:
    """Return the stamp of a version's file, or the fingerprint of its variable."""
    return fingerprint(ascii(os.environ.get(key[1:]))) if key.startswith("$") else stamp(key)


def changes_since(version: dict[str, str]) -> list[str]:
    return [key for key, then in version.items() if state_of(key) != then]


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
    edited = changes_since(version)
    if not edited:
        return True
    from aocrun.engine.part_code import code_of_part

    return all(code_of_part(path, part) == version[path] for path in edited)


def is_current(version: object, solution: Solution, variant: str | None) -> bool:
    """Say whether a stored version is that of this solution, as it is now."""
    if not isinstance(version, dict) or str(program_of(solution, variant).path) not in version:
        return False
    return not changes_since(version)


def program_of(solution: Solution, variant: str | None) -> Solution:
    return solution.program_variants.get(variant or "", solution)
