"""A build that goes by dates misses code that is put back, and one may leave the day's file out."""

import os
import py_compile
import shutil
import sys
import time

import pytest

from terminal import Session

pytestmark = pytest.mark.posix
needs_make = pytest.mark.skipif(
    not (shutil.which("make") and shutil.which("cc")), reason="needs make and a C compiler"
)
needs_cargo = pytest.mark.skipif(not shutil.which("cargo"), reason="needs cargo")
RUSTUP_HOME = os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup"))

C_FILES = {
    "day01.c": '#include <stdio.h>\n#include "lib/tens.h"\nint ones(void);\n'
    'int main() { getchar(); printf("Part 1: %d\\n", 100 * 1 + 10 * TENS + ones()); }',
    "lib/tens.h": "#define TENS 1\n",
    "ones.c": "int ones(void) { return 1; }",
    "Makefile": "day01: day01.o ones.o\nday01.o: lib/tens.h\n",
}
RUST_MAIN = """
mod day01;
mod util;
fn main() {
    std::io::read_to_string(std::io::stdin()).unwrap();
    println!("Part 1: {}", 10 * day01::N + util::N);
}
"""
BY_MAKE = 'build = "make {stem}"\ncommand = "./{stem}"'
BY_CARGO = 'build = "cargo build --offline"\ncommand = "target/debug/x {day}"'


def lay_out(folder, pattern, keys, files):
    folder.write("aoc.toml", f'[[layout]]\nyear = 2021\nsolution = "{pattern}"\n{keys}')
    for day in (1, 2):
        folder.write(f"inputs/aoc2021_day0{day}.txt", f"{day}\n")
    for name, text in files.items():
        folder.write(name, text)


def crate(folder, keys):
    files = {
        "Cargo.toml": '[package]\nname = "x"\nversion = "0.1.0"\nedition = "2021"\n',
        "src/main.rs": RUST_MAIN,
        "src/day01.rs": "pub const N: i32 = 1;",
        "src/util.rs": "pub const N: i32 = 1;",
    }
    keys += f'\nenv = {{ RUSTUP_HOME = "{RUSTUP_HOME}" }}'
    lay_out(folder, "src/day{day:02}.rs", keys, files)


def put_back(folder, name):
    """Move in a version from an hour ago, whose last 1 is a 2."""
    backup = folder.write("backup", "2".join(folder.read(name).rsplit("1", 1)))
    os.utime(backup, (time.time() - 3600,) * 2)
    time.sleep(0.05)  # files are dated by a coarse clock
    backup.replace(folder.root / name)


def answers(folder):
    return folder.aoc("run", 2021, 1, "--part", 1, "--json").column("answer")


def refusal(folder, day=1):
    run = folder.aoc("run", 2021, day, "--part", 1)
    assert run.code == 1, run
    return " ".join(run.text.split())


@needs_make
@pytest.mark.parametrize(
    ("name", "answer"), [("day01.c", "121"), ("lib/tens.h", "121"), ("ones.c", "112")]
)
def test_make_builds_what_was_put_back(folder, name, answer):
    lay_out(folder, "day{day:02}.c", BY_MAKE, C_FILES)
    assert answers(folder) == ["111"]
    put_back(folder, name)
    assert answers(folder) == [answer]

    built_at = (folder.root / "day01").stat().st_mtime_ns
    assert answers(folder) == [answer]
    assert (folder.root / "day01").stat().st_mtime_ns == built_at


@needs_make
def test_a_folder_that_was_put_back(folder):
    lay_out(folder, "day{day:02}.c", BY_MAKE, C_FILES | {"old/tens.h": "#define TENS 2\n"})
    assert answers(folder) == ["111"]
    folder.shell("rm -r lib; mv old lib")
    assert answers(folder) == ["121"]


@needs_make
def test_the_answer_of_what_was_put_back_is_sent(folder, site):
    lay_out(folder, "day{day:02}.c", BY_MAKE, C_FILES)
    (folder.root / "inputs/aoc2021_day01.txt").unlink()
    assert answers(folder) == ["111"]
    put_back(folder, "ones.c")
    run = folder.aoc("submit", 2021, 1, "--yes", "--force")
    assert "112" in str(site.posts), run


@needs_make
def test_with_no_build_the_program_is_refused(folder):
    lay_out(folder, "day{day:02}.c", 'command = "./{stem}"', C_FILES)
    folder.shell("make day01")
    put_back(folder, "day01.c")
    assert "`touch day01.c`" in refusal(folder)
    folder.shell("touch day01.c; make day01")
    assert answers(folder) == ["121"]


