"""Read a saved TopCoder statement: the text or HTML of the site, the arena, Greed or gettc."""

from aocrun.core.errors import AocError
from aocrun.core.model import Statement
from aocrun.sites.topcoder.definition import find_definitions, read_signature, read_title
from aocrun.sites.topcoder.examples import read_examples
from aocrun.sites.topcoder.page import readings, unreadable

MAX_LENGTH = 1_000_000  # characters; a whole saved page has about 40,000


def read_statement(text: str) -> Statement | None:
    """Read the signature and every example, or raise an AocError that names the line at fault.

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
