"""Invented statements in each layout are read whole, and damaged ones not at all."""

import contextlib
import random
from html import escape

import pytest

from aocrun.core.errors import AocError
from aocrun.core.model import Signature
from aocrun.sites.topcoder.statement import MAX_LENGTH, read_statement
from aocrun.topcoder import read_arguments

SPACER = "\xa0" * 4
FIELDS = {
    "Class": "Kettles",
    "Method": "boil",
    "Parameters": "vector <string>, double",
    "Returns": "vector <double>",
    "Method signature": "vector <double> boil(vector <string> names, double heat)",
}
SIGNATURE = Signature("Kettles", "boil", (("names", "list[str]"), ("heat", "float")), "list[float]")
CASES = [
    (['{"tin",\n "a  <b>&amp;</b>  "}', "3"], "{1.5E3,\n 2 }"),
    (["{ }", ".25"], "\n{ }"),
    ([r'{"Returns: 1", "2)", "\"\\\d", "", "<table>"}', "-1.0"], "{-0.5 }"),
]
VALUES = [
    ([["tin", "a  <b>&amp;</b>  "], 3.0], [1500.0, 2.0]),
    ([[], 0.25], []),
    ([["Returns: 1", "2)", '"\\\\d', "", "<table>"], -1.0], [-0.5]),
]


def plain(fields=FIELDS, cases=CASES, note="It boils.", prose="Boil.", *, colon=":", gap="\n"):
    lines = ["Problem Statement", prose, "Definition", SPACER]
    lines += [f"{label}{colon}{value}" for label, value in fields.items()]
    lines += ["(be sure your method is public)", "Notes", prose, "Examples"]
    for number, (arguments, result) in enumerate(cases):
        lines += [f"{number})", SPACER, gap.join(arguments), f"Returns: {result}", note]
    return "\n".join(lines)


def browser(*args, **kwargs):
    return plain(*args, **kwargs, colon=":\t", gap="\n\n").replace(")\n\xa0", ")\t\n\t\xa0")


def arena(*args, **kwargs):
    return plain(*args, **kwargs, colon=":\n")


def arena_in_the_wrong_encoding(*args, **kwargs):
    return arena(*args, **kwargs).replace("\xa0", "?").replace(")\n?", ")?")


def numbers_beside_arguments(*args, **kwargs):
    return plain(*args, **kwargs).replace(f")\n{SPACER}\n", ")")


def in_one_pre(*args, **kwargs):
    return f"<html><pre>{escape(plain(*args, **kwargs))}</pre></html>"


