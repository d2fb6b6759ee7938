"""Read a saved TopCoder statement, and its Definition section in any of TopCoder's languages."""

import keyword
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from aocrun.core.errors import AocError
from aocrun.core.model import Signature, Statement
from aocrun.sites.topcoder.examples import read_examples
from aocrun.sites.topcoder.page import Line, heading, quote, readings, unreadable

# Text copied from Greed's page has no colons.
LABEL = re.compile(
    r"(class|method\s++signature|method|parameters|returns)(?:\s*+:|\t|$)(.*)", re.IGNORECASE
)
SIGNATURE = re.compile(r"([^()]++)\(([^()]*+)\)[^()]*+")
NAME = re.compile(r"[\w$]+")
ARRAY = re.compile(r"vector<(.+)>|tuple\((.+)\)|(.+)(?:\[\]|\(\))")
SCALARS = {
    **dict.fromkeys(["int", "integer", "long", "longlong", "longinteger"], "int"),
    **dict.fromkeys(["double", "float"], "float"),
    **dict.fromkeys(["string", "char", "character", "string(char)"], "str"),
}
MAX_FIELD_LENGTH = 1000
# What a solution needs for itself, and so cannot give to the class.
RESERVED = {"parse", "part1", "part2", "part3", "generate", "VARIANTS", "read_arguments"}
ANNOTATIONS = {"Any", "int", "float", "str", "list", "tuple"}
MAX_LENGTH = 1_000_000  # characters; a whole saved page has about 40,000


class Definition(NamedTuple):
    fields: dict[str, Line]  # by label, holding the value alone
    headed: bool  # it follows the heading "Definition"
    end: int  # the index of the next line


def find_definitions(lines: list[Line]) -> Iterator[Definition]:
    """Each run of labelled values from Class to Method signature."""
    fields: dict[str, Line] = {}
    label = ""
    headed = False
    for index, line in enumerate(lines):
        if found := LABEL.fullmatch(line.text):
            label = " ".join(found[1].lower().split())
            if label == "class":
                fields = {}
                headed = index > 0 and heading(lines[index - 1]) == "definition"
            fields[label] = line._replace(text=found[2].strip())
        elif label and is_unfinished(fields[label].text):
            fields[label] = line._replace(text=f"{fields[label].text} {line.text}".strip())
        else:
            fields, label = {}, ""
        if label == "method signature" and not is_unfinished(fields[label].text):
            if "class" in fields:
                yield Definition(fields, headed, index + 1)
            fields, label = {}, ""


def is_unfinished(value: str) -> bool:
    """Is the value, or the rest of it, on the next line?"""
    wrapped = value.endswith(",") or value.count("(") > value.count(")")
    return not value or (wrapped and len(value) <= MAX_FIELD_LENGTH)


def read_title(definition: Definition) -> str:
    line = definition.fields["class"]
    if not NAME.fullmatch(line.text):
        raise unreadable(line, f"{quote(line.text)} is not the name of a class")
    return line.text


def read_signature(definition: Definition) -> Signature:
    """Names come from the signature. Types come from their own lines: Python's has none."""
    for label in ("parameters", "returns"):
        if label not in definition.fields:
            raise unreadable(definition.fields["class"], f"the definition has no {label.title()}")
    for line in definition.fields.values():
        if len(line.text) > MAX_FIELD_LENGTH:
            raise unreadable(line, f"the value is longer than {MAX_FIELD_LENGTH:,} characters")
    parameters, returns = definition.fields["parameters"], definition.fields["returns"]
    types = [annotation(spelling, parameters) for spelling in split(parameters.text)]
    line = definition.fields["method signature"]
    method, *names = read_names(line)
    if len(names) != len(types):
        problem = f"the signature has {len(names)} parameters, but Parameters lists {len(types)}"
        raise unreadable(line, problem)
    class_name = identifier(read_title(definition), RESERVED | ANNOTATIONS)
    distinct: list[str] = []
    for name in names:
        distinct.append(identifier(name, {"self", *distinct}))
    typed = tuple(zip(distinct, types, strict=True))
    return Signature(class_name, identifier(method), typed, annotation(returns.text, returns))


def read_names(line: Line) -> list[str]:
    """The method's name, and then its parameters'."""
    # Visual Basic writes `f(a As Integer()) As String()`.
    text = re.sub(r"\sAs\s++\w++(?:\(\))?", "", line.text)
    found = SIGNATURE.fullmatch(text)
    declarations = [found[1], *split(found[2])] if found else [""]
    words = [NAME.findall(declaration) for declaration in declarations]
    if not all(words):
        raise unreadable(line, f"{quote(line.text)} is not a method signature")
    if words[0][0] == "def" and words[1:2] == [["self"]]:
        del words[1]
    return [declaration[-1] for declaration in words]


def split(items: str) -> list[str]:
    return items.split(",") if items.strip() else []


def annotation(spelling: str, line: Line) -> str:
    name = "".join(spelling.lower().replace("std::", "").split())
    array = ARRAY.fullmatch(name)
    item = array[1] or array[2] or array[3] if array else name
    if item not in SCALARS:
        known = "int, long, double, char, String or an array of one"
        raise unreadable(line, f"the type {quote(spelling.strip())} is not {known}")
    return f"list[{SCALARS[item]}]" if array else SCALARS[item]


def identifier(name: str, taken: Collection[str] = ()) -> str:
    name = re.sub(r"\W", "_", name, flags=re.ASCII)
    if name[0].isdigit():
        name = "_" + name
    while keyword.iskeyword(name) or name == "__debug__" or name in taken:
        name += "_"
    return name


def read_statement(text: str) -> Statement | None:
    """Read the signature and every example, or raise an AocError that names the line at fault.

    It may be the text or HTML of the site, the arena, Greed or gettc.
    A text with no Definition section, from Class to Method signature, is no statement.
    """
    for page in readings(text[:MAX_LENGTH]) if "signature" in text.lower() else ():
        if definitions := list(find_definitions(page.lines)):
            break
    else:
        return None
    if len(text) > MAX_LENGTH:
        raise AocError(
            f"A TopCoder statement may have at most {MAX_LENGTH:,} characters.\n"
            "Save the page as HTML only, or copy its text into a file."
        )
    # The prose of early statements has a definition of its own.
    *earlier, definition = [found for found in definitions if found.headed] or definitions[-1:]
    title = read_title(definition)
    if any(read_title(other) != title for other in earlier):
        raise unreadable(definition.fields["class"], "this defines a second problem")
    signature = read_signature(definition)
    return Statement(title, read_examples(page, definition.end, signature), signature)
