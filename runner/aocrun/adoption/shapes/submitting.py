"""Looks for signs that running a file would send an answer."""

import ast
import re

from aocrun.adoption.shapes.reach import Reach
from aocrun.adoption.shapes.syntax import name_of, strings_in

SENDING_NAME = re.compile(r"submit(?!ted)|^(send|post)_?(answer|solution|result)", re.IGNORECASE)
SENDING_TEXT = re.compile(r"/answer\b(?![./])|^POST$|\baoc.{0,40} submit\b")
SIGN_IN_TEXT = re.compile(r"submit|/answer\b|\.post\(|answer_[ab]", re.IGNORECASE)
RUNS_COMMANDS = ("run", "call", "check_call", "check_output", "Popen", "system")


def sign_of_submitting(reach: Reach) -> str | None:
    nodes = reach.reached([*reach.tree.body, *reach.on_import])
    executors = executors_in(nodes)
    prose = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            for name in (node.id, *reach.aliases.get(node.id, ())):
                if SENDING_NAME.search(name):
                    return name
        elif isinstance(node, ast.Attribute):
            if isinstance(node.ctx, ast.Store):
                if sets_an_answer(node):
                    return node.attr
            elif SENDING_NAME.search(node.attr) and name_of(node.value) not in executors:
                return node.attr
        elif isinstance(node, ast.Call):
            words = " ".join(strings_in(ast.walk(node))) if name_of(node) in RUNS_COMMANDS else ""
            posts = name_of(node) == "post" and "post" not in reach.definitions
            if posts or SENDING_NAME.search(words):
                return name_of(node)
        elif isinstance(node, ast.Constant) and node not in prose:
            match = SENDING_TEXT.search(node.value) if isinstance(node.value, str) else None
            if match:
                return match[0]
    # The user's Python may parse what this one cannot.
    return next((found[0] for found in map(SIGN_IN_TEXT.search, reach.unparsed) if found), None)


def sets_an_answer(node: ast.Attribute) -> bool:
    """Of one of advent-of-code-data's puzzles, which then sends it."""
    is_anothers = name_of(node.value) != "self"
    return node.attr in ("answer_a", "answer_b") or (node.attr == "answers" and is_anothers)


def executors_in(nodes: list[ast.AST]) -> set[str]:
    """The names of thread and process pools, whose `submit` is harmless."""
    names = {"executor"}
    for node in nodes:
        if isinstance(node, ast.withitem) and name_of(node.context_expr).endswith("Executor"):
            names.add(name_of(node.optional_vars))
        elif isinstance(node, ast.Assign) and name_of(node.value).endswith("Executor"):
            names.add(name_of(node.targets[0]))
    return names - {""}
