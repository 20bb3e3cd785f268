"""Horizontal change: whether neighbouring sites grew more alike."""

import numpy as np
from scipy.special import stdtr

from isogloss.arrays import Flags, Floats, Integers
from isogloss.change.measuring import Observations
from isogloss.change.pairs import distances
from isogloss.phonetics import Costs, Segmented, kilometres
from isogloss.schemas.changes.mixed_models import Estimate
from isogloss.schemas.changes.studies import Drift, Horizontal

_FEWEST = 4
"""How many sites, and how many words, a test needs."""


class Neighbourhood:
    """The distances within pairs of neighbours, and within as many pairs of other sites."""

    def __init__(
        self, found: Observations, points: Floats, count: int, forms: Segmented, costs: Costs
    ) -> None:
        self._found, self._sites = found, len(points)
        rows = np.full((len(points), found.word.max() + 1), -1, np.int32)
        rows[found.site, found.word] = np.arange(len(found.site))
        self._sets: list[tuple[Integers, Floats]] = []
        for pairs in _pairs_of_sites(points, count):
            both = rows[pairs.T].reshape(2, -1)
            both = both[:, (both >= 0).all(axis=0)]
            apart = [distances(forms, costs, *side[both]) for side in (found.older, found.newer)]
            self._sets.append((both, np.array(apart)))

    def change(self, kept: Flags) -> tuple[Horizontal | None, Floats]:
        """Over the observations that are `kept`: the whole, and each site's mean change or NaN."""
        drifts, by_site = list[Drift](), np.full(self._sites, np.nan)
        for rows, apart in self._sets:
            usable = kept[rows].all(axis=0)
            rows, apart = rows[:, usable], apart[:, usable]
            if not usable.any():
                break
            sites, change = self._found.site[rows], apart[1] - apart[0]
            if not drifts:
                counts = np.bincount(sites.ravel(), minlength=self._sites)
                sums = np.bincount(sites.ravel(), np.tile(change, 2), self._sites)
                np.divide(sums, counts, out=by_site, where=counts > 0)
            pairs = 1 + np.count_nonzero(np.diff(sites).any(axis=0))
            older, newer = apart.mean(axis=1)
            drifts.append(
                Drift(pairs=pairs, older=older, newer=newer, change=self._test(rows, change))
            )
        if not drifts:
            return None, by_site
        return Horizontal(neighbours=drifts[0], others=drifts[1] if drifts[1:] else None), by_site

    def _test(self, rows: Integers, change: Floats) -> Estimate | None:
        """The mean, with a variance clustered by word and by site (Cameron et al. 2011)."""
        found, mean = self._found, float(change.mean())
        shares = (change - mean) / len(change)
        cells = np.bincount(rows.ravel(), np.tile(shares, 2), len(found.site))
        used = np.bincount(rows.ravel(), minlength=len(cells)) > 0
        sites, words = (np.count_nonzero(np.bincount(of[used])) for of in (found.site, found.word))
        if min(sites, words) < _FEWEST:
            return None
        by_word = np.square(np.bincount(found.word, cells / 2)).sum() * words / (words - 1)
        by_site = np.square(np.bincount(found.site, cells)).sum() - np.square(cells).sum()
        se, df = np.sqrt(by_word + max(0, by_site) * sites / (sites - 2)), min(sites, words) - 1
        if se < 1e-12:
            return None
        p = 2 * stdtr(df, -abs(mean / se))
        return Estimate(term="newer − older", estimate=mean, se=se, t=mean / se, df=df, p=p)


def _pairs_of_sites(points: Floats, count: int) -> list[Integers]:
    """Each site with its nearest `count`, and then as many random pairs from the rest."""
    placed = np.flatnonzero(~np.isnan(points[:, 0]))
    if len(placed) < 2:
        return []
    apart = kilometres(points[placed])
    np.fill_diagonal(apart, np.inf)
    nearest = np.argpartition(apart, min(count, len(placed) - 1) - 1)[
        :, : min(count, len(placed) - 1)
    ]
    near = np.zeros(apart.shape, bool)
    np.put_along_axis(near, nearest, True, axis=1)
    near |= near.T
    neighbours, others = np.flatnonzero(np.triu(near, 1)), np.flatnonzero(np.triu(~near, 1))
    others = np.random.default_rng(0).choice(others, min(len(others), len(neighbours)), False)
    return [placed[np.column_stack(np.divmod(flat, len(placed)))] for flat in (neighbours, others)]
