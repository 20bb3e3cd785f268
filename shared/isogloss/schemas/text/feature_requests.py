"""What the featurizer's routes take and give."""

from pydantic import ConfigDict, Field, field_validator

from isogloss import limits
from isogloss.schemas.base import Options
from isogloss.schemas.resources import Reference
from isogloss.schemas.text.features import FeatureSetName


class Inputs(Options):
    """A batch of texts."""

    inputs: list[str] = Field(fail_fast=True)
    """The texts."""

    @field_validator("inputs")
    @classmethod
    def _within_limits(cls, texts: list[str]) -> list[str]:
        limits.check(len(texts), limits.BATCH_ITEMS, "texts in a request", "Send them in parts.")
        longest = max(map(len, texts), default=0)
        limits.check(longest, limits.TEXT_CHARACTERS, "characters in a text", "Split it.")
        return texts


class FeatureChoice(Options):
    """Which features to count."""

    features: FeatureSetName = "ngrams"
    """The feature set."""
    language: str | None = None
    """ISO 639-1 code of the texts. Only `function-words` needs it."""
    model: Reference | None = None
    """Count the features that this model uses, with its own word list or grammar."""
    grammar: Reference | None = None
    """Count the constructions of this stored grammar. A column is a construction's `id`."""


class FeatureRequest(FeatureChoice, Inputs):
    """Texts to count the features of."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"inputs": ["Mind the gap."], "features": "bigrams"}]}
    )