def table(*rows):
    cells = ("".join(f'<td class="statText">{cell}</td>' for cell in row) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>\n" for row in cells) + "</table>"


def paragraph(text):
    return escape(text).replace("\n", "<br>")


def site(fields=FIELDS, cases=CASES, note="It boils.", prose="Boil."):
    rows = [["&#160;", paragraph(prose)], ["<h3>Definition</h3>"]]
    rows += [["&nbsp;", table(*([f"{label}:", escape(value)] for label, value in fields.items()))]]
    rows += [["<h3>Notes</h3>"], ["-", paragraph(prose)], ["<h3>Examples</h3>"]]
    for number, (arguments, result) in enumerate(cases):
        given = table(*([f"<pre>{escape(argument)}</pre>"] for argument in arguments))
        body = table([given], [f"<pre>Returns: {escape(result)}</pre>"], [table([paragraph(note)])])
        rows += [[f"{number})", ""], ["&#160;", body]]
    return table(*rows)


def whole_page(*args, **kwargs):
    head = "<!DOCTYPE html><HTML><script>if (a<b) x = '<table>'</script><!-- <pre> -->"
    return f"{head}<TABLE><TR><TD>{site(*args, **kwargs)}<p>Used in a round.</TABLE>"


def greed(fields=FIELDS, cases=CASES, note="It boils.", prose="Boil."):
    def value(text):
        text = escape(text).replace("\n ", "<br />&nbsp;")
        return f'<span class="value data">\n   {text}\n  </span>'

    page = (
        f"<html><style>.tag {{ }}</style><intro>{paragraph(prose)}</intro><h2>Definition</h2><ul>"
    )
    for label, text in fields.items():
        page += (
            f"<li><span class='definition-name'>{label}</span>\n<span>\n{escape(text)}</span></li>"
        )
    page += "</ul><h2>Test cases</h2><ol class='testcases'>"
    for arguments, result in cases:
        page += '<li class="testcase"><div class="tag">input</div><ul>'
        page += "".join(f'<li><span class="name data">x</span>{value(a)}</li>' for a in arguments)
        page += '</ul><div><div class="tag">output</div><span class="prefix data">Returns</span>'
        page += f'{value(result)}</div><div class="testcase-comment">{paragraph(note)}</div></li>'
    return page + "</ol>"


def gettc(cases=CASES):
    def value(text):
        text = escape(text.strip()).replace("{", "[").replace("}", "]")
        return "<p><c>" + text.replace("\n", "<br />") + "</c></p>\n"

    page = "<html><h1>Kettles</h1><h2>Definitions</h2><ul>"
    for label, text in FIELDS.items():
        page += f"<li><em>{label}</em>: <code>{escape(text)}</code></li>\n"
    page += "</ul><h2>Examples</h2>"
    for number, (arguments, result) in enumerate(cases, 1):
        page += f"<h3>Example {number}</h3><h4>Input</h4>" + value(",\n".join(arguments))
        page += f"<h4>Output</h4>{value(result)}" + (
            "<h4>Reason</h4><p>0) Output" if result else ""
        )
    return page + "</html>"


def markdown(cases=CASES):
    def value(text):
        text = text.strip().replace("{", "[").replace("}", "]")
        return "<c>" + text.replace("\n", "<br />") + "</c>\n"

    page = "# [Kettles](/tc)\n## Statement\nBoil *names*.\n\n## Definitions\n"
    page += "".join(f"- *{label}*: `{text}`\n" for label, text in FIELDS.items())
    page += "\n## Examples\n"
    for number, (arguments, result) in enumerate(cases, 1):
        page += f"### Example {number}\n#### Input\n" + value(",\n".join(arguments))
        page += f"#### Output\n{value(result)}#### Reason\n![image](images/case.gif)\n\n"
    return page


TEXTS = [plain, browser, arena, arena_in_the_wrong_encoding, numbers_beside_arguments, in_one_pre]
PAGES = [site, whole_page, greed]
every_layout = pytest.mark.parametrize("layout", TEXTS + PAGES)


def values(text):
    """As a repr, so that 2 and 2.0 differ."""
    return repr([(read_arguments(e.text), e.answers[1]) for e in read_statement(text).examples])


@every_layout
def test_a_statement_is_read_whole(layout):
    statement = read_statement(layout())
    assert (statement.title, statement.signature) == ("Kettles", SIGNATURE)
    assert values(layout()) == repr(VALUES)
    assert statement.examples[1].text == "{}\n0.25"
    assert {example.source for example in statement.examples} == {"the problem statement"}
    assert [example.name for example in statement.examples] == ["0", "1", "2"]


def test_markdown_is_read_whole_with_its_stars_and_underscores():
    text = markdown([*CASES, (['{"*a*", "_b_`"}', "1"], "{}")])
    assert read_statement(text).signature == SIGNATURE
    assert values(text) == repr([*VALUES, ([["*a*", "_b_`"], 1.0], [])])


def test_examples_under_headings_are_read_whole():
    text = gettc([*CASES, (['{"&#91;x"}', "1"], "{}")]).replace("&amp;#91;", "[")
    statement = read_statement(text)
    assert statement.signature == SIGNATURE
    assert values(text) == repr([*VALUES, ([["[x"], 1.0], [])])
    assert [example.name for example in statement.examples] == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("[ ],<br />.25", "", "example 2: expected the argument names"),
        ("tin", "t<em>i</em>n", "example 1: a value has lost characters"),
        ("Example 2", "Example 4", "expected example 2"),
        ("<h4>Output</h4><p><c>[-0.5 ]", "", "expected example 3, with an Input and an Output"),
        ("[-0.5 ]", "[-0.5 ]<br />7", "example 3: more follows the returned value"),
    ],
)
def test_damage_under_headings_is_refused(old, new, problem):
    with pytest.raises(AocError, match=problem):
        read_statement(gettc().replace(old, new, 1))


