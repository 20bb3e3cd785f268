"""A fitted, calibrated classifier, and how it judges scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.errors import InputError
from isogloss.features.base import FeatureSet
from isogloss.schemas.models.classification import PredictOptions
from isogloss.varieties.linear.weights import Linear, Scores
from isogloss.varieties.prediction.calibration import Calibration
from isogloss.varieties.prediction.conformal import Frame, drift
from isogloss.varieties.prediction.screening import Screen, other_languages
from isogloss.varieties.prediction.verdicts import (
    NO_WORDS,
    OTHER_LANGUAGE,
    TOO_LITTLE_EVIDENCE,
    Verdicts,
)

TextsAt = Callable[[list[int]], Sequence[str]]

FEWEST_WORDS = 3
"""A shorter text is answered only at a probability of `DECISIVE` or more."""
DECISIVE = 0.9
FEWEST_TO_CENTRE = 20

_FRAMES = 64


@dataclass(frozen=True)
class Classifier:
    """The part of a model that answers."""

    varieties: list[str]
    language: str | None
    features: FeatureSet
    linear: Linear
    calibration: Calibration
    screen: Screen
    thresholds: Floats | None
    """From label lists: the probability at which a text fits each variety."""
    _frames: dict[str, Frame] = field(default_factory=dict, init=False, repr=False, compare=False)

    def frame(self, options: PredictOptions) -> Frame:
        key = repr((options.level, options.prior, options.groups, options.centre))
        if (frame := self._frames.get(key)) is None:
            if len(self._frames) >= _FRAMES:
                self._frames.clear()
            frame = self._frames[key] = Frame.of(self.varieties, self.calibration, options)
        return frame

    def judge(
        self, scores: Scores, options: PredictOptions, texts_at: TextsAt | None = None
    ) -> Verdicts:
        """`texts_at` gives the texts of some rows, for a check of their language."""
        frame, words = self.frame(options), scores.words
        own = frame.of_varieties(self.calibration, scores.margins, words)
        p = frame.of_labels(own)
        top = np.arange(len(p)), p.argmax(axis=1)
        candidates = (p >= frame.floors[self.calibration.band(words), None]) & (p > 0)
        candidates[top] = True
        fits = None
        if self.thresholds is not None:
            fits = frame.of_labels(own >= self.thresholds)
            fits[top] |= ~fits.any(axis=1)

        reasons = np.where(words, 0, NO_WORDS)
        languages: list[str | None] = [self.language] * len(p)
        if options.decline:
            slight = ((words < FEWEST_WORDS) & (p[top] < DECISIVE)) | (scores.familiarity == 0)
            np.maximum(reasons, slight * TOO_LITTLE_EVIDENCE, out=reasons)
            if texts_at and self.language:
                for row, language in self._foreign(scores, texts_at, self.language):
                    reasons[row], languages[row] = OTHER_LANGUAGE, language
        unfamiliar = self.screen.unfamiliar(scores)
        return Verdicts(
            frame.labels, p, top[1], candidates, fits, words, unfamiliar, reasons, languages
        )

    def _foreign(self, scores: Scores, texts_at: TextsAt, language: str) -> list[tuple[int, str]]:
        rows = self.screen.doubtful(scores).nonzero()[0].tolist()
        found = other_languages(texts_at(rows), language) if rows else []
        return [(row, code) for row, code in zip(rows, found, strict=True) if code]

    def centre(self, scores: Scores, usable: NDArray[np.bool_]) -> dict[str, float]:
        """The leaning of a register, from texts of it with about as much of each variety."""
        if usable.sum() < FEWEST_TO_CENTRE:
            raise InputError(
                "too_few_texts",
                f"Centring needs {FEWEST_TO_CENTRE} texts or more in the model's language, and "
                f"there are {usable.sum()}. A few hundred are best.",
            )
        words = scores.words[usable]
        logits = self.calibration.logits(scores.margins[usable], words).sum(axis=0)
        centre = (logits - logits.mean()) / drift(self.calibration, words).sum()
        return dict(zip(self.varieties, centre.tolist(), strict=True))
