"""Training part-of-speech taggers, and asking them."""

from collections.abc import Iterable
from typing import Any

from isogloss import limits
from isogloss.client.batches import batches
from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas.base import checked
from isogloss.schemas.text.grammar_requests import StoredTagger, TaggerRequest, Tags, TextsRequest
from isogloss.schemas.text.grammars import TaggedWord


class Taggers(Collection[StoredTagger]):
    """`client.taggers`"""

    schema = StoredTagger

    def train(self, *files: FileLike, **options: Any) -> Job[StoredTagger]:
        """Train on treebanks. `options` are the fields of `TaggerRequest`."""
        return self._start(TaggerRequest, options, uploads=files)

    def tag(self, tagger: str, texts: Iterable[str]) -> list[list[TaggedWord]]:
        """The words of each text, with their tags and offsets."""
        url = self._path(tagger, "tag")
        parts = batches(texts, limits.ANNOTATED_CHARACTERS)
        requests = (checked(TextsRequest, {"inputs": part}) for part in parts)
        return [row for r in requests for row in self._connection.post(url, r, Tags).words]
