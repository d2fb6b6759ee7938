"""Reads a saved TopCoder statement: the text or HTML of the site, the arena, Greed or gettc."""

from aocrun.core.errors import AocError
from aocrun.core.model import Statement
from aocrun.sites.topcoder.definition import (
    Definition,
    find_definitions,
    read_class_name,
    read_signature,
)
from aocrun.sites.topcoder.examples import read_examples_section
from aocrun.sites.topcoder.page import readings, unreadable

MAX_LENGTH = 1_000_000  # characters; a whole saved page has about 40,000


def read_statement(text: str) -> Statement | None:
    """Return the signature and every example, or raise an AocError that names the line at fault.

    A text with no Definition section, from Class to Method signature, is no statement.
    """
    if "signature" not in text.lower():
        return None
    for page in readings(text[:MAX_LENGTH]):
        definitions = list(find_definitions(page.lines))
        if not definitions:
            continue
        if len(text) > MAX_LENGTH:
            raise AocError(
                f"A TopCoder statement may have at most {MAX_LENGTH:,} characters.\n"
                "Save the page as HTML only, or copy its text into a file."
            )
        definition = choose_definition(definitions)
        signature = read_signature(definition)
        examples = read_examples_section(page, definition.end, signature)
        return Statement(read_class_name(definition), examples, signature)
    return None


def choose_definition(definitions: list[Definition]) -> Definition:
    """Return the problem's definition. The prose of an early statement has one of its own."""
    headed = [definition for definition in definitions if definition.headed]
    if not headed:
        return definitions[-1]
    if len({read_class_name(definition) for definition in headed}) > 1:
        raise unreadable(headed[-1].fields["class"], "this defines a second problem")
    return headed[-1]
