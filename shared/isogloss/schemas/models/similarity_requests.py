"""What the similarity service's routes take and give."""

from pydantic import ConfigDict, Field, field_validator

from isogloss.schemas.base import Options
from isogloss.schemas.models.similarity import Similarity, SimilarityOptions, Uniqueness
from isogloss.schemas.resources import Naming, Reference, Resource

FEWEST_RESAMPLES = 5


class MeasureRequest(SimilarityOptions):
    """Compare a model's varieties."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"model": "web", "other": "posts"}]})

    model: Reference
    """The model's name or id."""
    other: Reference | None = None
    """A second model, such as one of another register, to compare the errors with."""
    evaluation: Reference | None = None
    """A stored evaluation of the model, to take errors and F1 from in place of its own."""


class Resampling(Options):
    resamples: int = Field(0, ge=0, le=1000)
    """Add 95% intervals, from this many refits on resampled documents. 30 is enough for most."""

    @field_validator("resamples")
    @classmethod
    def _enough(cls, resamples: int) -> int:
        if 0 < resamples < FEWEST_RESAMPLES:
            raise ValueError(f"an interval needs at least {FEWEST_RESAMPLES} resamples")
        return resamples


class SimilarityRequest(MeasureRequest, Resampling, Naming):
    """Compare a model's varieties, with intervals if wanted, and store the result."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"model": "web", "resamples": 30}]})


class ModelUniqueness(Uniqueness):
    """A stored model's varieties, ranked."""

    model: str
    """The id of the model."""


class ModelSimilarity(Similarity):
    """A stored model's varieties, compared."""

    model: str
    """The id of the model."""
    model_name: str | None
    other: str | None = None
    """The id of the model in `agreement`."""
    other_name: str | None = None
    evaluation: str | None = None
    """The id of the evaluation that gave the errors, if it was not the model's own."""


class StoredSimilarity(ModelSimilarity, Resource):
    """How alike and how unique a model's varieties are."""

    kind = "similarities"
    noun = "similarity"
