"""Whether two models, say of two registers, find the same pairs alike (Dunn 2019, 3.2)."""

from itertools import permutations
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats
from isogloss.clustering.pairs import condensed, correlation
from isogloss.schemas.models.similarity import Agreement, Correlation
from isogloss.similarity.evidence import Evidence

_CELLS = 1 << 20


def agreement(first: Evidence, second: Evidence, seed: int = 0) -> Agreement:
    """Correlate each measure over the pairs of varieties that both models have and tested."""
    usable = set(second.card.varieties) - {*first.untested, *second.untested}
    shared = [variety for variety in first.card.varieties if variety in usable]

    def among(evidence: Evidence, square: NDArray[Any]) -> NDArray[Any]:
        places = np.array([evidence.card.varieties.index(name) for name in shared], np.int64)
        return square[np.ix_(places, places)]

    def test(ours: NDArray[Any] | None, theirs: NDArray[Any] | None, lack: str) -> Correlation:
        if ours is None or theirs is None:
            return Correlation(r=None, p_value=None, reason=f"One of the models has no {lack}.")
        return mantel(among(first, ours), among(second, theirs), seed)

    counts = None
    if first.errors is not None and second.errors is not None:
        counts = among(first, first.errors).tolist(), among(second, second.errors).tolist()
    return Agreement(
        varieties=shared,
        errors=test(first.errors, second.errors, "evaluation"),
        error_rates=test(first.error_rates, second.error_rates, "evaluation"),
        resemblance=test(first.resemblance, second.resemblance, "corpus"),
        cosine=test(first.weights.cosine, second.weights.cosine, "weights"),
        permutations=_relabellings(len(shared)) if len(shared) > 2 else 0,
        counts=counts,
    )


def _relabellings(items: int) -> int:
    return min(factorial(items), 10_000 if items <= 100 else 1_000)


def mantel(first: Floats, second: Floats, seed: int = 0) -> Correlation:
    """Pearson's r over the pairs of two symmetric arrays, tested by relabelling the second.

    Pairs that share a variety are not independent, so the usual p-value would be too small.
    """
    items = len(first)
    if items < 3:
        reason = (
            f"The models share {items} tested varieties by name, and a correlation needs three."
        )
        return Correlation(r=None, p_value=None, reason=reason)
    ours, theirs = condensed(first), condensed(second)
    r = correlation(ours, theirs)
    if r is None:
        reason = "In one of the models, every pair has the same value."
        return Correlation(r=None, p_value=None, reason=reason)
    if _relabellings(items) == factorial(items):
        orders = np.array(list(permutations(range(items))))
    else:  # The true order is the first, so that p is never 0.
        orders = np.tile(np.arange(items), (_relabellings(items), 1))
        orders[1:] = np.random.default_rng(seed).permuted(orders[1:], axis=1)
    rows, columns = np.triu_indices(items, 1)
    ours = (ours - ours.mean()) / ours.std() / len(ours)
    scaled = (second - theirs.mean()) / theirs.std()
    lots = np.array_split(orders, -(-len(orders) * len(rows) // _CELLS))
    found = np.concatenate([scaled[lot[:, rows], lot[:, columns]] @ ours for lot in lots])
    return Correlation(r=r, p_value=float(np.mean(found >= r - 1e-12)))
