"""Puts a job's replies, prints and stack dump together into an outcome."""

import binascii
import re
from typing import TYPE_CHECKING, NamedTuple

from aocrun.common.file_tests import Tested
from aocrun.common.protocol import Cause, Done, Replies
from aocrun.core.model import (
    Answer,
    Failure,
    Job,
    ModuleInfo,
    Observed,
    Outcome,
    Prints,
    RunFacts,
    Times,
)
from aocrun.engine import system
from aocrun.engine.stack_frames import frames_in_dump
from aocrun.files.secrets import is_withheld
from aocrun.worker.solution.failure import at_the_cap

if TYPE_CHECKING:
    from aocrun.core.profiles import Profile


class Stop(NamedTuple):
    """Says why the runner ended a job."""

    cause: Cause
    message: str
    activity: str = ""  # what the job's samples showed it to be doing

    @classmethod
    def at_memory_cap(cls, memory: int) -> "Stop":
        return cls("memory", at_the_cap(memory))


INTERRUPTION = Stop("interrupted", "It was interrupted.")


def assemble_outcome(
    job: Job, replies: Replies, stop: Stop | None, output: str = "", dump: str = ""
) -> Outcome:
    """Return the outcome of a job that has ended, with those of the other parts of its run."""
    done = replies.get("done")
    whole_run = outcome_of_part(job, replies, done or {}, output)
    if done is None:
        whole_run = whole_run._replace(failure=failure_without_reply(job, replies, stop, dump))

    # A part that was settled before the run broke off keeps its answer. Any other fails with it.
    unsettled = outcome_of_part(job, replies, {}, output)._replace(failure=whole_run.failure)
    done_by_part = dict(replies.get("parts", ()))
    parts = {}
    for part, part_done in done_by_part.items():
        if part_done is None:
            parts[part] = unsettled
        else:
            parts[part] = outcome_of_part(job, replies, part_done, output)

    # The job's outcome is the whole run's, unless that failed only after the job's part was done.
    asked_part = job.part or 0
    asked = parts.pop(asked_part, unsettled)
    was_done = bool(done_by_part.get(asked_part)) and not asked.failure
    outcome = asked if whole_run.failure and was_done else whole_run
    sightings = replies.get("sightings", ())
    return outcome.with_others(parts)._replace(profile=profile_in(replies), sightings=sightings)


def outcome_of_part(job: Job, replies: Replies, done: Done, output: str) -> Outcome:
    """Return the outcome that `done` reports, with what the run's other replies add to it."""
    return Outcome(
        module=module_in(replies, job),
        answer=answer_in(done),
        failure=failure_in(done),
        times=Times(
            load=done.get("load_seconds"),
            parse=done.get("parse_seconds"),
            solve=done.get("seconds"),
            timing=done.get("timing", "function"),
        ),
        prints=Prints(output, lines=done.get("lines", ()), quiet=done.get("quiet", False)),
        run=RunFacts(given_up=replies.get("given_up")),
        observed=Observed(
            own_failure=replies.get("own_failure"),
            own_failure_part=replies.get("own_failure_part", 0),
            test_ahead=replies.get("test_ahead", 0),
            tests=[Tested(*test) for test in replies["tests"]] if "tests" in replies else None,
            guessed_call=replies.get("guessed_call", ()),
            data_files=lasting_files(replies),
            found_files=replies.get("found_files", ()),
            found_stamps=replies.get("found_stamps", {}),
            sought_files=replies.get("sought_files", ()),
            all_written=lasting_writes(replies),
            undone_files=replies.get("undone_files", ()),
            new_memos=replies.get("new_memos", ()),
            outputs=replies.get("outputs", ()),
            lent_files=replies.get("lent_files", ()),
            code_files=replies.get("code_files", ()),
            code_stamps=replies.get("code_stamps", {}),
            is_at_work=replies.get("is_at_work", False),
            possible_input=replies.get("possible_input"),
            was_debugged=replies.get("was_debugged", False),
            left_text=replies.get("left_text", False),
        ),
        parsed="parsed" in replies,
        peak_memory=done.get("peak_memory"),
        advice=tuple(done.get("advice", ())),
        hints=tuple(done.get("hints", ())),
        generated=tuple(done.get("generated", ())),
    )


def failure_without_reply(job: Job, replies: Replies, stop: Stop | None, dump: str) -> Failure:
    """Return the failure of a job that was stopped or died, with the lines at which it stood."""
    if stop is None:
        code = replies["exit"]
        exited = f"Its process exited with code {code} instead of returning."
        stop = Stop("crash", system.describe_crash(code, dump) or exited)
    frames = frames_in_dump(dump, job.solution.root, replies.get("values"))
    whereabouts = [stop.activity] if stop.activity else []
    whereabouts += [frame.text for frame in frames]
    return Failure(
        message="\n".join([stop.message, *whereabouts]),
        cause=stop.cause,
        line=frames[-1].line if frames else None,
        whereabouts="\n".join(whereabouts),
    )


def failure_in(done: Done) -> Failure | None:
    if "error" not in done:
        return None
    message = with_advice_on_token(done["error"])
    return Failure(message, done.get("cause", "error"), done.get("raised"), done.get("line"))


def with_advice_on_token(error: str) -> str:
    """Explain the lack of a variable that was withheld, which the worker cannot know."""
    for name in re.findall(r"^KeyError: '(\w+)'$", error, re.MULTILINE):
        if is_withheld(name):
            return (
                f"{error}\naoc withholds {name} from solutions, to keep your token private. "
                f'Read it only where a download is needed, or use `os.environ.get("{name}")`.'
            )
    return error


def answer_in(done: Done) -> Answer | None:
    fields = done.get("answer")
    if not fields:
        return None
    warnings = tuple(done.get("warnings", ()))
    return Answer(*fields, printed=done.get("printed", False), warnings=warnings)


def module_in(replies: Replies, job: Job) -> ModuleInfo | None:
    offer = replies.get("offer")
    if not offer:
        return None
    other_programs = list(job.solution.program_variants)
    variants = {part: names + other_programs for part, names in offer["variants"]}
    return ModuleInfo(variants, offer["generates"])


def profile_in(replies: Replies) -> "Profile | None":
    if "profile" not in replies:
        return None
    from aocrun.core.profiles import HotLine, Hotspot, LibraryCall, Profile

    profile = replies["profile"]
    return Profile(
        functions=[Hotspot(*row) for row in profile["functions"]],
        lines=[HotLine(*row) for row in profile["lines"]],
        calls=[LibraryCall(*row) for row in profile["calls"]],
        stats=binascii.a2b_base64(profile["stats"]),
    )


def lasting_writes(replies: Replies) -> list[str]:
    undone = set(replies.get("undone_files", ()))
    return [path for path in replies.get("all_written", ()) if path not in undone]


def lasting_files(replies: Replies) -> dict[str, bool]:
    """Return the files that a job opened. One that is put back does not count as written."""
    undone = replies.get("undone_files", ())
    opened = replies.get("data_files", ())
    return {path: is_written and path not in undone for path, is_written in opened}
