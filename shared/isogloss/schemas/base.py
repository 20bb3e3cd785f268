"""The two bases of every schema, and what a user is told when one is not met."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from isogloss.errors import InputError

_Checked = TypeVar("_Checked", bound=BaseModel)


class Schema(BaseModel):
    """A result. The docstring under a field describes it in the API reference."""

    model_config = ConfigDict(
        frozen=True, use_attribute_docstrings=True, defer_build=True, allow_inf_nan=False
    )


class Options(Schema):
    """Something a user sends. An unknown field is refused, since it is probably a typing slip.

    The CLI makes a flag of each field, with the field's docstring as its help.
    """

    model_config = ConfigDict(extra="forbid")


def checked(schema: type[_Checked], fields: Mapping[str, Any]) -> _Checked:
    """Validate a user's options, and fail in the way that the API would."""
    try:
        return schema.model_validate(fields)
    except ValidationError as error:
        raise InputError("invalid_request", describe(error.errors())) from None


def describe(errors: Sequence[Mapping[str, Any]]) -> str:
    """Pydantic's errors in one line. Values are left out, since they may be users' texts."""
    lines = []
    for error in errors[:3]:
        place = ".".join(str(part) for part in error["loc"]).removeprefix("body").lstrip(".")
        message = error["msg"].removeprefix("Value error, ").rstrip(".")
        lines.append(f"{place}: {message}" if place else message[:1].upper() + message[1:])
    return "; ".join(lines) + ("; and more." if len(errors) > 3 else ".")


def narrowed(request: BaseModel, schema: type[_Checked]) -> _Checked:
    """The part of a request that one of its bases describes, such as the library's options."""
    given = request.model_fields_set & schema.model_fields.keys()
    return schema(**{field: getattr(request, field) for field in given})
