"""An example leaves nothing in a cache, and a cache made from the input stands for that input."""

import dbm.dumb

import pytest

LAYOUT = "[[layout]]\nsolution = '{year}/day{day:02}/main.py'\ninput = '{folder}/input.txt'\n"
EXAMPLE = '[[example]]\ninput = "2\\n3"\npart1 = 5'
SCRIPT = """
    import json, os, pathlib
    def can_open(name):
        try: return open(name)
        except OSError: return None
    if {look}:
        numbers = json.load(open("cache.json"))
    else:
        numbers = [int(line) for line in open("input.txt")]
        with open("cache.json", "w") as file: json.dump(numbers, file)
    open("picture.svg", "w").write("<svg/>")
    print("Part 1:", sum(numbers))
"""
LOOKS = [
    "os.path.exists('cache.json')",
    "pathlib.Path('cache.json').is_file()",
    "can_open('cache.json')",
]
KEYED = """
    import hashlib, json, os
    def part1(text):
        memo = json.load(open("memo.json")) if os.path.exists("memo.json") else {}
        key = hashlib.md5(text.encode()).hexdigest()
        if key not in memo:
            memo[key] = sum(map(int, text.split()))
            with open("memo.json", "w") as file: json.dump(memo, file)
        return json.load(open("memo.json"))[key]
"""


@pytest.fixture
def repo(folder):
    folder.write("2021/day01/input.txt", "10\n20\n30\n")
    folder.write("2021/day01/main.py", SCRIPT.format(look=LOOKS[0]))
    folder.write("aoc.toml", LAYOUT)
    return folder


@pytest.mark.parametrize("look", LOOKS)
def test_an_example_alone_leaves_its_output_but_no_cache(repo, look):
    repo.write("2021/day01/main.py", SCRIPT.format(look=look))
    repo.write("2021/day01/main.toml", EXAMPLE)
    assert repo.aoc("run", "--example").code == 0
    assert not (repo.root / "2021/day01/cache.json").exists()
    assert repo.read("2021/day01/picture.svg") == "<svg/>"


def test_a_script_may_answer_from_the_cache_of_its_last_run(repo):
    repo.aoc("run")
    row = repo.aoc("run", "--json").rows[0]
    assert row["answer"] == "60"
    assert not row["warnings"]


def test_the_cache_of_another_input_is_refused_until_it_is_deleted(repo):
    repo.aoc("run")
    repo.write("2021/day01/input.txt", "11\n22\n33\n")
    assert "If it is a cache, delete it" in repo.aoc("run").text
    (repo.root / "2021/day01/cache.json").unlink()
    assert repo.aoc("run", "--json").rows[0]["answer"] == "66"


def test_a_keyed_cache_holds_no_answer_back(folder, site):
    folder.puzzle(KEYED, name="aoc2021_day01", text=None, examples=EXAMPLE)
    assert folder.aoc("submit", "--dry-run").code == 0
    memo = folder.read("memo.json")
    folder.aoc("submit")
    assert site.posts == [("1", "60")]
    assert folder.read("memo.json") == memo


def test_a_cache_that_stands_for_the_input_stays_out_of_git(repo):
    repo.git("init")
    repo.aoc("run")
    repo.aoc("run")
    assert "cache.json" not in repo.git("ls-files", "--others", "--exclude-standard")


REWRITES = {
    "removed first": "text = open('notes.md').read(); os.remove('notes.md'); write('w', text)",
    "in place": "for line in fileinput.input('notes.md', inplace=True): print(line, end='')",
    "twice": "open('notes.md'); write('a', ''); os.remove('notes.md'); write('w', 'my notes\\n')",
}
REWRITER = """
    import fileinput, os
    def write(mode, text):
        with open("notes.md", mode) as file: file.write(text)
    def part1(puzzle):
        os.path.exists("notes.md")
        {rewrite}
        return 5
"""


@pytest.mark.parametrize("rewrite", REWRITES)
def test_a_file_that_was_there_is_never_removed(folder, rewrite):
    folder.puzzle(REWRITER.format(rewrite=REWRITES[rewrite]), examples=EXAMPLE)
    folder.write("notes.md", "my notes\n")
    assert folder.aoc("check").code == 0
    assert folder.read("notes.md") == "my notes\n"


def test_a_shelf_keeps_its_index(folder):
    source = """
        import dbm.dumb
        def part1(text):
            with dbm.dumb.open("shelf") as shelf: shelf[text] = "seen"
            return 5
    """
    folder.puzzle(source, examples=EXAMPLE)
    with dbm.dumb.open(str(folder.root / "shelf")) as shelf:
        shelf["an hour's work"] = "42"
    assert folder.aoc("check").code == 0
    with dbm.dumb.open(str(folder.root / "shelf")) as shelf:
        assert shelf["an hour's work"] == b"42"


def test_a_file_outside_the_workspace_is_left_alone(folder, tmp_path_factory):
    fonts = tmp_path_factory.mktemp("library") / "fonts.json"
    source = f"""
        def part1(text):
            try: open({str(fonts)!r}).close()
            except OSError: open({str(fonts)!r}, "w").close()
            return 5
    """
    folder.puzzle(source, examples=EXAMPLE)
    assert folder.aoc("check").code == 0
    assert fonts.exists()


@pytest.mark.parametrize("function", ["os.rename", "os.replace", "os.stat", "os.path.exists"])
@pytest.mark.parametrize("adopted", [False, True])
def test_a_watched_function_can_be_sent_to_a_pool(repo, function, adopted):
    check = f"import os, pickle; pickle.loads(pickle.dumps({function}))\n"
    if adopted:
        repo.write("2021/day01/main.py", f"{check}open('input.txt').read(); print('Part 1:', 5)")
        repo.write("2021/day01/main.toml", EXAMPLE)
    else:
        repo.write("aoc.toml", "")
        repo.puzzle(f"{check}def part1(text): return 5", examples=EXAMPLE)
    run = repo.aoc("check")
    assert run.code == 0, run


def test_a_file_whose_text_was_moved_comes_back(folder):
    source = """
        import os
        def part1(text):
            if not os.path.exists("new.md"):
                with open("new.md", "w") as file: file.write(open("old.md").read())
                os.remove("old.md")
            return 5
    """
    folder.puzzle(source, examples=EXAMPLE)
    folder.write("old.md", "my notes\n")
    assert folder.aoc("check").code == 0
    assert folder.read("old.md") == "my notes\n"
