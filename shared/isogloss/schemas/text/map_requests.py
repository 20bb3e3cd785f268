"""How a language map is asked for, and one that is stored."""

from typing import Self

from pydantic import ConfigDict, Field, model_validator

from isogloss import limits
from isogloss.schemas.resources import Naming, Resource, UploadId
from isogloss.schemas.text.mapping import MapOptions, MapSummary, PostOptions


class StoredLanguageMap(MapSummary, Resource):
    """Words per country and language, with a corpus for each language."""

    kind = "language-maps"
    noun = "language map"


class MapRequest(MapOptions, Naming):
    """Map WARC and WET files, and tables of posts."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"name": "crawl", "inbox": ["crawl/2024-22"]}]}
    )

    uploads: list[UploadId] = Field(default=[], max_length=limits.BATCH_ITEMS)
    """The ids of uploaded files."""
    inbox: list[UploadId] = Field(default=[], max_length=limits.BATCH_ITEMS)
    """Files or folders under `inbox/` in the store, which need no upload."""
    reading: PostOptions = Field(default_factory=PostOptions)
    """How to read tables."""

    @model_validator(mode="after")
    def _has_files(self) -> Self:
        if not (self.uploads or self.inbox):
            raise ValueError("there is nothing to map, so give files (`uploads`) or `inbox`")
        return self
