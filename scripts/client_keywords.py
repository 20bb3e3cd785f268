"""Writes `isogloss/schemas/keywords.py` from the schemas. Run it after changing an option.

A method of the client takes `**options: Unpack[keywords.NAME]`, where NAME is a schema. It gets the
schema's optional fields, less those that the method has a parameter for.
"""

import ast
import pkgutil
import subprocess
import sys
from collections.abc import Iterator
from functools import reduce
from importlib import import_module
from inspect import get_annotations
from operator import or_
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

import isogloss.schemas
from isogloss.schemas.base import Options
from isogloss.schemas.reports import ReportOptions

CLIENT = Path(__file__).parents[1] / "shared/isogloss/client"
KEYWORDS = CLIENT.parent / "schemas/keywords.py"
HEAD = '''"""Options as the keywords of methods, for editors and type checkers.

Generated from the schemas, which explain each, by `scripts/client_keywords.py`. Do not edit.
"""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from isogloss.schemas.base import Options
'''


def descendants(base: type[BaseModel]) -> Iterator[type[BaseModel]]:
    for schema in base.__subclasses__():
        if schema.__module__.startswith("isogloss."):
            yield schema
            yield from descendants(schema)


def uses() -> dict[str, set[str]]:
    """Each schema that a method names, with the parameters of those methods."""
    found: dict[str, set[str]] = {}
    for file in sorted(CLIENT.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            match node:
                case ast.arguments(kwarg=ast.arg(annotation=ast.Subscript(slice=ast.Attribute()))):
                    named = {each.arg for each in node.args + node.kwonlyargs}
                    found.setdefault(node.kwarg.annotation.slice.attr, set()).update(named)
    return found


class Writer:
    """Mirrors the schemas' inheritance, so that a field is written once where that is possible."""

    def __init__(self, parameters: dict[str, set[str]]) -> None:
        self.parameters = parameters
        self.classes: dict[str, str] = {}

    def fields(self, schema: type[BaseModel]) -> dict[str, Any]:
        taken = self.parameters.get(schema.__name__, ())
        return {
            name: field.annotation
            for name, field in schema.model_fields.items()
            if not field.is_required() and name not in taken
        }

    def add(self, schema: type[BaseModel]) -> str:
        own, bases = self.fields(schema), []
        for base in schema.mro()[1:]:
            if issubclass(base, Options) and get_annotations(base):
                inherited = self.fields(base)
                if inherited and all(own.get(name) == kind for name, kind in inherited.items()):
                    bases.append(self.add(base))
                    own = {name: kind for name, kind in own.items() if name not in inherited}
        return self.write(schema.__name__, bases, own)

    def write(self, name: str, bases: list[str], fields: dict[str, Any]) -> str:
        body = "".join(f"\n    {field}: {self.spell(kind)}" for field, kind in fields.items())
        head = f"class {name}({', '.join(bases) or 'TypedDict'}, total=False):"
        self.classes[name] = head + (body or " ...")
        return name

    def spell(self, kind: Any) -> str:
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.spell(parts[0])
        if origin is Literal:
            return f"Literal{list(parts)}"
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.spell, parts)))
        if origin in (list, dict):
            return f"{'list' if origin is list else 'Mapping'}[{', '.join(map(self.spell, parts))}]"
        if isinstance(kind, type) and issubclass(kind, Options):
            return f"{self.add(kind)} | Options"
        return {NoneType: "None"}.get(
            kind, kind.__name__ if kind in (str, int, float, bool) else "Any"
        )


def source() -> str:
    for module in pkgutil.walk_packages(isogloss.schemas.__path__, "isogloss.schemas."):
        import_module(module.name)
    schemas = {schema.__name__: schema for schema in descendants(Options)}
    writer = Writer(uses())
    for name in sorted(writer.parameters.keys() - {"AnyReport"}):
        writer.add(schemas[name])
    reports = [writer.fields(s) for _, s in sorted(schemas.items()) if issubclass(s, ReportOptions)]
    merged = {n: reduce(or_, [r[n] for r in reports if n in r]) for each in reports for n in each}
    writer.write("AnyReport", [], merged)
    text = "\n\n".join([HEAD, *writer.classes.values()])
    for step in (["check", "--fix-only"], ["format"]):
        ruff = [
            sys.executable,
            "-m",
            "ruff",
            *step,
            "-q",
            "--stdin-filename",
            KEYWORDS,
        ]
        text = subprocess.check_output(ruff, input=text, encoding="utf-8")
    return text


if __name__ == "__main__":
    KEYWORDS.write_text(source(), "utf-8")
