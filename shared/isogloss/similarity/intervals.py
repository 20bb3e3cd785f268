"""Intervals from the spread of a measure over refits."""

from typing import NamedTuple

import numpy as np

from isogloss.clustering.pairs import Floats
from isogloss.schemas.similarity import Interval, SquareInterval


class Resamples(NamedTuple):
    """Measures of refits on random halves of a corpus, with a first axis for the refits."""

    cosine: Floats
    summed: Floats
    resemblance: Floats
    distinctness: Floats
    """NaN where it could not be measured."""
    notes: list[str]


def square_interval(estimate: Floats, refits: Floats) -> SquareInterval:
    """For cosines."""
    reach = _reach(refits)
    low, high = (np.clip(estimate + side * reach, -1, 1).tolist() for side in (-1, 1))
    return SquareInterval(low=low, high=high)


def interval(estimate: float | None, refits: Floats, floor: float = -np.inf) -> Interval | None:
    if estimate is None or np.isnan(refits).any():
        return None
    reach = float(_reach(refits))
    return Interval(low=max(estimate - reach, floor), high=estimate + reach)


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

    reach: Floats = stdtrit(len(refits) - 1, 0.975) * refits.std(axis=0, ddof=1)
    return reach
