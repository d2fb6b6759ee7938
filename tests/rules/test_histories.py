"""Two machines solve, time and sync at random, with real git, and never resolve a conflict."""

import os
import random
import shutil
import subprocess
import time

import pytest

from aocrun.workspace.ledger import Key, Ledger
from aocrun.workspace.root import Workspace
from aocrun.workspace.timings import SavedTime, read_timings, save_timings

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
STYLES = ("merge", "diff3", "zdiff3")
HOUR = 3600


class Machines:
    """Each is a branch. `answers` and `times` are what they have recorded between them."""

    def __init__(self, root, seed):
        self.root, self.rng = root, random.Random(seed)
        self.answers, self.times, self.clock, self.conflicts = {}, {}, 1_700_000_000, 0
        settings = {
            "user.name": "test",
            "user.email": "test@example.invalid",
            "core.editor": "true",
            "core.autocrlf": self.rng.choice(["true", "false"]),
            "merge.conflictStyle": STYLES[seed % 3],
            "maintenance.auto": "false",
        }
        self.options = [word for pair in settings.items() for word in ("-c", "=".join(pair))]
        self.git("init", "--initial-branch", "desk")
        (root / ".gitattributes").write_text(f"* conflict-marker-size={self.rng.choice([5, 7])}")
        if self.rng.random() < 0.5:
            for name in ("answers.toml", "timings.toml"):
                (root / name).write_bytes(b"# mine" + self.rng.choice([b"\n", b"\r\n"]))
        self.commit(self.rng.randrange(3))
        self.git("branch", "laptop")

    def git(self, *words, may_stop=False):
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", *self.options, *words]
        done = subprocess.run(command, cwd=self.root, env=env, capture_output=True)
        assert not done.returncode or (may_stop and b"CONFLICT" in done.stdout), done
        return done.returncode == 0

    def commit(self, changes):
        for _ in range(changes):
            day, part = self.rng.randint(1, 6), self.rng.randint(1, 2)
            key = Key(f"aoc2021_day{day:02}", f"{day}e" * 8)
            if self.rng.random() < 0.7:
                answer = str(day * part % 4)  # so that the days have answers in common
                Ledger(Workspace(self.root)).set_correct(key, part, answer)
                self.answers.setdefault(key, {})[part] = answer
            self.clock += self.rng.choice([1, 2, 30]) * HOUR
            date = time.strftime("%Y-%m-%d", time.gmtime(self.clock))
            timing = SavedTime(self.rng.random(), 0.5, 9, key.input, "CPython", "Linux", date)
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(time, "time", lambda: self.clock)
                save_timings(Workspace(self.root), {(key.puzzle, part): timing})
            saved = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(self.clock))
            self.times.setdefault(key.puzzle, {})[part] = timing._replace(saved=saved)
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "More")

    def work_and_sync(self):
        first, second = self.rng.sample(["desk", "laptop"], 2)
        for machine in (first, second):
            self.git("switch", machine)
            for _ in range(self.rng.randint(1, 3)):
                self.commit(self.rng.randint(1, 2))
        how = self.rng.choice(["merge", "rebase"])
        finished = self.git(how, first, may_stop=True)
        while not finished:
            self.conflicts += 1
            self.records()  # a command must work at each stop too
            self.git("add", "--all")
            finished = self.git(how, "--continue", may_stop=True)
        if how == "rebase" or self.rng.random() < 0.7:  # or else it works on, and is behind
            self.git("branch", "--force", first)

    def records(self):
        return Ledger(Workspace(self.root)).answers, read_timings(Workspace(self.root))


@pytest.mark.parametrize("seed", range(4))
def test_every_record_is_right_after_each_sync(tmp_path, seed):
    machines = Machines(tmp_path, seed)
    for _ in range(3):
        machines.work_and_sync()
        assert machines.records() == (machines.answers, machines.times)
    assert machines.conflicts
