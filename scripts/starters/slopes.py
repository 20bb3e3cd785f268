"""Fits the slopes of a stack, and its candidate sets, to the scores of left-out sources."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from isogloss.arrays import Codes, Flags, Floats, Integers, Singles
from isogloss.features import pack
from isogloss.features.masking import masked
from isogloss.schemas.models.classification import PredictOptions, UnseenScore
from isogloss.varieties.prediction.calibration import Calibration, softmax
from isogloss.varieties.prediction.conformal import ConformalPredictor
from isogloss.varieties.prediction.names import Nameless
from isogloss.varieties.prediction.stacking import (
    BORROWED,
    HINT,
    MARGIN,
    PROOF,
    SIGN,
    Scorer,
    Stack,
    blend,
    marked,
)
from isogloss.varieties.training.sources import source_weights, unseen_score
from scripts.starters.left_out import FEATURES, Fold, kinship
from scripts.starters.names import names_among
from scripts.starters.rates import rate_scorer
from scripts.starters.recipes import Recipe
from scripts.starters.texts import LENGTHS

KNOTS = np.log([10, 30, 100, 400, 1_600])
"""No sample is as long as the last. Its slopes are half those before, since errors add up too."""

_PRIOR = np.array([1.5, 1.5, 1, 1, 1, 1, 0.5, 0.5])
_STIFFNESS, _SMOOTHNESS = 2e-3, 1e-3
_RESTRAINT = np.array([0.4, 0.8, 1, 1, 1])
"""Scales the slopes for a text with no good sign. Short samples of the sources owe much to their
topics, which a sentence that someone types does not have."""
_LEAST_MARGIN = 0.7
_KEPT = 1_500


class Held(NamedTuple):
    """Left-out samples, with a row for each."""

    terms: Singles
    nameless: Singles
    """The terms of the second reading, or of the first where there is no other."""
    masked: Singles
    words: Codes
    truth: Flags
    sources: NDArray[np.int64]
    lengths: NDArray[np.str_]

    def where(self, rows: Flags | Integers) -> "Held":
        return Held(*(column[rows] for column in self))

    def logits(self, stack: Stack) -> Singles:
        nameless = Nameless(np.arange(len(self.words)), self.nameless)
        return stack.logits(self.terms, nameless, self.words)[0]

    def without_capitals(self) -> "Held":
        return self._replace(terms=self.masked, nameless=self.masked)

    @property
    def weights(self) -> Floats:
        """Lengths weigh the same, and within each so do varieties and their sources."""
        weights = np.zeros(len(self.words))
        for length in np.unique(self.lengths):
            own = self.lengths == length
            weights[own] = source_weights(self.truth[own], self.sources[own])
        return weights


class Answers(NamedTuple):
    p: Floats
    candidates: Flags
    masked: Floats
    """The probabilities with names taken out."""


def learned_from(
    sources: list[str], language: str, recipe: Recipe
) -> tuple[Singles, Scorer, Flags]:
    """The parts of a stack that depend on its training text: kinship, word rates and names."""
    shares = kinship(language, recipe, sources)
    rates = rate_scorer(language, recipe, sources, shares)
    return shares, rates, names_among(rates.finder, language, sources)


def held_of(stack: Stack, language: str, recipe: Recipe, folds: list[Fold]) -> Held:
    parts = []
    for source, fold in enumerate(folds):
        shares, rates, names = learned_from(fold.sources, language, recipe)
        own = replace(stack, kinship=shares, rates=rates, names=names)
        texts, varieties, _, lengths = map(list, zip(*fold.samples, strict=True))
        read, packed = partial(fold.linear.read, FEATURES), pack(texts)
        whole, nameless = own.terms(packed, fold.scores, read)
        second, lower = whole.copy(), masked(packed)
        second[nameless.rows] = nameless.terms
        terms = whole, second, own.terms(lower, read(lower), read)[0]
        truth = np.array(varieties)[:, None] == recipe.varieties.split()
        parts.append((*terms, fold.scores.words, truth, np.full(len(texts), source), lengths))
    return Held(*map(np.concatenate, zip(*parts, strict=True)))


def fitted(stack: Stack, held: Held) -> Stack:
    """The stack with the slopes of a multinomial logistic model.

    It has no offsets for varieties, which would learn who has test text. In a short text an entry
    keeps at least its nominal worth, since the samples hold too few of the rarer ones to show it.
    """
    prior = _PRIOR[: held.terms.shape[1]]
    shape = 2, len(KNOTS) - 1, len(prior)
    sides = np.eye(2)[marked(held.terms).astype(int)]
    shares = (sides[:, :, None] * blend(held.words, KNOTS[:-1])[:, None]).reshape(len(sides), -1)
    weights, terms = held.weights, held.terms

    def loss(point: Floats) -> tuple[float, Floats]:
        slopes = point.reshape(shape)
        own = (shares @ slopes.reshape(-1, shape[2])).astype(np.float32)
        p = softmax(np.einsum("nt,ntv->nv", own, terms).astype(np.float64))
        errors = ((p - held.truth) * weights[:, None]).astype(np.float32)
        gradient = (shares.T @ np.einsum("nv,ntv->nt", errors, terms)).reshape(shape)
        value = _STIFFNESS * np.square(slopes / prior - 1).sum() / 2
        gradient += _STIFFNESS * (slopes / prior - 1) / prior
        for axis in (0, 1):  # slopes change little from one length, or kind of text, to the next
            steps = np.diff(slopes / prior, axis=axis)
            value += _SMOOTHNESS * np.square(steps).sum() / 2
            gradient -= _SMOOTHNESS * np.diff(steps, axis=axis, prepend=0, append=0) / prior
        return value - weights @ np.log(p[held.truth] + 1e-12), gradient.ravel()

    least, most = np.zeros(shape), np.full(shape, np.inf)
    least[:, 0, SIGN : PROOF + 1] = least[..., BORROWED] = most[..., BORROWED] = 1
    least[..., MARGIN], most[..., HINT] = _LEAST_MARGIN, 1
    start, bounds = np.broadcast_to(prior, shape).ravel(), np.c_[least.ravel(), most.ravel()]
    found = minimize(loss, start, jac=True, bounds=bounds, options={"ftol": 1e-5}).x.reshape(shape)
    slopes = np.concatenate([found, found[:, -1:] / 2], axis=1)
    slopes[0] *= _RESTRAINT[:, None]
    return replace(stack, knots=KNOTS, slopes=slopes)


def calibration_of(stack: Stack, held: Held) -> Calibration:
    """A stack gives log-odds already, so this only keeps samples for the candidate sets."""
    weights, lots = held.weights, [np.flatnonzero(held.lengths == length) for length in LENGTHS]
    steps = (np.arange(_KEPT) + 0.5) / _KEPT
    kept = np.concatenate([rows[weights[rows].cumsum().searchsorted(steps)] for rows in lots])
    return Calibration(
        np.array([np.log(np.maximum(held.words[rows], 1)).mean() for rows in lots]),
        np.ones(len(lots)),
        np.zeros((len(lots), held.truth.shape[1])),
        held.where(kept).logits(stack).astype(np.float16),
        held.truth[kept],
        held.words[kept],
    )


def answers(stack: Stack, held: Held, varieties: list[str]) -> Answers:
    """Each source is answered with slopes and floors that were fitted to the others."""
    p, without = np.zeros((2, *held.truth.shape))
    candidates = np.zeros_like(held.truth)
    for source in np.unique(held.sources):
        own = held.sources == source
        rest, words = held.where(~own), held.words[own]
        other = fitted(stack, rest)
        calibration = calibration_of(other, rest)
        predictor = ConformalPredictor.of(varieties, calibration, PredictOptions())
        p[own], without[own] = (
            predictor.of_varieties(calibration, each.where(own).logits(other), words)
            for each in (held, held.without_capitals())
        )
        candidates[own] = predictor.candidates(calibration, p[own], words, cautious=True)
    return Answers(p, candidates, without)


def unseen_scores(held: Held, found: Answers) -> list[UnseenScore]:
    return [
        unseen_score(length, held.truth[own], held.sources[own], *(each[own] for each in found))
        for length in ("short", "100")
        for own in [held.lengths == length]
    ]
