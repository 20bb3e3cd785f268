"""What the routes of grammars, taggers and densities take and give."""

from typing import Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from isogloss import limits
from isogloss.schemas.base import Options, Schema
from isogloss.schemas.refusals import shaped
from isogloss.schemas.resources import Naming, Reference, Resource, UploadId
from isogloss.schemas.text.corpus_requests import CorpusInput
from isogloss.schemas.text.feature_requests import Inputs
from isogloss.schemas.text.grammars import (
    ConstructionQuery,
    Density,
    GrammarCard,
    GrammarOptions,
    Match,
    MethodOptions,
    TaggedWord,
    TaggerCard,
    TaggerOptions,
    WordClass,
)


class StoredGrammar(GrammarCard, Resource):
    """A construction grammar, with its word classes or its own copy of a tagger."""

    kind = "grammars"
    noun = "grammar"


class StoredTagger(TaggerCard, Resource):
    """A part-of-speech tagger."""

    kind = "taggers"
    noun = "tagger"


class GrammarDensity(Density):
    grammar: str
    """The id of the grammar."""


class StoredDensity(GrammarDensity, Resource):
    """How well a grammar fits each variety of a corpus."""

    kind = "densities"
    noun = "density"


class TaggerChoice(Options):
    """Where a grammar's SYN slots come from."""

    tagger: Reference | None = None
    """Learn with this stored part-of-speech tagger, as the paper does. By default word classes
    are induced from the text."""


class GrammarChoice(MethodOptions, TaggerChoice):
    """The grammar behind the feature set `constructions`."""

    grammar: Reference | None = None
    """Count the constructions of this stored grammar. Without it, `constructions` learns one from
    the training split alone."""

    @property
    def wants_grammar(self) -> bool:
        return bool(self._stated())

    def _stated(self) -> list[str]:
        fields = GrammarChoice.model_fields
        return [name for name, field in fields.items() if getattr(self, name) != field.default]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        stated = self._stated()
        if self.grammar and len(stated) > 1:
            raise ValueError(f"a stored `grammar` is learned already, so takes no `{stated[0]}`")
        features = self.model_dump(include={"features"}, exclude_unset=True).get("features")
        if stated and features not in (None, "constructions"):
            raise ValueError(f"`{stated[0]}` goes with constructions, and not with {features}")
        return self


class GrammarRequest(GrammarOptions, TaggerChoice, CorpusInput, Naming):
    """Learn a grammar from text, which needs no labels."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"name": "news", "uploads": ["inbox/news.csv"]}]}
    )


class TaggerRequest(TaggerOptions, Naming):
    """Train a tagger."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"name": "english", "uploads": ["inbox/train.conllu"]}]}
    )

    uploads: list[UploadId] = Field(min_length=1)
    """The ids of uploaded CoNLL-U files, or of text files of word/TAG."""
    encoding: str | None = Field(None, max_length=40)
    """The files' encoding, if it is not UTF-8 and they have no byte-order mark."""


class DensityRequest(CorpusInput, Naming):
    """Measure how well a grammar fits each variety of labelled text."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"grammar": "news", "uploads": ["inbox/news.csv"]}]}
    )

    grammar: Reference
    """A stored grammar."""


class TextsRequest(Inputs):
    """Texts to annotate."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"inputs": ["She gave the dog a bone."]}]}
    )

    @field_validator("inputs")
    @classmethod
    def _few_enough(cls, texts: list[str]) -> list[str]:
        size, remedy = sum(map(len, texts)), "Send them in parts, cut at line breaks."
        limits.check(size, limits.ANNOTATED_CHARACTERS, "characters to annotate", remedy)
        return texts


class ConstructionPaging(ConstructionQuery):
    """Which page of a grammar's constructions to list."""

    limit: int = Field(100, ge=1, le=1000)
    """The most items on a page."""
    after: str | None = Field(
        None, pattern=shaped(r"^[0-9]{1,9}$", "what the last page gave as next")
    )
    """The `next` of the page before."""


class Matches(Schema):
    matches: list[list[Match]]
    """For each text, every match in order of its start, nested and overlapping ones too."""


class Tags(Schema):
    words: list[list[TaggedWord]]
    """For each text, its words and numbers."""


class WordClasses(Schema):
    classes: list[WordClass]
    """The classes that the grammar's constructions use."""
