"""Rewriting standard text with the features of a variety."""

from typing import Literal, Self

from pydantic import ConfigDict, Field, model_validator

from isogloss import limits
from isogloss.schemas.base import Options, Schema
from isogloss.schemas.text.feature_requests import Inputs

ORIGINAL = "original"
"""The variety of a row that holds a text as it was given."""
SYNTHETIC = (
    "Rewritten text is synthetic. It has some features of a variety, is not how anyone speaks, "
    "and follows rules that no speaker has checked."
)

Span = tuple[int, int]


class RuleChoice(Options):
    """How to rewrite."""

    language: str | None = None
    """ISO 639-1 code of the texts. By default a `language` column gives it, or it is detected."""
    rule: list[str] = []
    """Apply only these rules."""
    density: float = Field(default=1, gt=0, le=1)
    """The share of the usual edits to make. A higher density only adds edits."""
    seed: int = Field(default=0, ge=0)
    """Decides where a rule applies, if it does not apply everywhere."""


class RewriteOptions(RuleChoice):
    """What to rewrite into."""

    into: list[str] = Field(min_length=1, max_length=100)
    """The varieties whose features to use, such as US-AAE, IN or PT."""


class RewriteRequest(RewriteOptions, Inputs):
    """Texts to rewrite."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"inputs": ["She doesn't have any idea."], "into": ["US-AAE"]}]
        }
    )

    spans: list[list[Span]] | None = None
    """For each text, the start and end of its labelled spans, which are moved but not changed."""

    @model_validator(mode="after")
    def _few_enough(self) -> Self:
        size, remedy = sum(map(len, self.inputs)), "Send them in parts, cut at line breaks."
        limits.check(size, limits.ANNOTATED_CHARACTERS, "characters to rewrite", remedy)
        return self


class Edit(Schema):
    """One use of a rule. Its place is counted in code points of the original text."""

    rule: str
    start: int
    end: int
    before: str
    after: str


class Rewrite(Schema):
    """A text with features of one variety."""

    variety: str
    text: str
    edits: list[Edit]
    spans: list[Span] = []
    """Where the labelled spans now are."""
    synthetic: Literal[True] = True
    """Rules wrote this text, and no speaker did."""


class Rewrites(Schema):
    """What texts became."""

    rewrites: list[list[Rewrite]]
    """For each text, a rewrite for each variety of its language. Another language gets none."""


class RuleUse(Schema):
    """A rule, as one variety uses it."""

    name: str
    description: str
    example: tuple[str, str]
    """An invented sentence, before and after."""
    ewave: int | None
    """The feature's number in the Electronic World Atlas of Varieties of English."""
    rate: float
    """The share of the places where the rule could apply at which it does."""


class RewriteVariety(Schema):
    """A variety that text can be given the features of."""

    code: str
    name: str
    language: str
    rules: list[RuleUse]


class RewriteVarieties(Schema):
    """The varieties that have rules."""

    varieties: list[RewriteVariety]
    credits: list[str]
    """Where the ratings, word lists and tagger come from, with their licences."""
