"""Looks for a sign that running a file may send an answer to a site.

A false alarm costs a line in aoc.toml, and a miss may cost a guess. So each of these is a sign:

1. a name or an attribute such as `submit` or `send_answer`, other than an executor's `submit`;
2. an assignment to `answer_a`, `answer_b` or another object's `answers`;
3. a call of `post` that the repo does not define, or a command that has such a name in it;
4. a string such as "/answer" or "POST", other than a docstring;
5. such words anywhere in a file that this Python cannot parse.
"""

import ast
import re

from aocrun.adoption.trees.reach import Reach
from aocrun.adoption.trees.syntax import name_of, strings_in

SENDING_NAME = re.compile(r"submit(?!ted)|^(send|post)_?(answer|solution|result)", re.IGNORECASE)
SENDING_TEXT = re.compile(r"/answer\b(?![./])|^POST$|\baoc.{0,40} submit\b")
SIGN_IN_UNPARSED = re.compile(r"submit|/answer\b|\.post\(|answer_[ab]", re.IGNORECASE)
RUNS_COMMANDS = ("run", "call", "check_call", "check_output", "Popen", "system")


def sign_of_submitting(reach: Reach) -> str | None:
    """Return the first word in the file or its helpers that is such a sign, or None."""
    nodes = reach.reached([*reach.tree.body, *reach.on_import])
    executors = executor_names(nodes)
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        sign = None
        if isinstance(node, ast.Name):
            sign = sign_in_name(node, reach)
        elif isinstance(node, ast.Attribute):
            sign = sign_in_attribute(node, executors)
        elif isinstance(node, ast.Call):
            sign = sign_in_call(node, reach)
        elif isinstance(node, ast.Constant) and node not in docstrings:
            sign = sign_in_literal(node)
        if sign:
            return sign

    for source in reach.unparsed:  # the user's Python may parse what this one cannot
        match = SIGN_IN_UNPARSED.search(source)
        if match:
            return match[0]
    return None


def executor_names(nodes: list[ast.AST]) -> set[str]:
    """Return the names of the thread and process pools, whose `submit` is harmless."""
    names = {"executor"}
    for node in nodes:
        if isinstance(node, ast.withitem) and name_of(node.context_expr).endswith("Executor"):
            names.add(name_of(node.optional_vars))
        elif isinstance(node, ast.Assign) and name_of(node.value).endswith("Executor"):
            names.add(name_of(node.targets[0]))
    names.discard("")
    return names


def sign_in_name(node: ast.Name, reach: Reach) -> str | None:
    if isinstance(node.ctx, ast.Load):
        for name in (node.id, *reach.aliases.get(node.id, ())):
            if SENDING_NAME.search(name):
                return name
    return None


def sign_in_attribute(node: ast.Attribute, executors: set[str]) -> str | None:
    owner = name_of(node.value)
    if isinstance(node.ctx, ast.Store):
        # An advent-of-code-data puzzle sends the answer that it is given.
        sends = node.attr in ("answer_a", "answer_b") or (
            node.attr == "answers" and owner != "self"
        )
    else:
        sends = SENDING_NAME.search(node.attr) is not None and owner not in executors
    return node.attr if sends else None


def sign_in_call(call: ast.Call, reach: Reach) -> str | None:
    name = name_of(call)
    if name == "post" and "post" not in reach.definitions:
        return name
    if name in RUNS_COMMANDS:
        command = " ".join(strings_in(ast.walk(call)))
        if SENDING_NAME.search(command):
            return name
    return None


def sign_in_literal(literal: ast.Constant) -> str | None:
    if not isinstance(literal.value, str):
        return None
    match = SENDING_TEXT.search(literal.value)
    return match[0] if match else None
