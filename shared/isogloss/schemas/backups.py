"""Restoring a backup."""

from pydantic import ConfigDict

from isogloss.schemas.base import Options, Schema
from isogloss.schemas.keys import Key
from isogloss.schemas.resources import UploadId


class RestoreRequest(Options):
    """Restore an uploaded backup."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"upload": "inbox/backup.zip"}]})

    upload: UploadId
    keys: bool = False
    """Restore the backup's keys too. A key that was revoked after the backup was made then works
    again."""


class Restored(Schema):
    """What a backup added. What the store held already is not counted."""

    results: int
    api_keys: int
    keys: list[Key] = []
    """The keys that were added."""
    keys_left_out: list[Key] = []
    """The keys that the store lacks, and that were not asked for."""
