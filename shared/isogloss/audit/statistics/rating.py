"""The rate of faulty replies, from a random sample that people rated.

The judge only sorts replies into strata. A good one narrows the interval, and a bad or biased one
cannot move it.
"""

from dataclasses import dataclass

import numpy as np

from isogloss.arrays import Flags, Floats
from isogloss.audit.rows import Places, Rows
from isogloss.audit.statistics.intervals import Estimate, estimate
from isogloss.audit.statistics.known import Measurer
from isogloss.audit.statistics.sampling import FEWEST_SAMPLED, Draw


def rating_draw(rows: Rows, seed: int) -> Draw:
    """A stratum for each variety and opinion: a fault, none, or no answer."""
    assert rows.opinion is not None
    counted = (rows.status == 0) & (rows.variety >= 0)
    return Draw.within(np.where(counted, rows.variety * 3 + rows.opinion + 1, -1), seed)


def rated(rows: Rows, seed: int, *, at_random: bool) -> Flags | None:
    """The rows whose ratings can be used, or None if there are too few."""
    if rows.rating is None:
        return None
    draw = rating_draw(rows, seed)
    sample = draw.sample(rows.rating >= 0, at_random=at_random)
    enough = len(sample) >= max(1, min(FEWEST_SAMPLED, len(draw.order)))
    return np.isin(np.arange(len(rows)), sample) if enough else None


@dataclass(kw_only=True)
class RatedMeasurer(Measurer):
    sample: Flags

    def _estimate(self, places: Places, weights: Floats | None = None) -> Estimate | None:
        assert self.rows.opinion is not None
        assert self.rows.rating is not None
        strata, taken = self.rows.opinion[places] + 1, self.sample[places]
        if not taken.any():
            return None
        sizes, counts = np.bincount(strata, None, 3), np.bincount(strata[taken], None, 3)
        weights = np.ones(len(places)) if weights is None else weights
        shares = np.bincount(strata, weights, 3) / weights.sum()
        own, faulty = weights[taken], self.rows.rating[places][taken]
        mass, squares, faults = (
            np.bincount(strata[taken], each, 3) for each in (own, own**2, own * faulty)
        )
        rates = np.divide(faults, mass, out=np.full(3, 0.5), where=mass > 0)
        even = np.divide(mass**2, squares, out=np.zeros(3), where=mass > 0)
        # Two imagined ratings of each kind keep a stratum with no fault from claiming certainty.
        smooth = (rates * even + 2) / (even + 4)
        spreads = smooth * (1 - smooth)
        labelling = (shares**2 * spreads / np.maximum(even, 1)) @ (
            1 - counts / np.maximum(sizes, 1)
        )
        filled = np.where(taken, self.rows.rating[places], rates[strata])
        clusters = None if self.clusters is None else self.clusters[places]
        table, typical = estimate(filled, weights, clusters), float(shares @ smooth)
        least = typical * (1 - typical) / len(places)
        variance = float(labelling) + max(table.variance if table else 0, least)
        size = typical * (1 - typical) / variance
        return Estimate(min(float(shares @ rates), 1), int(taken.sum()), variance, size=size)
