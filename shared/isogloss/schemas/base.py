"""The two bases of every schema."""

from pydantic import BaseModel, ConfigDict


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
