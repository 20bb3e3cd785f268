"""Intervals from the spread of a measure over refits."""

from typing import NamedTuple

import numpy as np

from isogloss.arrays import Floats
from isogloss.schemas.models.similarity import Interval, SquareInterval

_WIDENING = 2**0.5
"""Where a correlation is mostly noise, halves of one corpus share half of its variance."""


class Resamples(NamedTuple):
    """Measures of refits on random halves of a corpus, with a first axis for the refits."""

    cosine: Floats
    summed: Floats
    resemblance: Floats
    distinctness: Floats
    """NaN where it could not be measured."""
    thin: list[str]
    """The varieties with too few documents or groups for their spread to be trusted."""


def square_interval(estimate: Floats, refits: Floats) -> SquareInterval:
    """For cosines."""
    reach = _reach(refits)
    low, high = (np.clip(estimate + side * reach, -1, 1).tolist() for side in (-1, 1))
    return SquareInterval(low=low, high=high)


def summed_interval(estimate: float | None, refits: Floats) -> Interval | None:
    if estimate is None:
        return None
    reach = float(_reach(refits))
    return Interval(low=estimate - reach, high=estimate + reach)


def distinctness_interval(estimate: float | None, refits: Floats) -> Interval | None:
    """Noise is taken out of distinctness, so its interval needs no widening."""
    if estimate is None or np.isnan(refits).any():
        return None
    reach = float(_reach(refits)) / _WIDENING
    return Interval(low=max(estimate - reach, 0), high=estimate + reach)


def rank_intervals(estimates: Floats, refits: Floats) -> list[Interval]:
    """Each variety's rank could be any that no clear difference from another variety rules out."""
    found = []
    for variety, estimate in enumerate(estimates):
        gaps, reach = estimates - estimate, _reach(refits - refits[:, [variety]])
        below, above = np.count_nonzero(gaps < -reach), np.count_nonzero(gaps > reach)
        found.append(Interval(low=1 + below, high=len(estimates) - above))
    return found


def _reach(refits: Floats) -> Floats:
    """Half the width of a 95% interval.

    An estimate from half of the documents varies about as much from half to half as one from all
    of them does from corpus to corpus. Its level differs, so only its spread is used.
    """
    from scipy.special import stdtrit

    reach: Floats = stdtrit(len(refits) - 1, 0.975) * _WIDENING * refits.std(axis=0, ddof=1)
    return reach
