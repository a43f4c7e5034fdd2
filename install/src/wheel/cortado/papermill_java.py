"""Teaches papermill to write Java parameters.

papermill has no entry point for translators, but it imports every engine, so this poses as one.
"""

from __future__ import annotations

import json
import math
import re
from datetime import date, datetime
from typing import Any, ClassVar

from papermill.engines import NBClientEngine
from papermill.exceptions import PapermillException
from papermill.models import Parameter
from papermill.translators import Translator, papermill_translators

DECLARATION = re.compile(
    r"""(?:^|(?<=;))[ \t]*(?:final\s+)?
    (?P<type>[\w.]+(?:<[^=;\n]*>)?(?:\[\])*)[ \t]+(?P<name>\w+)\s*
    (?:=\s*(?P<default>(?:"(?:\\.|[^"\\])*"|[^;"])*))?;
    (?:[ \t]*//[ \t]*(?P<help>.*))?""",
    re.MULTILINE | re.VERBOSE,
)
COMMENT_LINES = re.compile(r"^[ \t]*(?://[^\n]*|/\*.*?\*/)", re.MULTILINE | re.DOTALL)

# What `var` makes of a default value.
INFERRED = {
    r'".*': "String",
    r"-?[\d_]+[lL]": "long",
    r"-?[\d_.]+[fF]": "float",
    r"-?[\d_]*\.[\d_]*(e-?\d+)?[dD]?": "double",
    r"LocalDate\..*": "LocalDate",
    r"Path\..*": "Path",
}


class Engine(NBClientEngine):  # type: ignore[misc]
    """papermill's usual engine."""


class JavaTranslator(Translator):  # type: ignore[misc]
    """Assigns to the variables that the notebook declares, so that they keep their types."""

    # papermill calls inspect and then codify, and passes nothing from one to the other.
    declared: ClassVar[dict[str, str]] = {}

    @classmethod
    def inspect(cls, parameters_cell: Any) -> list[Parameter]:
        found = [
            Parameter(m["name"], type_of(m["type"], m["default"]), m["default"], m["help"] or "")
            for m in DECLARATION.finditer(COMMENT_LINES.sub("", parameters_cell["source"]))
            if m["type"] != "import"
        ]
        cls.declared = {each.name: each.inferred_type_name for each in found}
        return found

    @classmethod
    def codify(cls, parameters: dict[str, Any], comment: str = "Parameters") -> str:
        declared, cls.declared = cls.declared, {}
        lines = [f"// {comment}"]
        for name, value in parameters.items():
            if not name.isidentifier():
                raise PapermillException(f"'{name}' cannot be a parameter: it is not a Java name.")
            java_type = declared.get(name)
            if java_type == "String" and not isinstance(value, (str, date, type(None))):
                raise PapermillException(
                    f"{name} is a String, but papermill has read its value as {value!r}. "
                    f"To pass it as written, use -r {name} in place of -p {name}."
                )
            prefix = "" if java_type else "Object " if value is None else "var "
            lines.append(f"{prefix}{name} = {literal(value, java_type or '')};")
        return "\n".join(lines) + "\n"


def type_of(written: str, default: str | None) -> str:
    if written != "var":
        return written
    fits = (
        name for pattern, name in INFERRED.items() if re.fullmatch(pattern, default or "", re.S)
    )
    return next(fits, "var")


def literal(value: Any, java_type: str) -> str:
    """Java for a JSON or YAML value that goes into a variable of this type, if it has one."""
    outer, _, arguments = java_type.rstrip(">").partition("<")
    inner = arguments.rpartition(",")[2].strip() if outer == "Map" else arguments
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, (int, float)):
        return number(value, outer.lower())
    if isinstance(value, list):
        return f"java.util.Arrays.asList({', '.join(literal(v, inner) for v in value)})"
    if isinstance(value, dict):
        pairs = (f"Map.entry({literal(k, '')}, {literal(v, inner)})" for k, v in value.items())
        return f"Map.ofEntries({', '.join(pairs)})"
    if isinstance(value, date) and not outer:
        zoned = isinstance(value, datetime) and value.tzinfo is not None
        local = "LocalDateTime" if isinstance(value, datetime) else "LocalDate"
        outer = "OffsetDateTime" if zoned else local
    # JSON's escapes are Java's too, and give the UTF-16 pairs that Java wants.
    text = json.dumps(value.isoformat() if isinstance(value, date) else str(value))
    if outer in ("LocalDate", "LocalDateTime", "OffsetDateTime", "Instant"):
        return f"{outer}.parse({text})"
    return f"Path.of({text})" if outer == "Path" else text


def number(value: float, java_type: str) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        sign = "POSITIVE" if value > 0 else "NEGATIVE"
        return "Double.NaN" if math.isnan(value) else f"Double.{sign}_INFINITY"
    if java_type in ("double", "float"):
        return repr(float(value)) + ("f" if java_type == "float" else "")
    if isinstance(value, int) and (java_type == "long" or not -(2**31) <= value < 2**31):
        return f"{value}L"
    return repr(value)


papermill_translators.register("java", JavaTranslator)
