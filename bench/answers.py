"""Checks that two kernels showed the same table, however each draws one."""

import json
import math
import re

MISSING = {"null", "NULL", "NaN", "None", "<NA>"}


def values(line: str) -> list[str]:
    return re.sub('[|"]', " ", line).split()


def rows(text: str) -> list[list[str]]:
    """The values of a table from Cortado, from Spark's show() or from plain printing."""
    lines = text.strip().splitlines()
    rules = [number for number, line in enumerate(lines) if re.fullmatch(r"[-+ ]+", line)]
    if rules:
        lines = (
            lines[rules[1] + 1 : rules[2]] if lines[0].startswith("+") else lines[rules[0] + 1 :]
        )
    return [values(line) for line in lines if not line.startswith(("First ", "No rows."))]


def same_value(a: str, b: str) -> bool:
    if a == b or {a, b} <= MISSING:
        return True
    try:
        return math.isclose(float(a), float(b), rel_tol=1e-9, abs_tol=2e-6)  # Tables round.
    except ValueError:
        return False


def same_row(a: list[str], b: list[str]) -> bool:
    return len(a) == len(b) and all(map(same_value, a, b))


def agree(ours: str, theirs: str) -> bool:
    """A table may be empty, but a cell that showed nothing has no answer."""
    a, b = rows(ours), rows(theirs)
    return bool(ours.strip() and theirs.strip()) and len(a) == len(b) and all(map(same_row, a, b))


def agree_but_for_ties(ours: str, theirs: str, allowed: str) -> bool:
    """`allowed` is JSON: the runs of tied rows, in order. The last may reach past the limit."""
    left = rows(ours)
    if not left or len(left) != len(rows(theirs)):
        return False
    for run in json.loads(allowed):
        unused = [values(line) for line in run]
        for row in left[: len(run)]:
            match = next((other for other in unused if same_row(row, other)), None)
            if match is None:
                return False
            unused.remove(match)
        left = left[len(run) :]
    return not left
