"""Learning construction grammars, and reading them."""

from collections.abc import Iterable, Iterator
from typing import Any

from isogloss import limits
from isogloss.client.batches import batches
from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas.base import checked
from isogloss.schemas.resources import Page
from isogloss.schemas.text.grammar_requests import (
    GrammarRequest,
    Matches,
    StoredGrammar,
    TextsRequest,
    WordClasses,
)
from isogloss.schemas.text.grammars import Construction, ConstructionQuery, Match, WordClass


class Grammars(Collection[StoredGrammar]):
    """`client.grammars`"""

    schema = StoredGrammar

    def learn(self, *files: FileLike, **options: Any) -> Job[StoredGrammar]:
        """Learn from files and folders. `options` are the fields of `GrammarRequest`."""
        return self._start(GrammarRequest, options, uploads=files)

    def constructions(self, grammar: str, **query: Any) -> Iterator[Construction]:
        """The constructions, commonest first. `query` holds the fields of `ConstructionQuery`."""
        wanted = checked(ConstructionQuery, query).model_dump()
        url = self._path(grammar, "constructions")
        return self._connection.pages(url, Page[Construction], limit=1000, **wanted)

    def classes(self, grammar: str) -> list[WordClass]:
        """What its SYN and SEM-SYN slots stand for."""
        return self._connection.get(self._path(grammar, "classes"), WordClasses).classes

    def match(self, grammar: str, texts: Iterable[str]) -> list[list[Match]]:
        """The constructions in each text, with their offsets."""
        url = self._path(grammar, "match")
        parts = batches(texts, limits.ANNOTATED_CHARACTERS)
        requests = (checked(TextsRequest, {"inputs": part}) for part in parts)
        return [row for r in requests for row in self._connection.post(url, r, Matches).matches]
