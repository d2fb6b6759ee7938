"""A cache of another input is put back, however the code looks for it and wherever it is called."""

import pytest

CACHING = """
    import glob, os
    from pathlib import Path
    def part1(text):
        if not ({look}):
            Path("sum.cache").write_text(text)
        return int(Path("sum.cache").read_text())
"""
EXAMPLE = '[[example]]\ninput = "5"\npart1 = 5'


def add_puzzle(folder, look='os.path.exists("sum.cache")'):
    folder.puzzle(CACHING.format(look=look), text="7", examples=EXAMPLE)


@pytest.mark.parametrize("options", [["--example"], ["--input", "other.txt"]], ids=str)
def test_a_prompt_on_another_input_leaves_only_what_is_merely_written(folder, options):
    add_puzzle(folder)
    folder.write("other.txt", "5")
    statements = "Path('notes.txt').write_text(str(part1(data)))"
    assert folder.aoc("repl", *options, stdin=statements).code == 0
    assert folder.read("notes.txt") == "5"
    assert folder.aoc("run", "--json").column("answer") == ["7"]


def test_a_prompt_on_the_real_input_keeps_its_cache(folder):
    add_puzzle(folder)
    folder.aoc("repl", stdin="part1(data)")
    assert folder.read("sum.cache").strip() == "7"


@pytest.mark.parametrize(
    "look",
    [
        '"sum.cache" in os.listdir()',
        '"sum.cache" in [entry.name for entry in os.scandir(".")]',
        '"sum.cache" in next(os.walk("."))[2]',
        'glob.glob("*.cache")',
        'glob.glob("sum.cache")',
        'list(Path().glob("*.cache"))',
        'Path("sum.cache") in Path().iterdir()',
    ],
)
def test_a_cache_found_in_a_listing_is_put_back(folder, look):
    add_puzzle(folder, look)
    assert folder.aoc("run", "--example").code == 0
    assert not (folder.root / "sum.cache").exists()


def test_a_picture_stays_if_another_folder_was_listed(folder):
    source = """
        import os
        def part1(text):
            os.listdir("inputs")
            with open("picture.txt", "w") as file:
                file.write("#")
            return 5
    """
    folder.puzzle(source, text="7", examples=EXAMPLE)
    assert folder.aoc("run", "--example").code == 0
    assert folder.read("picture.txt") == "#"
