"""Candidates ranked by cross-validation: feature sets, or ways to group places into varieties."""

from typing import Literal

from pydantic import Field

from isogloss.schemas.base import Schema
from isogloss.schemas.models.classification import CrossValidation, Groups, SampleOptions, Score
from isogloss.schemas.text.features import FeatureSetName
from isogloss.schemas.text.grammars import Density, LearnerOptions


class FeatureComparisonOptions(LearnerOptions, SampleOptions):
    """How to compare the paper's six feature sets."""

    folds: int | None = Field(5, ge=2, le=100)
    """Folds of the cross-validation. The paper uses 10."""
    max_train_samples: int | None = Field(None, ge=1)
    """The most training samples for each variety. The paper uses 25000."""
    cost: float | None = Field(None, ge=1e-6, le=1e6)
    """The SVM's C. By default it is tuned for each feature set, on the training split."""


class Candidate(Schema):
    """One feature set or grouping, and how well it tells its varieties apart."""

    name: str
    varieties: list[str]
    """The classes that were told apart."""
    cross_validation: CrossValidation | None
    """Null if it could not be run, or was not asked for."""
    held_out: Score | None = None
    """The score on the corpus's held-out split, as in the paper's Table 3."""
    chance: Score | None = None
    """What guessing scores."""
    above_chance: float | None = None
    """For a grouping: (F1 - chance) / (1 - chance), which is 0 for guessing and 1 at best."""
    groups: Groups | None = None
    """For a grouping: the places in each of its `varieties`."""
    columns: int | None = None
    """For a feature set: how many features it has."""
    density: Density | None = None
    """For a grammar: how well it fits each variety."""
    reason: str | None = None
    """Why it has no scores."""


class Comparison(Schema):
    """Candidates scored in one way on one corpus."""

    of: Literal["feature-sets", "groupings"]
    candidates: list[Candidate]
    """Best first, and those with no scores last."""
    language: str | None
    sample_words: int
    """Words in a sample; 0 for whole documents."""
    sampling: Literal["consecutive", "random"]
    seed: int
    split: str | None = None
    """The part that `held_out` scores: `test` or `dev`."""
    samples: int | None = None
    """The number of samples in it."""
    feature_set: FeatureSetName | None = None
    """For groupings: what they were told apart by."""
    hold_out: Literal["places", "documents"] | None = None
    """For groupings: what the folds held out."""
    corpus_digest: str | None = None
    notes: list[str] = []
