"""Builds puzzle pages. All the prose here is invented."""

QUESTION = "<p><em>How many crates are left?</em></p>"


def block(lead, text):
    return f"<p>{lead}</p>\n<pre><code>{text}\n</code></pre>\n"


def result(value, lead="That leaves"):
    return f"<p>{lead} <code><em>{value}</em></code> crates.</p>\n"


def items(lead, *lines):
    return f"<p>{lead}</p><ul>{''.join(f'<li>{line}</li>' for line in lines)}</ul>"


def earned(answer):
    return f"<p>Your puzzle answer was <code>{answer}</code>.</p>"


def html(*bodies, year=2099, day=3, question=QUESTION, after=""):
    headings = [f"Day {day}: Crate Expectations", "Part Two"]
    articles = earned(777).join(
        f'<article class="day-desc"><h2>--- {heading} ---</h2>{body}{question}</article>'
        for heading, body in zip(headings, bodies, strict=False)
    )
    title = f"<title>Day {day} - Advent of Code {year}</title>"
    return f"<!DOCTYPE html><html><head>{title}</head><body><main>{articles}{after}</main></html>"


CRATES = "1 2\n3 4"


MORE = "5 6\n7 8\n9 10"


EXAMPLE = block("For example:", CRATES)


FIRST = EXAMPLE + result(10)
