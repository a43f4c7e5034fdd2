"""Checks that two kernels showed the same table, however each draws one."""

import math
import re

MISSING = {"null", "NULL", "NaN", "None", "<NA>"}


def rows(text: str) -> list[list[str]]:
    """The values of a table from Cortado, from Spark's show() or from plain printing."""
    lines = text.strip().splitlines()
    rules = [number for number, line in enumerate(lines) if re.fullmatch(r"[-+ ]+", line)]
    if rules:
        lines = (
            lines[rules[1] + 1 : rules[2]] if lines[0].startswith("+") else lines[rules[0] + 1 :]
        )
    return [re.sub('[|"]', " ", line).split() for line in lines if not line.startswith("First ")]


def same_value(a: str, b: str) -> bool:
    if a == b or {a, b} <= MISSING:
        return True
    try:
        return math.isclose(float(a), float(b), rel_tol=1e-9, abs_tol=2e-6)  # Tables round.
    except ValueError:
        return False


def check(what: str, ours: str, theirs: str) -> None:
    a, b = rows(ours), rows(theirs)
    same_shape = [len(row) for row in a] == [len(row) for row in b]
    if not (
        a and same_shape and all(all(map(same_value, x, y)) for x, y in zip(a, b, strict=True))
    ):
        raise AssertionError(f"{what}: the answers differ.\n{ours[:2000]}\n{theirs[:2000]}")
