"""Unmasking (Dunn 2019, 3.2): how a model fares as its strongest features are taken away."""

from pydantic import ConfigDict, Field

from isogloss.schemas.base import Options, Schema
from isogloss.schemas.models.classification import Score
from isogloss.schemas.resources import Naming, Reference, Resource
from isogloss.schemas.text.features import FeatureSetName


class UnmaskOptions(Options):
    """How to unmask a model. Its split, samples and seed are those of its training."""

    rounds: int = Field(100, ge=1, le=10_000)
    """How many times to fit the model, score it and remove its strongest features."""
    max_train_samples: int | None = Field(None, ge=1)
    """The most training samples for each variety. By default as in training, within a limit on
    memory."""
    cost: float | None = Field(None, ge=1e-6, le=1e6)
    """The SVM's C. By default the model's own, or 1 for ngrams."""


class Round(Score):
    """One fit, its score on held-out text, and the features that were then removed."""

    round: int
    """From 1. The first round has every feature."""
    features: int
    """How many features this fit had."""
    removed: list[str]
    """The names of the features removed after this fit. Varieties may share a pick."""
    positive: list[str]
    """For each of `varieties`, the feature that spoke most for it."""
    negative: list[str]
    """For each of `varieties`, the feature that spoke most against it."""


class Unmasking(Schema):
    """A curve that falls slowly means that the varieties differ in many features."""

    varieties: list[str]
    feature_set: FeatureSetName
    rounds: list[Round]
    exhausted: bool
    """Whether it stopped because no feature was left."""
    constant: Score
    """The score of always giving the best single answer: the floor of the curve."""
    cost: float
    sample_words: int
    """Words in a sample; 0 for whole documents."""
    train_samples: int
    test_samples: int
    seed: int
    corpus_digest: str
    notes: list[str] = []


class UnmaskRequest(UnmaskOptions, Naming):
    """Unmask a model on the corpus that it was trained on."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"model": "news", "rounds": 100}]})

    model: Reference
    """The model's name or id."""


class ModelUnmasking(Unmasking):
    """The unmasking of a stored model. A running operation has the rounds so far as `partial`."""

    model: str
    """The id of the model."""


class StoredUnmasking(ModelUnmasking, Resource):
    """A model's F1 as its strongest features are removed, round by round."""

    kind = "unmaskings"
    noun = "unmasking"
