"""Learning construction grammars and taggers, and using them."""

from collections.abc import Iterable, Iterator
from typing import Unpack

from isogloss import limits
from isogloss.client.batches import batches
from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.display import Rows
from isogloss.files import FileLike
from isogloss.frames import index_of
from isogloss.schemas import keywords
from isogloss.schemas.base import checked
from isogloss.schemas.resources import Page
from isogloss.schemas.text.grammar_requests import (
    DensityRequest,
    GrammarRequest,
    Matches,
    StoredDensity,
    StoredGrammar,
    StoredTagger,
    TaggerRequest,
    Tags,
    TextsRequest,
    WordClasses,
)
from isogloss.schemas.text.grammars import (
    Construction,
    ConstructionQuery,
    Match,
    TaggedWord,
    WordClass,
)


class Grammars(Collection[StoredGrammar]):
    """`client.grammars`"""

    schema = StoredGrammar

    def learn(
        self, *files: FileLike, **options: Unpack[keywords.GrammarRequest]
    ) -> Job[StoredGrammar]:
        """Learn from files and folders."""
        return self._start(GrammarRequest, options, uploads=files)

    def constructions(
        self, grammar: str, **query: Unpack[keywords.ConstructionQuery]
    ) -> Iterator[Construction]:
        """The constructions, commonest first."""
        wanted = checked(ConstructionQuery, query).model_dump()
        url = self._path(grammar, "constructions")
        return self._connection.pages(url, Page[Construction], limit=1000, **wanted)

    def classes(self, grammar: str) -> Rows[WordClass]:
        """What its SYN and SEM-SYN slots stand for."""
        return Rows(self._connection.get(self._path(grammar, "classes"), WordClasses).classes)

    def match(self, grammar: str, texts: Iterable[str]) -> Rows[list[Match]]:
        """The constructions in each text, with their offsets."""
        url = self._path(grammar, "match")
        parts = batches(texts, limits.ANNOTATED_CHARACTERS)
        requests = (checked(TextsRequest, {"inputs": part}) for part in parts)
        rows = (row for r in requests for row in self._connection.post(url, r, Matches).matches)
        return Rows(rows, index_of(texts))


class Taggers(Collection[StoredTagger]):
    """`client.taggers`"""

    schema = StoredTagger

    def train(
        self, *files: FileLike, **options: Unpack[keywords.TaggerRequest]
    ) -> Job[StoredTagger]:
        """Train on treebanks."""
        return self._start(TaggerRequest, options, uploads=files)

    def tag(self, tagger: str, texts: Iterable[str]) -> Rows[list[TaggedWord]]:
        """The words of each text, with their tags and offsets."""
        url = self._path(tagger, "tag")
        parts = batches(texts, limits.ANNOTATED_CHARACTERS)
        requests = (checked(TextsRequest, {"inputs": part}) for part in parts)
        rows = (row for r in requests for row in self._connection.post(url, r, Tags).words)
        return Rows(rows, index_of(texts))


class Densities(Collection[StoredDensity]):
    """`client.densities`"""

    schema = StoredDensity

    def create(
        self, grammar: str, *files: FileLike, **options: Unpack[keywords.DensityRequest]
    ) -> Job[StoredDensity]:
        """Count a grammar in labelled files."""
        return self._start(DensityRequest, {**options, "grammar": grammar}, uploads=files)