@needs_make
def test_a_workspace_that_was_copied_with_its_dates(folder):
    lay_out(folder, "day{day:02}.c", 'command = "./{stem}"', C_FILES)
    folder.shell("make day01")
    for name in ["day01", "day01.o", "ones.o", *C_FILES]:
        os.utime(folder.root / name, (int(time.time()) // 3600 * 3600 - 3600,) * 2)
        time.sleep(0.02)
    assert answers(folder) == ["111"]


@needs_cargo
@pytest.mark.parametrize("keys", [BY_CARGO, 'command = "cargo run -q --offline"'])
def test_cargo_builds_what_was_put_back(folder, keys):
    crate(folder, keys)
    assert answers(folder) == ["11"]
    put_back(folder, "src/day01.rs")
    assert answers(folder) == ["21"]
    put_back(folder, "src/util.rs")
    assert answers(folder) == ["22"]


@needs_cargo
@pytest.mark.parametrize("keys", [BY_CARGO, 'command = "cargo run -q --offline"'])
def test_a_day_that_is_no_module_of_the_crate(folder, keys):
    folder.write("src/day02.rs", "This is not even Rust.")
    crate(folder, keys)
    assert answers(folder) == ["11"]
    assert "`mod day02;`" in refusal(folder, day=2)
    folder.write("src/day02.rs", "// newer than the program")
    assert "`mod day02;`" in refusal(folder, day=2)


@needs_cargo
def test_a_rust_module_that_was_saved_since_the_build(folder):
    crate(folder, 'command = "target/debug/x {day}"')
    folder.shell(f"RUSTUP_HOME='{RUSTUP_HOME}' cargo build --offline")
    assert answers(folder) == ["11"]
    folder.write("src/util.rs", "pub const N: i32 = 2;")
    assert "target/debug/x is older than src/util.rs" in refusal(folder)


@needs_make
def test_a_header_outside_the_workspace_is_not_touched(folder):
    header = f"../{folder.root.name}-tens.h"
    source = C_FILES["day01.c"].replace("lib/tens.h", header)
    lay_out(folder, "day{day:02}.c", BY_MAKE, C_FILES | {"day01.c": source})
    (folder.root / header).write_text("#define TENS 1\n")
    assert answers(folder) == ["111"]
    put_back(folder, header)
    assert f"`touch {header}`" in refusal(folder)


@needs_make
def test_a_build_that_succeeds_and_leaves_the_program_old(folder):
    lay_out(folder, "day{day:02}.c", 'build = "make day01"\ncommand = "./day01"', C_FILES)
    assert answers(folder) == ["111"]
    folder.shell("strip day01")
    time.sleep(0.05)
    folder.write("day02.c", "")
    text = refusal(folder, day=2)
    assert "seems to leave that file out" in text
    assert "Set `build`" not in text


@needs_make
@pytest.mark.skipif(sys.platform != "linux", reason="needs the names of sources among the symbols")
@pytest.mark.parametrize("build", ['build = "make SOURCE={solution}"', ""])
def test_a_binary_that_make_has_built_for_another_day(folder, build):
    code = '#include <stdio.h>\nint main() { getchar(); puts("Part 1: N"); }'
    files = {f"day0{day}.c": code.replace("N", str(day * 11)) for day in (1, 2)}
    files["Makefile"] = "main: $(SOURCE)\n\tcc -o main $(SOURCE)\n"
    lay_out(folder, "day{day:02}.c", f'command = "./main"\n{build}', files)
    folder.shell("make SOURCE=day02.c")
    if build:
        assert answers(folder) == ["11"]
        assert folder.aoc("run", 2021, "--part", 1, "--json").column("answer") == ["11", "22"]
    else:
        assert "main was built from day02.c" in refusal(folder)


def test_watch_follows_helpers_outside_the_workspace(folder):
    common = folder.root.parent / f"{folder.root.name}-common"
    common.mkdir()
    (common / "outer.sh").write_text(f". ../{common.name}/inner.sh")
    (common / "inner.sh").write_text("N=1001")
    source = f'read a; . ../{common.name}/outer.sh; echo "Part 1: $N"'
    lay_out(folder, "day{day:02}.sh", 'command = "sh {solution}"', {"day01.sh": source})
    with Session(folder, "watch", 2021, 1) as watch:
        watch.expect("(?s)1001.*Watching")
        (common / "inner.sh").write_text("N=2002")
        watch.expect("2002")


def test_a_python_helper_that_is_put_back_with_the_same_size_and_date(folder):
    folder.puzzle("from helper import N\ndef part1(text): return N")
    helper = folder.write("solutions/helper.py", "N = 1")
    os.utime(helper, (10**9, 10**9))
    py_compile.compile(str(helper))
    assert folder.aoc("run", "demo", "--json").column("answer") == ["1"]
    helper.write_text("N = 2")
    os.utime(helper, (10**9, 10**9))
    assert folder.aoc("run", "demo", "--json").column("answer") == ["2"]


FLAGGED_DAY = '#include <stdio.h>\nint main() { getchar(); printf("Part 1: %d\\n", K); }'


@needs_make
@pytest.mark.parametrize(
    ("build", "edited"),
    [
        ("make {stem}", "Makefile"),
        ("make", "Makefile"),
        ("make -j2 -C . -f rules.mk", "rules.mk"),
        ("make", "flags.mk"),
    ],
)
def test_make_builds_anew_after_an_edit_of_its_flags(folder, build, edited):
    rules = "-include flags.mk\nall: day01 day02\nday01: day01.o\nday02: day02.o\n"
    files = {"day01.c": FLAGGED_DAY, "day02.c": FLAGGED_DAY, "Makefile": rules, "rules.mk": rules}
    lay_out(folder, "day{day:02}.c", f'build = "{build}"\ncommand = "./{{stem}}"', files)
    for value in ("7", "8"):
        time.sleep(0.05)  # files are dated by a coarse clock
        folder.write(edited, f"CFLAGS = -DK={value}\n" + ("" if edited == "flags.mk" else rules))
        assert folder.aoc("run", 2021, "--part", 1, "--json").column("answer") == [value] * 2

    built_at = (folder.root / "day01").stat().st_mtime_ns
    assert answers(folder) == ["8"]
    assert (folder.root / "day01").stat().st_mtime_ns == built_at


def is_said_to_be_unused(folder, day):
    run = folder.aoc("run", 2021, day, "--part", 1)
    assert run.code == 0, run
    return f"never uses day0{day}" in " ".join(run.text.split())


@needs_cargo
def test_a_rust_dispatcher_with_a_copied_arm(folder):
    crate(folder, BY_CARGO)
    folder.write("src/day02.rs", "pub const N: i32 = 2;")
    main = "pub mod day02;" + RUST_MAIN.replace("10 * day01::N", "[day01::N, day01::N][1]")
    folder.write("src/main.rs", main + '// day02::N\nconst INPUT: &str = "day02.txt";')
    assert is_said_to_be_unused(folder, 2)
    assert not is_said_to_be_unused(folder, 1)
    folder.write("src/main.rs", main.replace("day01::N]", "day02::N]"))
    assert not is_said_to_be_unused(folder, 2)


@needs_make
@pytest.mark.parametrize(
    ("call", "is_doubted"), [("day01()", True), ("day02()", False), ("DAY(02)", False)]
)
def test_a_dispatcher_in_c(folder, call, is_doubted):
    macro = "#define DAY(n) day##n()\n" if "DAY" in call else ""
    files = {
        "day01.c": "int day01(void) { return 11; }",
        "day02.c": "int day02(void) { return 22; }",
        "main.c": f"#include <stdio.h>\n{macro}int day01(void);\nint day02(void);\n"
        'int main(int n, char **words) { getchar(); printf("Part 1: %d\\n",\n'
        f"*words[1] == '1' ? day01() : {call}); }}",
    }
    keys = 'build = "cc -o all main.c day01.c day02.c"\ncommand = "./all {day}"'
    lay_out(folder, "day{day:02}.c", keys, files)
    assert is_said_to_be_unused(folder, 2) == (is_doubted and sys.platform == "linux")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
@pytest.mark.parametrize("second", ["day01", "day02"])
def test_a_dispatcher_in_javascript(folder, second):
    files = {
        "day01.js": "exports.n = 11",
        "day02.js": "exports.n = 22",
        "run.js": "const day01 = require('./day01');\nconst day02 = require('./day02');\n"
        "require('fs').readFileSync(0);\n"
        f"console.log('Part 1:', [day01, {second}][process.argv[2] - 1].n)",
    }
    lay_out(folder, "day{day:02}.js", 'command = "node run.js {day}"', files)
    assert is_said_to_be_unused(folder, 2) == (second == "day01")
