"""What everything stored has in common, and the uploads that it is made from."""

from datetime import datetime
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import Field, StringConstraints

from isogloss.schemas.base import Options, Schema
from isogloss.schemas.refusals import shaped

ID_PATTERN = r"^[0-9a-f]{24}(-[0-9]{1,6})?$"

AUTO = "auto"
"""The model that picks a starter model by the language of each text."""

Name = Annotated[
    str,
    StringConstraints(
        pattern=shaped(
            r"^\w[\w .,+@&'’()-]*$",
            "letters and digits, with spaces or . , + @ & ' ( ) - _ after the first",
        ),
        max_length=100,
    ),
]
"""Letters, digits, spaces and common punctuation, starting with a letter, a digit or `_`."""

Reference = Annotated[str, StringConstraints(min_length=1, max_length=100)]
"""The id of something stored, or its name, which means its newest version."""

UploadId = Annotated[str, StringConstraints(min_length=1, max_length=1000)]
"""The id of an upload, or `inbox/PATH` for a file that is already in the store's inbox."""

Item = TypeVar("Item")


class Resource(Schema):
    """Something stored. A result joins it, as in `class StoredModel(ModelCard, Resource)`."""

    kind: ClassVar[str]
    """The plural that names its routes, such as `models`."""
    noun: ClassVar[str]
    """What messages call it, such as `model`."""

    id: str
    """Stays valid until this version is deleted."""
    name: str | None
    """Means the newest version that has it."""
    created: datetime


class Listed(Resource):
    """A result in a list."""

    files: list[str] = []
    """The names of the first few files that it was made from."""


class Origin(Schema):
    """How a job was asked for, so that it can be asked for again with other settings."""

    route: str
    """Such as `/v1/models`."""
    request: dict[str, Any]
    """The body that was sent."""
    files: list[str]
    """The names of the first few files that it reads."""


class Exported(Schema):
    """What an exported file holds."""

    kind: str
    """Import it with `POST /v1/KIND/import`."""


class Naming(Options):
    """How the result is stored."""

    name: Name | None = None
    """Store the result under this name. An existing name gets a new version."""


class ImportRequest(Naming):
    """Store what an exported file holds. It keeps its name unless another is given."""

    upload: UploadId


class Page(Schema, Generic[Item]):
    """A stretch of a list, newest first."""

    items: list[Item]
    next: str | None = None
    """Send this as `after` to get the next page. It is null on the last one."""


class Upload(Schema):
    """A file that jobs can read."""

    id: str
    filename: str
    """Its ending tells readers the format."""
    size: int = Field(ge=0)
    """In bytes."""
    created: datetime