@every_layout
@pytest.mark.parametrize(
    "prose",
    [
        "Returns: nothing cold.\nReturns: {7}",
        "Examples\nare below, as in (step\n0)",
        "Examples:\n1) fill it\n2) heat it\n3) pour it\n4) drink it",
        "0)\n010\n1)\n{x\n2)\n###\n3)\n'\n4)\n\"",
        "Class: Pots\nMethod: fill\nParameters: int\nReturns: int\nMethod signature: int f(int n)",
    ],
    ids=["returns", "heading", "list", "pictures", "definition"],
)
def test_prose_that_looks_like_structure_is_prose(layout, prose):
    text = layout(note=prose, prose=prose)
    assert values(text) == repr(VALUES)
    assert read_statement(text).signature == SIGNATURE


@pytest.mark.parametrize("layout", PAGES)
def test_a_note_in_a_page_may_quote_a_whole_example(layout):
    assert values(layout(note="1)\n{}\n9\nReturns: {9}")) == repr(VALUES)


@pytest.mark.parametrize("layout", [plain, arena, site, greed])
@pytest.mark.parametrize(
    ("parameters", "returns", "signature"),
    [
        ("long[], char, double", "String[]", "String[] f(long[] a, char b, double c)"),
        ("long[],\nchar, double", "string[]", "public string[] f(long a[], char\nb, double c);"),
        (
            "vector<long long>, char, double",
            "vector <string>",
            "vector <string> f(vector<long long> a, char b, double c)",
        ),
        ("tuple (long integer), string (char), float", "tuple (string)", "def f(self, a, b, c):"),
        (
            "Long(), Char, Double",
            "String()",
            "Function f(a As Long(), b As Char, c As Double) As String()",
        ),
    ],
    ids=["Java", "C# wrapped", "C++", "Python", "Visual Basic"],
)
def test_every_language_gives_the_same_signature(layout, parameters, returns, signature):
    fields = FIELDS | {"Parameters": parameters, "Returns": returns, "Method signature": signature}
    text = layout(fields, [(["(9000000000,\n2)", r"'\''", "1"], '("",)')])
    typed = (("a", "list[int]"), ("b", "str"), ("c", "float"))
    assert read_statement(text).signature == Signature("Kettles", "f", typed, "list[str]")
    assert values(text) == repr([([[9000000000, 2], "'", 1.0], [""])])


def test_names_become_distinct_python_identifiers():
    signature = "int parse(int from, int from_, int a$, int None, int self)"
    fields = FIELDS | {"Parameters": ", ".join(["int"] * 5), "Method signature": signature}
    fields["Class"] = "Any"
    found = read_statement(plain(fields, [(["1"] * 5, "{}")])).signature
    assert (found.class_name, found.method) == ("Any_", "parse")
    assert list(dict(found.parameters)) == ["from_", "from__", "a_", "None_", "self_"]


@every_layout
@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize(
    ("case", "problem"),
    [
        ((["{}"], "{}"), "expected the argument heat"),
        ((["{}", "1", "2"], "{}"), "expected 'Returns:' after 2"),
        ((["{1}", "1"], "{}"), r"the argument names must be list\[str\]"),
        ((["{}", "9" * 400], "{}"), "the argument heat must be float"),
        ((['{"a}', "1"], "{}"), "expected its arguments, and then"),
        ((["{}", "1"], "1.0"), "the returned value must be"),
        ((["{}", "1"], "{1} {2}"), "expected .* with one value"),
        ((["{}", "1"], ""), "expected .* with one value"),
        ((["{}", "1e999"], "{}"), ".* too large for a double"),
        ((["{}", "9" * 5000], "{}"), ".* at most 1,000 characters"),
        ((["{" * 5000, "1"], "{}"), "expected its arguments, and then"),
    ],
)
def test_one_bad_example_refuses_the_statement(layout, number, case, problem):
    with pytest.raises(AocError, match=rf"at line \d+: example {number}: {problem}"):
        read_statement(layout(cases=[*CASES[:number], case, *CASES[number + 1 :]]))


