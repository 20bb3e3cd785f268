"""Makes a command's flags from a schema, so that an option is declared and explained once."""

import functools
from collections.abc import Callable, Collection
from inspect import get_annotations
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import click
from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from isogloss.errors import spell
from isogloss.schemas.refusals import describe
from isogloss_services.cli import terminal

Command = Callable[..., Any]


class _Flag(click.Option):
    def __init__(self, *args: Any, heading: str, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.heading = heading


class Sectioned(click.Command):
    """A command whose help lists each flag under the summary of the schema that declares it."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                sections.setdefault(getattr(parameter, "heading", "Options"), []).append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


def flags(
    schema: type[BaseModel],
    into: str = "options",
    *,
    skip: Collection[str] = (),
    prefix: str = "",
) -> Callable[[Command], Command]:
    """Add a flag for each field. The argument `into` gets those that were given, as a dict.

    A list is a flag that is repeated, and a mapping one that is repeated with `KEY=VALUE`. With a
    `prefix`, the flags of one schema can be added twice.
    """
    fields = {name: field for name, field in schema.model_fields.items() if name not in skip}

    def flag(name: object) -> str:
        return f"--{prefix}{name}".replace("_", "-")

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def collect(*args: Any, **given: Any) -> Any:
            values = {name: given.pop(f"{into}__{name}") for name in fields}
            values = {name: value for name, value in values.items() if value not in (None, (), {})}
            try:
                TypeAdapter(schema).validate_python(values)
            except ValidationError as error:
                # What is wrong with the whole, or with a skipped field, is for the API to say.
                if found := [e for e in error.errors() if e["loc"] and e["loc"][0] in fields]:
                    message = spell(describe(found), lambda name: terminal.flag(prefix + name))
                    raise click.UsageError(message) from None
            return command(*args, **given, **{into: values})

        for name, field in reversed(fields.items()):
            home = schema if prefix or len(fields) == 1 else _declaring(schema, name)
            heading = (home.__doc__ or "Options").partition(".")[0]
            _option(flag(name), f"{into}__{name}", field, heading)(collect)
        return collect

    return decorate


def _declaring(schema: type[BaseModel], field: str) -> type:
    return next(base for base in reversed(schema.mro()) if field in get_annotations(base))


def _option(flag: str, name: str, field: FieldInfo, heading: str) -> Callable[[Command], Command]:
    kind = _bare(field.annotation)
    settings: dict[str, Any] = {"help": " ".join((field.description or "").split())}
    if isinstance(field.default, str | int | float) and field.default is not False:
        settings["help"] += f"  [default: {'on' if field.default is True else field.default}]"
    if field.is_required():
        settings["required"] = True
    if kind is bool:
        flag += f"/--no-{flag[2:]}" if field.default is not False else ""
        settings |= {"is_flag": True, "default": None}
    elif get_origin(kind) is dict:
        values = _bare(get_args(kind)[1])
        shape = "KEY=A,B" if get_origin(values) is list else "KEY=VALUE"
        settings |= {"multiple": True, "metavar": shape, "callback": _pairs(values)}
    elif get_origin(kind) is list:
        settings |= {"multiple": True, "type": _type(_bare(get_args(kind)[0]))}
        settings["callback"] = lambda _context, _parameter, items: list(items) or None
    else:
        settings["type"] = _type(kind)
    return click.option(flag, name, cls=_Flag, heading=heading, **settings)


def _bare(annotation: Any) -> Any:
    """A type without its constraints, and without None."""
    if get_origin(annotation) is Annotated:
        return _bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        kinds = [kind for kind in get_args(annotation) if kind is not NoneType]
        return _bare(kinds[0]) if len(kinds) == 1 else str
    return annotation


def _type(kind: Any) -> Any:
    if get_origin(kind) is Literal:
        return click.Choice(get_args(kind))
    return kind if kind in (int, float) else str


def _pairs(values: Any) -> Callable[[object, object, tuple[str, ...]], dict[str, object]]:
    def parse(_context: object, _parameter: object, pairs: tuple[str, ...]) -> dict[str, object]:
        if any("=" not in pair for pair in pairs):
            raise click.BadParameter("Write it as KEY=VALUE, and repeat the flag for each key.")
        found = dict(pair.split("=", 1) for pair in pairs)
        return {k: v.split(",") if get_origin(values) is list else v for k, v in found.items()}

    return parse
