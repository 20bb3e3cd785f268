"""Restoring a backup."""

from pydantic import ConfigDict

from isogloss.schemas.base import Options, Schema
from isogloss.schemas.resources import UploadId


class RestoreRequest(Options):
    """Restore an uploaded backup."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"upload": "inbox/backup.zip"}]})

    upload: UploadId


class Restored(Schema):
    """What a backup added. What the store held already is not counted."""

    results: int
    api_keys: int
