"""A real input or a token stays out of git wherever it has got to, and nothing else does."""

from repos import DAY, INPUT, SOLUTION, SUM, taken


def test_an_input_outlasts_a_stock_gitignore_from_before_git_init(folder, site):
    folder.aoc("init")
    folder.aoc("new", 2021, 1)
    folder.git("init")
    folder.write(".gitignore", "__pycache__/\n.env\n")
    assert folder.read(INPUT)
    assert INPUT not in taken(folder)


def test_a_solutions_data_file_is_no_input(native):
    native.write("solutions/data.txt", "a b c\n")
    native.write(SOLUTION, f"WORDS = open('solutions/data.txt').read()\n{SUM}")
    assert native.aoc("run", DAY).code == 0
    assert taken(native) == ["solutions/data.txt"]


def test_a_damaged_memo_stops_no_check(native):
    native.write(f"solutions/{DAY}.toml", '[[example]]\ninput = "1 2"\npart1 = 3')
    native.write(".aoc/ignored-sources.json", "{")
    assert native.aoc("check").code == 0


def test_git_is_not_started_for_each_days_example(native):
    def starts_of_git(days):
        for day in range(1, days + 1):
            examples = f'[[example]]\ninput_file = "{day}.txt"\npart1 = 3'
            native.puzzle(SUM, name=f"aoc2021_day0{day}", text=None, examples=examples)
            native.write(f"solutions/{day}.txt", "1 2")
        trace = native.scratch / f"git-{days}.txt"
        assert native.aoc("check", env={"GIT_TRACE": str(trace)}).code == 0
        return trace.read_text().count("built-in: git")

    starts_for_one = starts_of_git(1)
    assert starts_of_git(6) <= starts_for_one
