"""Notices text that is unlike the training data, and so may be in another language.

Scoring a text also measures how familiar its features are. A language identifier takes longer than
that, so only the less familiar texts go to it.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.varieties.linear.weights import Scores
from isogloss.varieties.prediction.calibration import ArrayFields, bands_of

UNFAMILIAR_SHARE = 0.05
"""The share of text like the training data that is flagged all the same."""

_DOUBTED_RATIO, _DOUBTED_SHARES = 0.9, (0.1, 0.33)
"""A language is checked below this ratio to the median familiarity, kept within these quantiles."""
_LONG_WORDS = 64


@dataclass(frozen=True)
class NoveltyDetector(ArrayFields):
    """The familiarity below which a text is flagged, and below which its language is checked."""

    log_lengths: Floats
    flag_below: Floats
    check_below: Floats

    @classmethod
    def fit(cls, held: Scores, sharp: bool) -> Self:
        """`sharp` says that familiarity tells languages well apart, as it does with characters."""
        logs, bands = np.log(np.maximum(held.words, 1)), bands_of(held.words)
        if len(held.words) < 20:
            return cls(np.zeros(1), np.zeros(1), np.full(1, np.inf))
        knots = np.array([logs[rows].mean() for rows in bands])
        shares = UNFAMILIAR_SHARE, *_DOUBTED_SHARES, 0.5
        quantiles = np.array([np.quantile(held.familiarity[rows], shares) for rows in bands])
        flag, least, most, median = quantiles.T
        check = np.clip(_DOUBTED_RATIO * median, least, most) if sharp else median
        if sharp:  # a long text in another language is never familiar by chance
            check = np.where(knots > np.log(_LONG_WORDS), flag, check)
        # Familiarity falls on with length, so text far longer than any seen is checked, unflagged.
        return cls(np.r_[knots, knots[-1] + 2], np.r_[flag, flag[-1] / 2], np.r_[check, check[-1]])

    def unchecked(self) -> Self:
        """The detector that sends no text to the identifier."""
        return replace(self, check_below=np.full(len(self.log_lengths), -1.0))

    def unfamiliar(self, scores: Scores) -> NDArray[np.bool_]:
        return self._below(scores, self.flag_below)

    def doubtful(self, scores: Scores) -> NDArray[np.bool_]:
        return self._below(scores, self.check_below)

    def _below(self, scores: Scores, floors: Floats) -> NDArray[np.bool_]:
        floor = np.interp(np.log(np.maximum(scores.words, 1)), self.log_lengths, floors)
        return (scores.familiarity <= floor) & (scores.words > 0)
