"""`aoc watch` keeps the solver's work, buries nothing, and says each thing once."""

import re
import time
from textwrap import dedent

import pytest

from harness import LAMP_EXAMPLE, LAMPS, wait_until
from stand_in import PART_ONE, PART_TWO, TOKEN
from terminal import Session

SOURCE = "solutions/aoc2021_day01.py"
EXAMPLES = "solutions/aoc2021_day01.toml"
UNCONFIRMED = dedent(LAMP_EXAMPLE) + "guessed = true\n"
ONE_EXAMPLE = '[[example]]\ninput = "1"\npart1 = 1'
GATED = """
    import os, time
    def part1(text):
        while text != "1" and not os.path.exists("go"):
            time.sleep(0.01)
        return int(text)
"""


def screen(watch):
    return "\n".join(watch.lines)


def flooding(statement):
    return f"""
import os, time
def part1(text):
    if text == "1":
        print("on the example")
    else:
        {statement}
    return int(text)
"""


def test_a_star_runs_no_part_again_on_the_real_input(lamps, site):
    log = "lamps[0] > 5 and print(2, file=open('runs.log', 'a'))\n    return math"
    lamps.write(SOURCE, dedent(LAMPS).replace("return math", log))
    lamps.write(EXAMPLES, UNCONFIRMED)
    with Session(lamps, "watch") as watch:
        watch.expect("(?s)6000.*q quits")
        watch.type("s\n")
        watch.expect("(?s)Part Two.*s submits part 2")
        assert lamps.read("runs.log") == "2\n"
        watch.type("s\n")
        watch.expect("(?s)Both stars.*`aoc new`.*q quits")
        time.sleep(0.7)
        watch.type("x\n")
        assert "──" not in watch.expect("(?s)none to drop.*q quits")
        assert re.search("real input +part 2 +6000 +✓", "\n".join(watch.lines[-3:]))
    assert "guessed" not in lamps.read(EXAMPLES)
    assert site.posts == [("1", "60"), ("2", "6000")]


def test_e_and_x_keep_the_real_answer_until_the_code_changes(folder):
    source = "def part1(text):\n    print('ran on', text)\n    return int(text)"
    wrong = '[[example]]\ninput = "1"\npart1 = 2\nguessed = true\n'
    folder.puzzle(source, text="4242", examples=wrong + ONE_EXAMPLE.replace('"1"', '"01"'))
    with Session(folder, "watch") as watch:
        watch.expect("q quits")
        for key, awaited in [("x", "part 1 +4242"), ("e", "e adds"), ("e", "part 1 +4242")]:
            watch.type(f"{key}\n")
            assert "ran on 4242" not in watch.expect(f"(?s){awaited}.*q quits")
        watch.type("e\n")
        watch.expect("(?s)e adds.*q quits")
        folder.write("solutions/demo.py", source + " % 1000")
        watch.expect("(?s)e adds.*q quits")
        watch.type("e\n")
        watch.expect("part 1 +242 ")


def test_e_stops_the_real_input_that_i_started(folder):
    folder.puzzle(GATED, text="4242", examples=ONE_EXAMPLE)
    with Session(folder, "watch", "--example") as watch:
        watch.expect("q quits")
        watch.type("i\n")
        watch.expect("real input, part 1")
        watch.type("e\n")
        watch.expect("Watching the examples only")


def test_the_real_inputs_prints_are_cut_to_a_screenful_and_i_shows_all(folder):
    source = flooding("for n in range(1000): print('line', n)")
    folder.puzzle(source, text="4242", examples=ONE_EXAMPLE)
    with Session(folder, "watch") as watch:
        watch.expect("q quits")
        assert "on the example" in screen(watch)
        assert "line 11\n… 985 more lines. To see all: i or `aoc run demo`.\nline 997" in screen(
            watch
        )
        watch.type("i\n")
        assert watch.expect("q quits").count("line ") == 1000


def test_one_huge_line_is_cut_too_and_never_inside_a_token(folder):
    folder.write(".env", f"AOC_SESSION={TOKEN}")
    source = flooding(f"print('. ' * 475 + '{TOKEN} ' * 1000)")
    folder.puzzle(source, text="4242", examples=ONE_EXAMPLE)
    with Session(folder, "watch") as watch:
        watch.expect("q quits")
        assert "on the example" in screen(watch)
        assert "Long lines are cut. To see all" in screen(watch)
        assert TOKEN[:8] not in watch.text


