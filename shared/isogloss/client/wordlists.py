"""Storing word lists."""

from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike, Source
from isogloss.phonetics.wordlists.cldf import dataset_files
from isogloss.schemas.base import checked
from isogloss.schemas.phonetics.alignments import Inventory, SegmentOptions
from isogloss.schemas.phonetics.atlas_requests import WordListRequest
from isogloss.schemas.phonetics.wordlists import StoredWordList


def files_of(files: tuple[FileLike, ...]) -> tuple[Source, ...]:
    """What to upload for a word list. CLDF has several files."""
    return tuple(dataset_files(*files))


class WordLists(Collection[StoredWordList]):
    """`client.wordlists`"""

    schema = StoredWordList

    def create(
        self, *files: FileLike, coordinates: FileLike | None = None, **options: Any
    ) -> Job[StoredWordList]:
        """Store a table or a CLDF folder. `options` are the fields of `WordListRequest`."""
        return self._start(
            WordListRequest, options, uploads=files_of(files), coordinates=coordinates
        )

    def inventory(self, reference: str, **options: Any) -> Inventory:
        """Its symbols, under the `options` of `SegmentOptions`."""
        request = checked(SegmentOptions, options)
        return self._connection.post(self._path(reference, "inventory"), request, Inventory)
