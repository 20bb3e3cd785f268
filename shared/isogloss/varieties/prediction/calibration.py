"""From margins to probabilities, by the length of the text.

Everything here is fitted to margins of text that the classifier was not trained on.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.varieties.linear.weights import Arrays, Scores
from isogloss.varieties.metrics import Labels

_EDGES = (4, 8, 16, 32, 70, 200, 600)
"""Lengths in words that part the bands. A band with too few samples joins the next shorter."""
_BAND_SAMPLES = 60
_LONGEST = 2_000
_KEPT_VALUES = 20_000
"""How many margins of each band are kept for candidate sets."""
_UNFITTED_SLOPE = 2.0
_OFFSET_PENALTY = 20.0


class HeldOut(NamedTuple):
    """Samples, as scored by classifiers that were not trained on them."""

    scores: Scores
    truth: Labels
    strata: NDArray[np.int32]
    """The register within which each sample's variety was compared with others."""
    groups: float
    """The fewest groups that any variety among them has."""


def softmax(logits: Floats) -> Floats:
    """Of each row."""
    odds: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def balanced(shares: NDArray[Any]) -> Floats:
    """Scale each sample's share in each variety so that varieties weigh the same. The few samples
    of a rare variety are not given all of its weight, or their luck would decide the fit."""
    sizes = shares.sum(axis=0)
    weights: Floats = shares / np.maximum(sizes, sizes[sizes > 0].mean() / 2)
    weights *= len(shares) / weights.sum()
    return weights


def _targets(held: HeldOut) -> tuple[Floats, Labels]:
    """Each sample's weights, balanced within its stratum, and the varieties that it could be."""
    wanted, possible = np.zeros(held.truth.shape), np.zeros_like(held.truth)
    for stratum in np.unique(held.strata):
        truth = held.truth[own := held.strata == stratum]
        wanted[own], possible[own] = balanced(truth / truth.sum(axis=1)[:, None]), truth.any(axis=0)
    return wanted, possible


def _fit_band(
    margins: Floats, wanted: Floats, possible: Labels, groups: float
) -> tuple[float, Floats]:
    """The slope and the offsets of a multinomial logistic model, by Newton's method."""
    rows, varieties = margins.shape
    wanted = wanted * (rows / wanted.sum())
    # A variety with no sample this long must not be pushed down for that.
    possible = possible & wanted.any(axis=0)
    weights = wanted.sum(axis=1)
    # One sample's worth of doubt keeps the slope finite when every sample is right (Platt 1999).
    wanted = (wanted * rows + possible * (weights / possible.sum(axis=1))[:, None]) / (rows + 1)
    # A few groups' topics would pass for a leaning of the classifier, so offsets are held back.
    stiffness = _OFFSET_PENALTY + rows / varieties / groups
    penalty, ruled_out = np.r_[1e-2, np.full(varieties, stiffness)], np.where(possible, 0, -1e9)

    def loss(point: Floats) -> tuple[float, Floats]:
        p = softmax(point[0] * margins + point[1:] + ruled_out)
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
    return max(point[0], 0.05), point[1:]


def _calibrate(
    margins: Floats, wanted: Floats, possible: Labels, groups: float
) -> tuple[float, Floats]:
    """Offsets come from comparisons within registers, and confidence from the open choice."""
    slope, offsets = _fit_band(margins, wanted, possible, groups)
    if possible.all():
        return slope, offsets
    scale, _ = _fit_band(margins + offsets / slope, wanted, np.ones_like(possible), 1e-6)
    return scale, offsets * scale / slope


def bands_of(words: NDArray[np.int32]) -> list[NDArray[np.int64]]:
    """The samples of each band of lengths, shortest first."""
    band = np.searchsorted(_EDGES, words, "right")
    bands: list[NDArray[np.int64]] = []
    for number in range(len(_EDGES), -1, -1):
        rows = np.flatnonzero(band == number)
        if bands and min(len(rows), len(bands[-1])) < _BAND_SAMPLES:
            bands[-1] = np.r_[bands[-1], rows]
        elif len(rows):
            bands.append(rows)
    return bands[::-1]


class ArrayFields:
    """A dataclass of arrays."""

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(*(arrays[field.name] for field in fields(cls)))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Calibration(ArrayFields):
    """A slope and offsets for each band of lengths, with held-out samples of that band."""

    knots: Floats
    """The mean log length of each band, rising. Between knots, bands are blended."""
    slopes: Floats
    offsets: Floats
    """Shape (bands, varieties)."""
    held_margins: NDArray[np.float16]
    held_truth: Labels
    held_words: NDArray[np.int32]

    @classmethod
    def fit(cls, held: HeldOut, seed: int) -> Self:
        """Fit to held-out scores. With none, probabilities are flat and no variety is ruled out."""
        truth, random = held.truth, np.random.default_rng(seed)
        margins, words = held.scores.margins.astype(np.float64), np.maximum(held.scores.words, 1)
        varieties, (wanted, possible) = truth.shape[1], _targets(held)
        bands = bands_of(words) if truth.any(axis=0).sum() > 1 else []
        fits = [_calibrate(margins[at], wanted[at], possible[at], held.groups) for at in bands]
        slopes, offsets = zip(*fits or [(_UNFITTED_SLOPE, np.zeros(varieties))], strict=True)
        most = max(1_500, _KEPT_VALUES // varieties)
        kept = np.concatenate([np.arange(0), *(random.permutation(rows)[:most] for rows in bands)])
        return cls(
            np.array([np.log(words[rows]).mean() for rows in bands] or [0.0]),
            np.array(slopes),
            np.array(offsets),
            margins[kept].astype(np.float16),
            truth[kept],
            words[kept],
        )

    @cached_property
    def _by_length(self) -> tuple[NDArray[np.int64], Floats, Floats]:
        """The nearest band, the slope and the offsets for each number of words."""
        bands, lengths = np.arange(len(self.knots)), np.maximum(np.arange(_LONGEST + 1), 1)
        position = np.interp(np.log(lengths), self.knots, bands)
        blend = np.maximum(0, 1 - np.abs(position[:, None] - bands))
        return np.rint(position).astype(np.int64), blend @ self.slopes, blend @ self.offsets

    def band(self, words: NDArray[np.int32]) -> NDArray[np.int64]:
        return self._by_length[0].take(words, mode="clip")

    def slope(self, words: NDArray[np.int32]) -> Floats:
        """The log-odds that one unit of margin is worth."""
        return self._by_length[1].take(words, mode="clip")

    def logits(self, margins: NDArray[np.floating], words: NDArray[np.int32]) -> Floats:
        """Log probabilities but for a constant in each row, if all varieties are equally common."""
        return margins * self.slope(words)[:, None] + self._by_length[2].take(words, 0, mode="clip")