def test_the_newest_print_of_a_running_part_stays_in_view(folder):
    statement = "print(*range(100), 'newest', sep='\\n'); time.sleep(60)"
    folder.puzzle(flooding(statement), text="4242", examples=ONE_EXAMPLE)
    with Session(folder, "watch") as watch:
        wait_until(lambda: re.search(r"… 89 more lines.*\nnewest\n", screen(watch)))


def test_prints_into_a_pipe_are_whole(folder):
    folder.puzzle(flooding("for n in range(100): print('line', n)"), text="4242")
    with Session(folder, "watch", terminal=False) as watch:
        assert watch.expect("Watching").count("line ") == 100


def test_a_rejected_answer_is_explained_once(lamps, site):
    lamps.aoc("submit", 2021, 1, "--answer", 100)
    lamps.write(SOURCE, LAMPS.replace("sum(lamps)", "sum(lamps) + 40 * (lamps[0] > 5)"))
    with Session(lamps, "watch") as watch:
        watch.expect("q quits")
        assert screen(watch).count("100 was already") == 1
        assert "…" not in screen(watch)


@pytest.mark.parametrize("name", ["stress, seed 1234567890", "a long name " * 9])
def test_each_row_is_one_line_whatever_an_example_is_called(folder, name):
    examples = f'{ONE_EXAMPLE}\nname = "{name}"'
    folder.puzzle("def part1(text): return text", text="9" * 15, examples=examples)
    with Session(folder, "watch") as watch:
        watch.expect("q quits")
        assert re.search(rf"example 1 \({name[:9]}.*…\) +part 1 +1 +✓", screen(watch))
        assert re.search("real input +part 1 +9{15} +\\?", screen(watch))


def test_one_exception_on_every_input_has_one_traceback_and_casts_no_doubt(lamps, site):
    lamps.write(SOURCE, LAMPS.replace("[int(line) for line in text.split()]", "len(text) // 0"))
    lamps.write(EXAMPLES, UNCONFIRMED)
    with Session(lamps, "watch") as watch:
        shown = watch.expect("q quits")
        assert shown.count("Traceback") == 1
        assert "unconfirmed" not in shown
        assert "Watching. d debugs" in shown
        watch.type("d\n")
        watch.expect(r"\(Pdb\)")
        watch.type("p text[0] * 4\n")
        watch.expect("2222")


def test_the_remark_on_an_early_s_goes_when_the_answer_comes(folder):
    folder.puzzle(GATED, text="4242")
    with Session(folder, "watch") as watch:
        watch.expect("real input, part 1")
        watch.type("s\n")
        wait_until(lambda: "Not sent: there is no answer yet" in screen(watch))
        folder.write("go", "")
        watch.expect("q quits")
        assert "Not sent" not in screen(watch)


def test_all_the_blocks_to_pick_from_fit_on_the_screen(lamps, site):
    blocks = [f"<p>Then:</p><pre><code>{f'block {n}{chr(10)}' * 9}</code></pre>" for n in range(9)]
    site.articles = (PART_ONE.replace("<ul>", "".join(blocks) + "<ul>"), PART_TWO)
    with Session(lamps, "examples", 2021, 1, "--pick") as picking:
        picking.expect(r"s to skip \[1\]:")
        assert re.search(r"(?s)Which is part 1's input\?\n  1\).* 10\)", screen(picking))
        assert screen(picking).count("9 lines in all") == 9


def test_a_stub_says_what_to_write_and_shows_no_later_part(lamps, site):
    lamps.write(SOURCE, "def part1(text): pass\ndef part2(text): pass")
    lamps.write(EXAMPLES, ONE_EXAMPLE)
    with Session(lamps, "watch") as watch:
        watch.expect("q quits")
        assert "Watching. Save once part1 returns its answer. e runs" in screen(watch)
        assert "part 2" not in screen(watch)


def test_x_with_nothing_to_drop_cancels_no_run(folder):
    folder.puzzle(GATED, text="4242", examples=ONE_EXAMPLE)
    with Session(folder, "watch") as watch:
        watch.expect("real input, part 1")
        watch.type("x\n")
        time.sleep(0.4)
        folder.write("go", "")
        assert "Cancelled" not in watch.expect("(?s)4242.*q quits|Cancelled")


def test_advice_on_a_slip_is_given_once_for_all_inputs(folder):
    examples = '[[example]]\ninput = "1"\npart2 = 1'
    source = "def part1(text): print(text)\ndef part2(text): return 1\ndef solve3(text): pass"
    folder.puzzle(source, examples=examples + '\n[[example]]\ninput = "2"')
    with Session(folder, "watch") as watch:
        assert watch.expect("q quits").count("printed but did not return") == 1
