"""Storing text."""

from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.schemas.text.corpus_requests import CorpusRequest


class Corpora(Collection[StoredCorpus]):
    """`client.corpora`"""

    schema = StoredCorpus

    def create(self, *files: FileLike, **options: Any) -> Job[StoredCorpus]:
        """Store files and folders as one corpus. `options` are the fields of `CorpusRequest`."""
        return self._start(CorpusRequest, options, uploads=files)
