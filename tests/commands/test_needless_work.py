"""A command does no work that its workspace has no need of."""

import pickle

from aocrun.adoption.repo import Repo
from aocrun.puzzles.other_days import Sizes, files_alike
from aocrun.workspace.root import workspace_at
from harness import LAMPS
from repos import DAY, INPUT, SOLUTION, real


def test_a_native_submission_does_not_import_adoption(lamps, site):
    run = lamps.aoc("submit", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert run.code == 0
    assert "aocrun.workflows.submit.evidence" in run.imported
    assert "aocrun.adoption" not in run.imported


def test_a_pickle_of_other_data_is_not_taken_apart(native, site):
    native.write(INPUT, "1\n" + real(1))
    native.write("table.pkl", pickle.dumps(list(range(5000))))
    native.write(SOLUTION, "def part1(text): return len(open('table.pkl', 'rb').read())")
    run = native.aoc("run", DAY, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "aocrun.workspace.quotes" in run.imported
    assert "pickletools" not in run.imported


def test_git_is_not_started_for_each_absent_input(folder):
    folder.git("init")

    def starts_of_git(days):
        names = [f"demo{day}" for day in range(days)]
        for name in names:
            folder.puzzle(LAMPS, name=name, text=None)
        answers = [f"{name}.6f4b6612125fb3a0.part1 = '42'" for name in names]
        folder.write("answers.toml", "\n".join(answers))
        trace = folder.scratch / f"git-{days}.txt"
        trace.touch()
        run = folder.aoc("check", "--real", "--json", env={"GIT_TRACE": str(trace)})
        assert len(run.rows) == days
        return trace.read_text().count("built-in: git")

    starts_for_one = starts_of_git(1)
    assert starts_for_one > 0
    assert starts_of_git(6) <= starts_for_one


def test_the_same_text_of_the_settings_is_parsed_once(tmp_path):
    def rules_after_saving(name):
        (tmp_path / "aoc.toml").write_text(f'[puzzle.demo]\nsolution = "{name}.py"')
        return Repo(workspace_at(tmp_path)).rules

    assert rules_after_saving("a") is rules_after_saving("a")
    assert [rule.solution for rule in rules_after_saving("b").all_tables] == ["b.py"]


def test_the_inputs_are_not_listed_for_each_one(tmp_path):
    for name in ("day1.txt", "day2.txt"):
        (tmp_path / name).write_text("1")
    first = tmp_path / "day1.txt"
    sizes = Sizes(seconds=600)
    assert len(files_alike(first, "1", tmp_path, sizes)) == 1
    (tmp_path / "day3.txt").write_text("1")
    assert len(files_alike(first, "1", tmp_path, sizes)) == 1
    assert len(files_alike(first, "1", tmp_path, Sizes())) == 2
