"""Rewriting an uploaded file into pairs for an audit."""

from pydantic import ConfigDict, Field

from isogloss.schemas.models.requests import TextFileOptions
from isogloss.schemas.resources import UploadId
from isogloss.schemas.text.rewrites import RewriteOptions


class RewriteTableRequest(RewriteOptions):
    """A table with a column of texts, or a `.txt` with a text a line."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"upload": "inbox/texts.csv", "into": ["IN"]}]}
    )

    upload: UploadId
    """The id of the uploaded file."""
    reading: TextFileOptions = Field(default_factory=TextFileOptions)
    """How to read it."""
