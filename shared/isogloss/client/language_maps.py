"""Mapping languages."""

from pathlib import Path
from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas.text.map_requests import MapRequest, StoredLanguageMap


class LanguageMaps(Collection[StoredLanguageMap]):
    """`client.language_maps`"""

    schema = StoredLanguageMap

    def create(self, *files: FileLike, **options: Any) -> Job[StoredLanguageMap]:
        """Map archives and tables of posts. `options` are the fields of `MapRequest`."""
        return self._start(MapRequest, options, uploads=files)

    def download_corpus(self, reference: str, language: str, target: str | Path) -> Path:
        """Save one language's corpus as JSON Lines."""
        return self._connection.download(self._path(reference, "corpora", language), target)
