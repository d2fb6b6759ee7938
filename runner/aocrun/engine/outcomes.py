"""Puts a job's replies, prints and stack dump together into an outcome."""

import binascii
import os
import re
from pathlib import Path
from typing import Any

from aocrun.common.paths import users_path
from aocrun.common.protocol import Done, Profiled, Replies
from aocrun.core.model import (
    Answer,
    HotLine,
    Hotspot,
    Job,
    LibraryCall,
    ModuleInfo,
    Outcome,
    Profile,
)
from aocrun.engine import system
from aocrun.worker.failure import OWN_CACHE

SHOWN_FRAMES = 4
ESCAPE = r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U000[0-9a-f]{5})"  # as faulthandler writes them


def assemble(
    job: Job, replies: Replies, stop: str | None, output: str = "", dump: str = ""
) -> Outcome:
    """`stop` is why the runner ended the job, if it did."""
    done = replies.get("done")
    if done is None:
        crash = None if stop else system.describe_crash(replies["exit"], dump)
        crash = f"{crash} {OWN_CACHE}" if crash and "deep recursion" in crash else crash
        exited = f"Its process exited with code {replies.get('exit')} instead of returning."
        cause = stop or crash or exited
        done = {"error": "\n".join([cause, *place(dump, job.solution.root, replies)])}
    # A part that was settled before the run broke off keeps its answer.
    broken: Done = {"error": done["error"], "raised": done.get("raised")} if "error" in done else {}
    parts = {part: broken if own is None else own for part, own in replies.get("parts", ())}
    own = parts.pop(job.part or 0, None)
    others = {part: outcome_of(job, replies, each, output) for part, each in parts.items()}
    done = own if own and "error" in done and "error" not in own else done
    profile = profile_of(replies["profile"]) if "profile" in replies else None
    return outcome_of(job, replies, done, output)._replace(others=others, profile=profile)


def outcome_of(job: Job, replies: Replies, done: Done, output: str) -> Outcome:
    offer = answer = None
    if offered := replies.get("offer"):
        variants = {
            part: [*names, *job.solution.program_variants] for part, names in offered["variants"]
        }
        offer = ModuleInfo(variants, offered["generates"])
    if found := done.get("answer"):
        answer = Answer(*found, done.get("printed", False), tuple(done.get("warnings", ())))
    # The other keys of a reply are an outcome's fields as they stand.
    fields: dict[str, Any] = {key: value for key, value in done.items() if key in Outcome._fields}
    fields.update(answer=answer, output=output, generated=tuple(done.get("generated", ())))
    fields.update(own_failure=replies.get("own_failure"), given_up=replies.get("given_up"))
    return Outcome(offer, parsed="parsed" in replies, **fields)


def profile_of(reply: Profiled) -> Profile:
    return Profile(
        [Hotspot(*row) for row in reply["functions"]],
        [HotLine(*row) for row in reply["lines"]],
        [LibraryCall(*row) for row in reply["calls"]],
        binascii.a2b_base64(reply["stats"]),
    )


def place(dump: str, root: Path, replies: Replies) -> list[str]:
    """The user's innermost frames in a faulthandler dump, written like a traceback."""
    import linecache

    frames = []
    values = dict([replies["values"]] if "values" in replies else [])
    found = re.findall(r'File "(.*)", line (\d+|\?+) in (\S*)', dump)
    for escaped, line, function in dict.fromkeys(found):
        path = real_path(escaped)
        if (relative := users_path(path, str(root))) and (line.isdigit() or values):
            # The dump has no line for a loop's last jump, and on PyPy only the function's first.
            is_vague = not line.isdigit() or f"line {min(values, default=line)} in" not in dump
            line = min(values) if is_vague else line
            linecache.checkcache(path)
            source = f"{linecache.getline(path, int(line)).strip()}\n{values.pop(int(line), '')}"
            frames.append(
                f'  File "{relative}", line {line}, in {unescape(function)}\n    {source.rstrip()}'
            )
    return frames[:SHOWN_FRAMES][::-1]


def unescape(text: str) -> str:
    return re.sub(ESCAPE, lambda match: chr(int(match[1][1:], 16)), text.strip())


def real_path(escaped: str, start: str = "") -> str:
    """A backslash is not itself escaped, so only the disk can tell what C:\\u1234 means."""
    match = re.search(ESCAPE, escaped)
    if match is None:
        return start + escaped
    before, rest = start + escaped[: match.start()], escaped[match.end() :]
    if os.path.isdir(before) and os.path.isfile(path := real_path(rest, before + match[0])):
        return path
    return real_path(rest, before + unescape(match[0]))
