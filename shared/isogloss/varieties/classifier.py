"""A fitted, calibrated classifier, and its verdicts on batches of texts."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.features.base import FeatureSet
from isogloss.schemas.models import PredictOptions
from isogloss.varieties.calibration import Calibration, Floats
from isogloss.varieties.linear import Linear, Scores
from isogloss.varieties.metrics import Labels, likeliest


class Verdicts(NamedTuple):
    """The answers for a batch, as arrays with a row for each text and a column for each label."""

    labels: list[str]
    probabilities: Floats
    candidates: Labels
    answers: Labels
    """The likeliest label or, from a model of label lists, each label that the text fits."""
    words: NDArray[np.int32]


@dataclass(frozen=True)
class Classifier:
    """The part of a model that answers."""

    varieties: list[str]
    language: str | None
    label_lists: bool
    features: FeatureSet
    linear: Linear
    calibration: Calibration

    def judge(self, scores: Scores, options: PredictOptions) -> Verdicts:
        calibration = self.calibration
        p = calibration.probabilities(scores.margins, scores.words)
        floors = calibration.floors(options.level)
        floor = floors[np.rint(calibration.position(scores.words)).astype(int)]
        top = likeliest(p)
        fits = p >= p.max(axis=1, keepdims=True) * calibration.list_ratio
        answers = fits if self.label_lists else top
        return Verdicts(self.varieties, p, top | (p >= floor[:, None]), answers, scores.words)
