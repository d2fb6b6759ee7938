"""A program's answer counts only where something shows that it read the input."""

import shutil
import sys

import pytest

from harness import LAMP_EXAMPLE
from terminal import Session

INPUT = "10\n20\n30\n"
OWN_INPUT = "2021/01/input.txt"
LAYOUT = '[[layout]]\nsolution = "{year}/{day:02}/a.xy"\ninput = "{folder}/input.txt"\n'
UNREAD = "It never read" if sys.platform == "linux" else "Nothing shows that it read"
IS_MIRRORED = sys.platform != "win32"  # so that its own path can lead to another input

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who opens a file")


def program(folder, path, arguments="", before=""):
    """Write a day whose program sums the file at this Python expression."""
    folder.write("aoc.toml", f'{LAYOUT}command = "python -I {{solution}} {arguments}"')
    source = f"import os, sys, time\n{before}\nprint('Part 1:', sum(map(int, open({path}))))"
    folder.write("2021/01/a.xy", source)
    folder.write(OWN_INPUT, INPUT)
    folder.write("2021/01/sample.txt", "1\n5\n7\n")
    folder.write("2020/31/input.txt", "4\n4\n")


@pytest.mark.parametrize("arguments", ["", "{input}"])
@pytest.mark.parametrize(
    "path",
    ["os.path.join(os.path.dirname(__file__), 'sample.txt')", "'2020/31/input.txt'"],
    ids=["a sample", "another day's"],
)
def test_an_answer_from_another_file_is_not_sent(folder, site, path, arguments):
    program(folder, path, arguments, before=f"# '{OWN_INPUT}'")
    assert f"{UNREAD} {OWN_INPUT}" in folder.aoc("submit", "--yes").text
    assert site.posts == []


