"""A program in any language is doubted for a file that a run on another input wrote."""

import shutil
import sys

import pytest

from terminal import Session

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows the files")

DOUBT = "which a run on another input wrote"
LAYOUT = """
    [[layout]]
    solution = "{year}/day{day}/main.sh"
    input = "{folder}/input.txt"
    command = "sh {solution}"
"""
EXAMPLE = '[[example]]\ninput = "3\\n4\\n"\npart1 = 7\n'
ADDING = "read a; read b; sum=$((a + b))\n"
CACHING = ADDING + '[ -f NAME ] || echo $sum > NAME\necho "Part 1: $(cat NAME)"\n'


def add_day(folder, source, number=1, cwd="{folder}"):
    folder.write("aoc.toml", f'{LAYOUT}    cwd = "{cwd}"\n')
    folder.write(f"2021/day{number}/main.sh", source)
    folder.write(f"2021/day{number}/main.toml", EXAMPLE)
    folder.write(f"2021/day{number}/input.txt", f"{number}0\n20\n")


def run_after_example(folder):
    assert folder.aoc("check", "--part", 1).code == 0
    return folder.aoc("run", 2021, 1, "--part", 1)


@pytest.mark.parametrize(
    ("cwd", "name"), [("{folder}", "sum.json"), (".", "sum.json"), (".", "2021/day1/sum.json")]
)
def test_an_examples_cache_is_doubted(folder, cwd, name):
    add_day(folder, CACHING.replace("NAME", name), cwd=cwd)
    assert f"sum.json, {DOUBT}" in run_after_example(folder).text


def test_a_cache_that_is_loaded_and_then_replaced_is_doubted(folder):
    replacing = "[ -f memo ] && read sum < memo\necho $sum > draft\nmv draft memo\n"
    add_day(folder, ADDING + replacing + 'echo "Part 1: $sum"\n')
    assert DOUBT in run_after_example(folder).text


@pytest.mark.parametrize(
    "work",
    [
        "echo $sum > out.txt",
        "echo $sum >> out.txt",
        "echo $sum > out.txt; read sum < out.txt",
        f"[ -f program ] || cp {shutil.which('true')} program; ./program",
        "[ -f Main.class ] || echo code > Main.class; read code < Main.class",
    ],
    ids=["overwritten", "added to", "read back", "program", "class"],
)
def test_outputs_and_built_files_are_not_doubted(folder, work):
    add_day(folder, f'{ADDING}{work}\necho "Part 1: $sum"\n')
    run = run_after_example(folder)
    assert " 30 " in run.text
    assert DOUBT not in run.text


def test_days_side_by_side_in_one_folder_each_keep_their_own_cache(folder):
    for number in (1, 2):
        source = CACHING.replace("NAME", f"sum{number}.json")
        add_day(folder, f"sleep 0.2\n{source}sleep 0.2\n", number, cwd=".")
    for _ in range(2):
        run = folder.aoc("run", 2021, "--part", 1, "--jobs", 2, "--json")
        assert run.column("answer") == ["30", "40"]
        assert not any(row.get("warnings") for row in run.rows)


def test_the_watchs_own_look_at_an_output_is_no_read_of_the_program(folder):
    slow_on_real_input = "[ $sum = 7 ] || sleep 1\n"
    add_day(folder, ADDING + slow_on_real_input + 'echo $sum > out.txt\necho "Part 1: $sum"\n')
    with Session(folder, "watch", 2021, 1, "--part", 1) as watch:
        watch.expect("(?s) 30 .*Watching")
        assert "out.txt" not in watch.text


def test_a_cache_from_before_an_edit_is_doubted_and_passes_no_check(folder):
    source = CACHING.replace("NAME", "sum.json")
    add_day(folder, source)
    (folder.root / "2021/day1/main.toml").unlink()
    folder.aoc("run", 2021, 1, "--part", 1)
    folder.write("2021/day1/main.sh", source.replace("a + b", "a * b"))
    assert "the work of other code" in folder.aoc("run", 2021, 1, "--part", 1).text
    assert folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 30).code == 0
    assert folder.aoc("check", "--real", "--json").column("answer") == ["200"]
    assert folder.read("2021/day1/sum.json") == "30\n"


def run_before_and_after_an_edit(folder, source):
    add_day(folder, source)
    (folder.root / "2021/day1/main.toml").unlink()
    for _ in range(2):
        assert not folder.aoc("run", 2021, 1, "--part", 1, "--json").rows[0]["warnings"]
    folder.write("2021/day1/main.sh", source.replace("a + b", "a * b"))
    return folder.aoc("run", 2021, 1, "--part", 1)


@pytest.mark.parametrize("name", [".cache/sum$a", "memo_$a.json", "sum_${a}5eed5eed.txt"])
def test_a_cache_whose_name_is_put_together_is_doubted_after_an_edit(folder, name):
    source = "mkdir -p .cache\n" + CACHING.replace("NAME", name)
    assert "Delete the file" in run_before_and_after_an_edit(folder, source).text
    assert folder.aoc("answer", 2021, 1, "--part", 1, "--correct", 30).code == 0
    assert folder.aoc("check", "--real", "--json").column("answer") == ["200"]


def test_a_cache_that_is_named_after_the_source_and_saved_again_is_doubted(folder):
    saving = '[ -f "$0.cache" ] && read sum < "$0.cache"\necho $sum > "$0.cache"\n'
    run = run_before_and_after_an_edit(folder, ADDING + saving + 'echo "Part 1: $sum"\n')
    assert "the work of other code" in run.text


@pytest.mark.parametrize("name", ["cache_$a.txt", "cache_$sum.log", "out_$sum.txt"])
def test_what_is_written_anew_or_is_no_cache_raises_no_doubt(folder, name):
    source = f'{ADDING}echo $sum > {name}\necho "Part 1: $sum"\n'
    assert "other code" not in run_before_and_after_an_edit(folder, source).text