@pytest.mark.parametrize("layout", [plain, site])
@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("1)", "5)", "expected example 1, found example 5"),
        ("1)", "0)", "expected example 1, found example 0"),
        ("Kettles", "../Kettles", "not the name of a class"),
        (", double heat)", ", float heat, int extra)", "the signature has 3 parameters"),
        ("boil(", "boil)(", "is not a method signature"),
    ],
)
def test_the_error_names_the_line_of_the_damage(layout, old, new, problem):
    text = layout()
    line = text[: text.index(old)].count("\n") + 1
    with pytest.raises(AocError, match=f"at line {line}: .*{problem}"):
        read_statement(text.replace(old, new, 1))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (plain().replace("\n2)\n", "\n"), "belongs to no numbered example"),
        (site().replace(">2)<", "><"), "belongs to no numbered example"),
        (plain().replace("Returns: {-0.5 }", "Gives"), "example 2: expected its arguments"),
        (site().replace("Returns: {-0.5 }", "Gives"), "example 2: expected its arguments"),
        (site() + "<table>" * 200, "nested more than 100 deep"),
        (plain().replace("\n0)\n", "\n"), "example 0 does not follow"),
        (plain().partition("Examples")[0], "no Examples section"),
        (plain(FIELDS | {"Returns": "boolean"}), "the type 'boolean' is not"),
        (plain().replace("Returns:vector <double>\n", ""), "the definition has no Returns"),
        (plain() + "\n" + plain(FIELDS | {"Class": "Pots"}), "a second problem"),
        (plain(note="1)\nfill\n2)\nheat").rpartition("Returns: {")[0], "example 2"),
        (plain(note="1)\nfill").rpartition("Returns: {")[0], "example 2"),
        (plain(note="1) fill").replace("\n2)\n", "\n"), "belongs to no numbered example"),
        (plain() + "\n1)" * 20_000, "over 20,000 numbered lines"),
        (plain() + " " * MAX_LENGTH, "at most 1,000,000 characters"),
    ],
    ids=lambda value: value[-25:],
)
def test_other_damage_is_refused(text, problem):
    with pytest.raises(AocError, match=problem):
        read_statement(text)


@pytest.mark.parametrize("layout", [site, greed])
def test_a_page_cut_anywhere_is_refused(layout):
    text = layout()
    for length in range(0, len(text), 7):
        with contextlib.suppress(AocError):
            assert read_statement(text[:length]) is None


def test_text_cut_inside_an_example_is_refused():
    text = plain()
    for length in range(text.index("\n2)\n") + 3, text.rindex("}") + 1):
        with pytest.raises(AocError, match="example 2"):
            read_statement(text[:length])


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\x00\x01 signature",
        "<article><h2>--- Day 1: Method signature ---</h2><pre>Class: A\n0)</pre></article>",
        "class Kettles:\n    # Method signature: boil(self)\n    pass",
    ],
)
def test_other_files_are_not_statements(text):
    assert read_statement(text) is None


@pytest.mark.parametrize(
    "piece",
    ["<a ", "<![", "&#99999", "{", "\n3),(", "\nClass:", " "],
)
def test_a_long_run_of_anything_after_the_examples_changes_nothing(piece):
    assert values(site() + piece * 10_000) == repr(VALUES)


@pytest.mark.parametrize("layout", [*TEXTS, *PAGES, gettc, markdown])
def test_random_damage_gives_typed_examples_or_a_clear_error(layout):
    rng = random.Random(0)
    pieces = ["", "\n", "\n1)\n", "Returns:", "<table>", "</table>", "<pre>", *"\"'\\{}(),<>&9\0"]
    refused = 0
    for _ in range(200):
        text = layout()
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 1, 5]) :]
        try:
            statement = read_statement(text)
        except AocError:
            statement = None
        if statement is None:
            refused += 1
            continue
        assert statement.examples
        for example in statement.examples:
            assert [type(value) for value in read_arguments(example.text)] == [list, float]
    assert 0 < refused < 200