@pytest.mark.parametrize(
    ("path", "arguments"),
    [
        ("0", "{input}"),
        ("sys.argv[1]", "{input}"),
        pytest.param("'2021/01/in' + 'put.txt'", "", marks=on_linux),
        pytest.param(repr(OWN_INPUT), "{input}", marks=on_linux),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_an_answer_from_the_input_is_sent_unasked(folder, site, path, arguments, line_end):
    program(folder, path, arguments)
    folder.write(OWN_INPUT, INPUT.replace("\n", line_end).encode())
    run = folder.aoc("submit", "--yes")
    assert len(site.posts) == 1, run


@pytest.mark.parametrize("examples", ["", LAMP_EXAMPLE], ids=["no example", "an example"])
@pytest.mark.parametrize(
    ("path", "posts"),
    [("sys.argv[1]", 1), (repr(OWN_INPUT), IS_MIRRORED), ("'2020/31/input.txt'", 0)],
)
def test_where_the_system_does_not_show_who_opens_a_file(folder, site, examples, path, posts):
    program(folder, path, "{input}")
    folder.write("2021/01/a.toml", examples)
    hook = folder.write(".blind/sitecustomize.py", BLIND)
    run = folder.aoc("submit", "--yes", env={"PYTHONPATH": str(hook.parent)}, launch=True)
    assert len(site.posts) == posts, run


BLIND = "import sys\nif not sys.orig_argv[1].endswith('aoc'): sys.modules['ctypes'] = None"


@pytest.mark.parametrize("words", [("--input", "other.txt"), ("--user", "ann")])
@pytest.mark.parametrize(
    ("path", "answer"),
    [
        ("sys.argv[1]", "3"),
        (repr(OWN_INPUT), "3" if IS_MIRRORED else None),
        ("'2020/31/input.txt'", None),
    ],
)
def test_another_input_that_is_passed_must_be_read(folder, words, path, answer):
    program(folder, path, "{input}")
    folder.write("other.txt", "1\n2\n")
    folder.write("inputs/ann/aoc2021_day01.txt", "1\n2\n")
    run = folder.aoc("run", 2021, 1, "--part", 1, *words, "--json")
    assert run.column("answer") == [answer], run


def test_a_watchs_own_reading_is_not_taken_for_the_programs(folder, site):
    program(folder, "'2021/01/sample.txt'", before="time.sleep(0.8)")
    with Session(folder, "watch", 2021, 1) as watch:
        watch.expect("s submits")
        watch.type("s")
        watch.expect(UNREAD)
    assert site.posts == []


@pytest.mark.posix
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize(("text", "posts"), [(INPUT, 1), ("1\n5\n7\n", 0)])
def test_an_input_that_is_compiled_in(folder, site, text, posts):
    folder.write("aoc.toml", LAYOUT + 'build = "cc -x c {solution} -o main"\ncommand = "./main"')
    literal = text.replace("\n", "\\n")
    main = 'int main() { puts("Part 1: 60"); }'
    folder.write("2021/01/a.xy", f'#include <stdio.h>\nchar input[] = "{literal}";\n{main}')
    folder.write(OWN_INPUT, INPUT)
    run = folder.aoc("submit", "--yes")
    assert len(site.posts) == posts, run


@on_linux
@pytest.mark.parametrize("arguments", ["", "{input}"])
def test_an_answer_from_another_file_is_doubtful_and_judged_by_a_known_one(folder, arguments):
    program(folder, "'2021/01/sample.txt'", arguments)
    run = folder.aoc("run")
    assert "Doubtful" in run.text
    assert f"{UNREAD} {OWN_INPUT}" in run.text
    folder.aoc("answer", 2021, 1, "--correct", 60)
    assert folder.aoc("check", "--real", "--json").column("status") == ["wrong"]


@on_linux
def test_a_program_that_has_its_values_elsewhere_passes_on_the_known_answer(folder):
    program(folder, "'2021/01/sample.txt'")
    folder.aoc("answer", 2021, 1, "--correct", 13)
    assert folder.aoc("check", "--real", "--json").column("status") == ["correct"]


@on_linux
def test_a_watch_shows_that_doubt(folder, site):
    program(folder, "'2021/01/sample.txt'")
    with Session(folder, "watch", 2021, 1) as watch:
        watch.expect(UNREAD)


@on_linux
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(
    "lines",
    [
        "open('/dev/stdin')",
        "mmap.mmap(0, 0, prot=mmap.PROT_READ).read().split()",
        f"open({OWN_INPUT!r})",
        "open('2021/01/copy.txt')",
        "[10, 20, 30]",
    ],
)
def test_any_way_to_the_inputs_text_passes(folder, lines, line_end):
    program(folder, "0")
    folder.write("2021/01/a.xy", f"import mmap\nprint('Part 1:', sum(map(int, {lines})))")
    folder.write(OWN_INPUT, INPUT.replace("\n", line_end).encode())
    if "copy" in lines:
        folder.write("2021/01/copy.txt", INPUT)
    folder.aoc("answer", 2021, 1, "--correct", 60)
    run = folder.aoc("check", "--real", "--json")
    assert run.column("status") == ["correct"], run
    assert run.column("warnings") == [[]]


def test_a_launcher_may_have_compiled_the_input_in(folder):
    folder.write("aoc.toml", LAYOUT.replace("xy", "rs") + 'command = "python cargo.py"')
    folder.write("cargo.py", "print('Part 1: 60')")
    folder.write("2021/01/a.rs", 'const INPUT: &str = include_str!("input.txt");')
    folder.write(OWN_INPUT, INPUT)
    assert folder.aoc("run", "--part", 1, "--json").column("warnings") == [[]]


# One rule for every form of command.

C_SUM = """
#include <stdio.h>
int main(int count, char **words) {
    FILE *lamps = OPENED;
    long lamp, sum = 0;
    while (fscanf(lamps, "%ld", &lamp) == 1) sum += lamp;
    printf("Part 1: %ld\\n", sum);
}
"""
JAVA_SUM = """
public class Day01 {
    public static void main(String[] words) throws Exception {
        java.util.Scanner lamps = new java.util.Scanner(new java.io.File("PATH"));
        long sum = 0;
        while (lamps.hasNextLong()) sum += lamps.nextLong();
        System.out.println("Part 1: " + sum);
    }
}
"""
FORMS = {"binary": "./main", "launcher": "env ./main", "script": "sh run.sh"}

needs_cc = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
every_form = pytest.mark.parametrize("form", FORMS)
passed_or_not = pytest.mark.parametrize("arguments", ["", "{input}"])


def c_program(folder, form, arguments, opened):
    """Write a day in C that sums the stream of this expression."""
    keys = f'build = "cc {{solution}} -o main"\ncommand = "{FORMS[form]} {arguments}"'
    folder.write("aoc.toml", LAYOUT.replace("xy", "c") + keys)
    folder.write("run.sh", './main "$@"')
    folder.write("2021/01/a.c", C_SUM.replace("OPENED", opened))
    folder.write(OWN_INPUT, INPUT)
    folder.write("2020/31/input.txt", "4\n4\n")
    folder.write("other.txt", "1\n2\n")


def answers_to_other_texts(folder):
    """Return part 1's answers to a given file and to an example, which are 3 and 9."""
    given = folder.aoc("run", 2021, 1, "--part", 1, "--input", "other.txt", "--json")
    folder.write("2021/01/a.toml", '[[example]]\ninput = "2\\n3\\n4"\npart1 = 9\n')
    example = folder.aoc("check", "--json")
    (folder.root / "2021/01/a.toml").unlink()
    return given.column("answer") + example.column("answer")


@on_linux
@needs_cc
@every_form
@pytest.mark.parametrize(
    ("arguments", "opened"),
    [
        ("", "stdin"),
        ("{input}", "stdin"),
        ("{input}", 'fopen(words[1], "r")'),
        ("", f'fopen("{OWN_INPUT}", "r")'),
        ("{input}", f'fopen("{OWN_INPUT}", "r")'),
    ],
)
def test_each_way_to_read_in_each_form_of_command(folder, site, form, arguments, opened):
    c_program(folder, form, arguments, opened)
    lacks_mirror = form == "script" and OWN_INPUT in opened  # its words name no program
    assert answers_to_other_texts(folder) == ([None, None] if lacks_mirror else ["3", "9"])
    real = folder.aoc("run", "--part", 1, "--json")
    assert (real.column("answer"), real.column("warnings")) == (["60"], [[]])
    run = folder.aoc("submit", "--yes")
    assert len(site.posts) == 1, run


@on_linux
@needs_cc
@every_form
@passed_or_not
def test_another_days_input_in_each_form_of_command(folder, site, form, arguments):
    c_program(folder, form, arguments, 'fopen("2020/31/input.txt", "r")')
    (folder.root / OWN_INPUT).chmod(0o755)  # as every file is on a Windows drive
    assert answers_to_other_texts(folder) == [None, None]
    assert UNREAD in folder.aoc("run").text
    assert f"read {OWN_INPUT}" in folder.aoc("submit", "--yes").text
    assert site.posts == []


def c_program_with_included_input(folder, form, arguments=""):
    c_program(folder, form, arguments, f'fmemopen(text, {len(INPUT)}, "r")')
    include = rf'asm(".data; text: .incbin \"{OWN_INPUT}\"; .text"); extern char text[];'
    folder.write("2021/01/a.c", f"{include}\n" + folder.read("2021/01/a.c"))


@on_linux
@needs_cc
@passed_or_not
def test_an_included_input_answers_for_no_other(folder, site, arguments):
    c_program_with_included_input(folder, "binary", arguments)
    assert not any(answers_to_other_texts(folder))
    run = folder.aoc("submit", "--yes")
    assert len(site.posts) == 1, run


@on_linux
@needs_cc
@every_form
def test_an_included_input_is_no_doubt_in_any_form_of_command(folder, form):
    c_program_with_included_input(folder, form)
    assert folder.aoc("run", "--part", 1, "--json").column("warnings") == [[]]


@on_linux
@needs_cc
def test_examples_that_cannot_reach_a_program_neither_pass_nor_stand_in_its_way(folder, site):
    c_program_with_included_input(folder, "binary")
    folder.write("2021/01/a.toml", LAMP_EXAMPLE)
    note = "has your input compiled in"
    examples = folder.aoc("check", "--json")
    assert (examples.code, examples.rows) == (1, []) and note in examples.text, examples
    tests = folder.shell(f"{sys.executable} -m pytest --aoc -p no:cacheprovider")
    assert "skipped" in tests.text and "passed" not in tests.text, tests
    with Session(folder, "watch", 2021, 1) as watch:
        watch.expect("(?s)Not run on examples.*s submits")

    sent = folder.aoc("submit", "--yes")
    assert site.posts == [("1", "60")] and note in sent.text, sent
    real = folder.aoc("check", "--real", "--json")
    assert (real.code, real.column("answer")) == (0, ["60"]) and note in real.text, real


@on_linux
@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
@pytest.mark.parametrize(
    ("path", "is_doubtful"),
    [(OWN_INPUT, False), ("copy.txt", False), ("2020/31/input.txt", True), ("input.txt", True)],
)
def test_java_that_is_given_the_source(folder, path, is_doubtful):
    folder.write("aoc.toml", LAYOUT.replace("a.xy", "Day01.java") + 'command = "java {solution}"')
    folder.write("2021/01/Day01.java", JAVA_SUM.replace("PATH", path))
    for name in (OWN_INPUT, "copy.txt"):
        folder.write(name, INPUT)
    for name in ("2020/31/input.txt", "input.txt"):
        folder.write(name, "4\n4\n")
    run = folder.aoc("run", "--part", 1)
    assert "Part 1: " in run.text
    assert (UNREAD in run.text) == is_doubtful, run


@on_linux
@pytest.mark.parametrize(
    ("path", "is_doubtful"),
    [("input.txt", False), (f"/{OWN_INPUT}", False), ("../../2020/31/input.txt", True)],
)
def test_a_launcher_of_a_source_may_keep_only_the_file_that_it_names(folder, path, is_doubtful):
    folder.write("aoc.toml", LAYOUT.replace("xy", "zig") + 'command = "python zig.py {solution}"')
    folder.write("zig.py", "print('Part 1: 60')")
    folder.write("2021/01/a.zig", f'const input = @embedFile("{path}");')
    folder.write(OWN_INPUT, INPUT)
    run = folder.aoc("run", "--part", 1)
    assert (UNREAD in run.text) == is_doubtful, run
