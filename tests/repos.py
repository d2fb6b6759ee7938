"""A git repository for a test, and what git would do in it."""

DAY = "aoc2021_day01"
INPUT = f"inputs/{DAY}.txt"
SOLUTION = f"solutions/{DAY}.py"
REAL = "10\n20\n30\n"
SUM = "def part1(text): return sum(map(int, text.split()))"


def real(day):
    """Return an input that is too long for an example."""
    return "".join(f"{number}\n" for number in range(1000 + day, 4000, 7))


def commit(repo):
    repo.git("add", "-A")
    repo.git("commit", "-m", "Go on")


def taken(repo):
    """Return the new files that `git add -A` would take."""
    return repo.git("ls-files", "--others", "--exclude-standard").splitlines()
