"""From margins to probabilities and candidate sets, by the length of the text.

Everything here is fitted to margins of text that the classifier was not trained on.
"""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from isogloss.varieties import metrics
from isogloss.varieties.linear import Arrays, Scores
from isogloss.varieties.metrics import Labels

Floats = NDArray[np.float64]

_EDGES = (4, 8, 16, 32, 70, 200, 600)
"""Lengths in words that part the bands. A band with too few samples joins the next shorter."""
_BAND_SAMPLES = 60
_KEPT_VALUES = 20_000
"""How many margins of each band are kept for candidate sets."""
_UNFITTED_SLOPE = 2.0
_OFFSET_PENALTY = 5.0


def softmax(logits: Floats) -> Floats:
    """Of each row."""
    odds: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def balanced(truth: Labels) -> Floats:
    """Each sample's weight for each of its varieties, such that all varieties weigh the same."""
    shares = truth / truth.sum(axis=1, keepdims=True)
    weights: Floats = shares / np.maximum(shares.sum(axis=0), 1)
    return weights * (len(truth) / weights.sum())


def _fit_band(margins: Floats, truth: Labels) -> tuple[float, Floats]:
    """The slope and the offsets of a multinomial logistic model, by Newton's method."""
    known = truth.any(axis=0)
    margins, wanted = margins[:, known], balanced(truth)[:, known]
    rows, varieties = margins.shape
    weights = wanted.sum(axis=1)
    # One sample's worth of doubt keeps the slope finite when every sample is right (Platt 1999).
    wanted = (wanted * rows + weights[:, None] / varieties) / (rows + 1)
    penalty = np.r_[1e-3, np.full(varieties, _OFFSET_PENALTY)]

    def loss(point: Floats) -> tuple[float, Floats]:
        p = softmax(point[0] * margins + point[1:])
        return penalty @ point**2 / 2 - (wanted * np.log(p + 1e-300)).sum(), p

    point = np.r_[_UNFITTED_SLOPE, np.zeros(varieties)]
    value, p = loss(point)
    for _ in range(30):
        expected = p * weights[:, None]
        centred = margins - (p * margins).sum(axis=1, keepdims=True)
        gradient = np.r_[((expected - wanted) * margins).sum(), (expected - wanted).sum(axis=0)]
        hessian = np.diag(penalty + np.r_[(expected * centred**2).sum(), expected.sum(axis=0)])
        hessian[1:, 1:] -= expected.T @ p
        hessian[0, 1:] = hessian[1:, 0] = (expected * centred).sum(axis=0)
        step, before = np.linalg.solve(hessian, gradient + penalty * point), value
        for _ in range(20):
            value, p = loss(point - step)
            if value <= before:
                break
            step /= 2
        point -= step
        if before - value < 1e-5 * rows:
            break
    offsets = np.zeros(len(known))
    offsets[known] = point[1:]
    return max(point[0], 0.05), offsets


def _bands(words: NDArray[np.int32]) -> list[NDArray[np.int64]]:
    band = np.searchsorted(_EDGES, words, "right")
    bands: list[NDArray[np.int64]] = []
    for number in range(len(_EDGES), -1, -1):
        rows = np.flatnonzero(band == number)
        if bands and min(len(rows), len(bands[-1])) < _BAND_SAMPLES:
            bands[-1] = np.r_[bands[-1], rows]
        elif len(rows):
            bands.append(rows)
    return bands[::-1]


@dataclass(frozen=True)
class Calibration:
    """A slope and offsets for each band of lengths, with held-out samples of that band."""

    knots: Floats
    """The mean log length of each band, rising. Between knots, bands are blended."""
    slopes: Floats
    offsets: Floats
    """Shape (bands, varieties)."""
    held_margins: NDArray[np.float16]
    held_truth: Labels
    held_words: NDArray[np.int32]
    list_ratio: Floats
    """One number: a text fits each variety that is at least this share as likely as the first."""

    @classmethod
    def fit(cls, scores: Scores, truth: Labels, seed: int) -> Self:
        """Fit to held-out scores. With none, probabilities are flat and no variety is ruled out."""
        varieties, random = truth.shape[1], np.random.default_rng(seed)
        margins, words = scores.margins.astype(np.float64), np.maximum(scores.words, 1)
        enough = truth.any(axis=0).sum() > 1
        kept = max(1_000, _KEPT_VALUES // varieties)
        bands = [random.permutation(rows)[:kept] for rows in _bands(words) if enough]
        fits = [_fit_band(margins[rows], truth[rows]) for rows in bands]
        slopes, offsets = zip(*fits or [(_UNFITTED_SLOPE, np.zeros(varieties))], strict=True)
        held = np.concatenate([np.empty(0, np.int64), *bands])
        fitted = cls(
            np.array([np.log(words[rows]).mean() for rows in bands] or [0.0]),
            np.array(slopes),
            np.array(offsets),
            margins[held].astype(np.float16),
            truth[held],
            words[held],
            np.ones(1),
        )
        if len(held) and truth.sum() > len(truth):
            p = fitted.probabilities(margins, words)
            ratios = np.geomspace(0.02, 1, 40)
            relative = p / p.max(axis=1, keepdims=True)
            f1 = [metrics.score(truth, relative >= ratio).macro_f1 for ratio in ratios]
            fitted.list_ratio[0] = ratios[np.argmax(f1)]
        return fitted

    def position(self, words: NDArray[np.int32]) -> Floats:
        """Where each length lies among the bands: 1.5 is halfway from the second to the third."""
        return np.interp(np.log(np.maximum(words, 1)), self.knots, np.arange(len(self.knots)))

    def probabilities(self, margins: NDArray[np.floating], words: NDArray[np.int32]) -> Floats:
        """Shape (texts, varieties), if all varieties are equally common."""
        blend = np.maximum(0, 1 - np.abs(self.position(words)[:, None] - range(len(self.knots))))
        return softmax(margins * (blend @ self.slopes)[:, None] + blend @ self.offsets)

    def floors(self, level: float) -> Floats:
        """For each band, the probability that the true variety reaches in `level` of texts."""
        p = self.probabilities(self.held_margins, self.held_words)
        band = np.rint(self.position(self.held_words))
        floors = np.zeros(len(self.knots))
        for number in np.unique(band).astype(int):
            truth = self.held_truth[band == number]
            values, weights = p[band == number][truth], balanced(truth)[truth]
            order = values.argsort()
            missed = weights[order].cumsum().searchsorted((1 - level) * (len(truth) + 1), "right")
            floors[number] = values[order[min(missed, len(order)) - 1]] if missed else 0
        return floors

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(*(arrays[field.name] for field in fields(cls)))
