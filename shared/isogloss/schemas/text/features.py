"""Feature sets, and the sparse counts that they make of texts."""

from typing import Literal

from pydantic import Field

from isogloss.schemas.base import Options, Schema

FeatureSetName = Literal[
    "ngrams", "function-words", "unigrams", "bigrams", "trigrams", "constructions"
]


class FeatureSpec(Options):
    """Identifies a feature set wholly: equal specs give equal columns for the same text."""

    name: FeatureSetName = "ngrams"
    """The feature set."""
    language: str | None = None
    """ISO 639-1 code of the word list. Only `function-words` needs it."""
    digest: str | None = None
    """Fingerprint of the word list or grammar, for the sets that have one."""
    version: Literal[1, 2] = 1
    """Version of the tokeniser. New models have 2, which passes over differences of typography."""
    words_only: bool = False
    """Whether `ngrams` reads lower-case words alone, with no digits or punctuation."""


class FeatureSetInfo(Schema):
    """What a feature set measures."""

    name: FeatureSetName
    description: str
    columns: int | None
    """Number of columns, or null if that depends on a word list or a grammar."""
    languages: list[str] | None = None
    """The languages that it works in, or null for any."""


class SparseRow(Schema):
    """The features of one text."""

    columns: list[int]
    """The columns that occur, in order of first occurrence."""
    counts: list[int]
    """How often each occurs. `ngrams` records presence, so its counts are all 1."""
    words: int = Field(ge=0)
    """Length of the text in words."""


class FeatureBatch(Schema):
    """The features of a batch of texts, in the order sent."""

    columns: int
    """Number of columns in the feature set."""
    rows: list[SparseRow]
