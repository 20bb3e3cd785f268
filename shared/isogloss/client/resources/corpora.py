"""Storing text, and mapping its languages."""

from pathlib import Path
from typing import Unpack

from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas import keywords
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.schemas.text.corpus_requests import CorpusRequest
from isogloss.schemas.text.map_requests import MapRequest, StoredLanguageMap


class Corpora(Collection[StoredCorpus]):
    """`client.corpora`"""

    schema = StoredCorpus

    def create(
        self, *files: FileLike, **options: Unpack[keywords.CorpusRequest]
    ) -> Job[StoredCorpus]:
        """Store files and folders as one corpus."""
        return self._start(CorpusRequest, options, uploads=files)


class LanguageMaps(Collection[StoredLanguageMap]):
    """`client.language_maps`"""

    schema = StoredLanguageMap

    def create(
        self, *files: FileLike, **options: Unpack[keywords.MapRequest]
    ) -> Job[StoredLanguageMap]:
        """Map archives and tables of posts."""
        return self._start(MapRequest, options, uploads=files)

    def download_corpus(self, reference: str, language: str, target: str | Path) -> Path:
        """Save one language's corpus as JSON Lines."""
        return self._connection.download(self._path(reference, "corpora", language), target)
