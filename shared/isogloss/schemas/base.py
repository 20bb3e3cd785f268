"""The two bases of every schema."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from isogloss.display import Tabular
from isogloss.errors import OptionError
from isogloss.schemas.refusals import describe

_Checked = TypeVar("_Checked", bound=BaseModel)


def _plainly(validate: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(validate)  # which keeps the mark that stops Pydantic calling __init__ for nested options
    def run(*args: Any, **fields: Any) -> Any:
        try:
            return validate(*args, **fields)
        except ValidationError as error:
            raise OptionError("invalid_request", describe(error.errors())) from None

    return run


class Schema(BaseModel, Tabular):
    """A result. The docstring under a field describes it in the API reference."""

    model_config = ConfigDict(
        frozen=True, use_attribute_docstrings=True, defer_build=True, allow_inf_nan=False
    )


class Options(Schema):
    """Something a user sends. An unknown field is refused, since it is probably a typing slip.

    The CLI makes a flag of each field, with the field's docstring as its help.
    """

    model_config = ConfigDict(extra="forbid")

    if not TYPE_CHECKING:
        __init__ = _plainly(BaseModel.__init__)
        model_validate = classmethod(_plainly(BaseModel.model_validate.__func__))
        model_validate_json = classmethod(_plainly(BaseModel.model_validate_json.__func__))


def checked(schema: type[_Checked], fields: Mapping[str, Any]) -> _Checked:
    """Validate a user's options, and fail in the way that the API would."""
    return schema.model_validate(fields)


def amended(options: _Checked, changes: Mapping[str, Any]) -> _Checked:
    """Options with some fields changed, and checked again."""
    if not changes:
        return options
    return options.model_validate(options.model_dump(exclude_unset=True) | dict(changes))


def narrowed(request: BaseModel, schema: type[_Checked]) -> _Checked:
    """The part of a request that one of its bases describes, such as the library's options."""
    given = request.model_fields_set & schema.model_fields.keys()
    return schema(**{field: getattr(request, field) for field in given})
