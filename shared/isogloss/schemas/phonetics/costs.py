"""Tables of what it costs to align one segment with another."""

from typing import Literal

from pydantic import Field

from isogloss.schemas.base import Schema
from isogloss.schemas.phonetics.alignments import SegmentOptions
from isogloss.schemas.resources import Resource
from isogloss.schemas.tables import TableOptions

NAMED_COSTS = ("unit", "phonetic", "pmi")


class PmiOptions(SegmentOptions):
    """How costs are learned from a word list."""

    rounds: int = Field(default=15, ge=1, le=100)
    """The most rounds of aligning the word list and updating the costs."""


class CostFileOptions(TableOptions):
    """How to read a square table of costs."""

    forbid_above: float | None = Field(default=None, gt=0)
    """Pairs that cost more than this may not align, and the other costs are divided by their
    largest. Tables that mark vowel-consonant pairs with costs near 1 need 0.7."""


class SegmentPair(Schema):
    """Two segments, and what it costs to align them."""

    first: str
    second: str
    cost: float


class CostSummary(Schema):
    """Where a table of costs came from."""

    source: Literal["phonetic", "pmi", "file"]
    segments: list[str]
    cheapest: list[SegmentPair]
    """The substitutions that cost least, leaving out those that the word list seldom has."""
    options: PmiOptions | None = None
    wordlist_digest: str | None = None
    rounds: int | None = None
    settled: bool | None = None
    """Whether the last round left the costs as they were."""
    differences: int | None = None
    """How many substitutions and gaps the costs rest on, counting each different form once."""
    enough_data: bool | None = None
    notes: list[str] = []


class StoredCostTable(CostSummary, Resource):
    """What it costs to align one segment with another."""

    kind = "cost-tables"
    noun = "cost table"
