"""Reads a statement's Definition section, in any of TopCoder's languages."""

import keyword
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from aocrun.core.model import Signature
from aocrun.sites.topcoder.page import PageLine, as_heading, quote, unreadable

FIELD = re.compile(
    r"""(?P<label> class | method\s++signature | method | parameters | returns )
        (?: \s*+: | \t | $ )  # text copied from Greed's page has no colons
        (?P<value> .* )""",
    re.IGNORECASE | re.VERBOSE,
)
SIGNATURE = re.compile(r"(?P<method>[^()]++)\((?P<parameters>[^()]*+)\)[^()]*+")
VISUAL_BASIC_TYPE = re.compile(r"\sAs\s++\w++(?:\(\))?")  # as in `f(a As Integer()) As String()`
NAME = re.compile(r"[\w$]+")
ARRAY_TYPE = re.compile(r"vector<(.+)>|tuple\((.+)\)|(.+)(?:\[\]|\(\))")
SCALAR_TYPES = {
    **dict.fromkeys(["int", "integer", "long", "longlong", "longinteger"], "int"),
    **dict.fromkeys(["double", "float"], "float"),
    **dict.fromkeys(["string", "char", "character", "string(char)"], "str"),
}
MAX_FIELD_LENGTH = 1000
# What a solution needs for itself, and so cannot give to the class.
RESERVED = {"parse", "part1", "part2", "part3", "generate", "VARIANTS", "read_arguments"}
ANNOTATIONS = {"Any", "int", "float", "str", "list", "tuple"}


class Definition(NamedTuple):
    fields: dict[str, PageLine]  # by label, holding the value alone
    headed: bool  # it follows the heading "Definition"
    end: int  # the index of the next line


def find_definitions(lines: list[PageLine]) -> Iterator[Definition]:
    """Yield each run of labelled values from Class to Method signature."""
    fields: dict[str, PageLine] = {}
    label = ""  # of the field that is being read, if any is
    headed = False
    for index, line in enumerate(lines):
        if field := FIELD.fullmatch(line.text):
            label = " ".join(field["label"].lower().split())
            if label == "class":
                fields = {}
                headed = index > 0 and as_heading(lines[index - 1]) == "definition"
            fields[label] = line._replace(text=field["value"].strip())
        elif label and is_unfinished(fields[label].text):
            fields[label] = line._replace(text=f"{fields[label].text} {line.text}".strip())
        else:
            fields = {}
            label = ""

        if label == "method signature" and not is_unfinished(fields[label].text):
            if "class" in fields:
                yield Definition(fields, headed, index + 1)
            fields = {}
            label = ""


def is_unfinished(value: str) -> bool:
    """Return whether the value, or the rest of it, is on the next line."""
    if not value:
        return True
    if len(value) > MAX_FIELD_LENGTH:
        return False
    return value.endswith(",") or value.count("(") > value.count(")")


def read_class_name(definition: Definition) -> str:
    line = definition.fields["class"]
    if not NAME.fullmatch(line.text):
        raise unreadable(line, f"{quote(line.text)} is not the name of a class")
    return line.text


def read_signature(definition: Definition) -> Signature:
    """Return the method's signature, in Python's names and types."""
    fields = definition.fields
    for label in ("parameters", "returns"):
        if label not in fields:
            raise unreadable(fields["class"], f"the definition has no {label.title()}")
    for line in fields.values():
        if len(line.text) > MAX_FIELD_LENGTH:
            raise unreadable(line, f"the value is longer than {MAX_FIELD_LENGTH:,} characters")

    # The types come from their own lines, since a signature in Python has none.
    parameters = fields["parameters"]
    types = [python_type(spelling, parameters) for spelling in comma_separated(parameters.text)]
    method, names = read_declared_names(fields["method signature"])
    if len(names) != len(types):
        problem = f"the signature has {len(names)} parameters, but Parameters lists {len(types)}"
        raise unreadable(fields["method signature"], problem)
    distinct_names: list[str] = []
    for name in names:
        distinct_names.append(identifier(name, taken={"self", *distinct_names}))
    return Signature(
        class_name=identifier(read_class_name(definition), taken=RESERVED | ANNOTATIONS),
        method=identifier(method),
        parameters=tuple(zip(distinct_names, types, strict=True)),
        returns=python_type(fields["returns"].text, fields["returns"]),
    )


def read_declared_names(line: PageLine) -> tuple[str, list[str]]:
    """Return the method's name and its parameters' names: the last word of each declaration."""
    not_a_signature = unreadable(line, f"{quote(line.text)} is not a method signature")
    signature = SIGNATURE.fullmatch(VISUAL_BASIC_TYPE.sub("", line.text))
    if signature is None:
        raise not_a_signature
    method_words = NAME.findall(signature["method"])
    parameters = [NAME.findall(text) for text in comma_separated(signature["parameters"])]
    if not method_words or not all(parameters):
        raise not_a_signature
    if method_words[0] == "def" and parameters[:1] == [["self"]]:
        del parameters[0]
    return method_words[-1], [words[-1] for words in parameters]


def comma_separated(items: str) -> list[str]:
    return items.split(",") if items.strip() else []


def python_type(spelling: str, line: PageLine) -> str:
    """Return the annotation for a type as any of TopCoder's languages spells it."""
    name = "".join(spelling.lower().replace("std::", "").split())
    array = ARRAY_TYPE.fullmatch(name)
    if array:
        name = array[1] or array[2] or array[3]
    if name not in SCALAR_TYPES:
        known = "int, long, double, char, String or an array of one"
        raise unreadable(line, f"the type {quote(spelling.strip())} is not {known}")
    return f"list[{SCALAR_TYPES[name]}]" if array else SCALAR_TYPES[name]


def identifier(name: str, taken: Collection[str] = ()) -> str:
    """Return the nearest name that Python allows and that is not taken."""
    name = re.sub(r"\W", "_", name, flags=re.ASCII)
    if name[0].isdigit():
        name = "_" + name
    while keyword.iskeyword(name) or name == "__debug__" or name in taken:
        name += "_"
    return name
