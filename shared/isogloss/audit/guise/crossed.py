"""The interval of a mean over texts and prompts, where both are samples of what might be asked."""

from math import sqrt

import numpy as np

from isogloss.arrays import Codes, Floats
from isogloss.audit.statistics.intervals import Bounds, quantile


def crossed_interval(values: Floats, clusters: Codes, alpha: float) -> Bounds | None:
    """`values` has shape (pairs, prompts), with NaN where there is no answer.

    The variance is clustered two ways (Cameron, Gelbach and Miller 2011), and never below either
    one-way variance. Its degrees of freedom are Satterthwaite's.
    """
    known = ~np.isnan(values)
    mean = float(values[known].mean())
    cells, sizes = np.zeros((2, clusters.max() + 1, values.shape[1]))
    np.add.at(cells, clusters, np.where(known, values - mean, 0) / known.sum())
    np.add.at(sizes, clusters, known)
    groups = [cells.sum(axis)[sizes.sum(axis) > 0] for axis in (0, 1)]
    if min(map(len, groups)) < 2:
        return None
    *parts, both = (float(g @ g) * len(g) / (len(g) - 1) for g in (*groups, cells[sizes > 0]))
    if not (variance := max(sum(parts) - both, *parts)) > 1e-30:
        return mean, mean
    spread = sum(part**2 / (len(group) - 1) for part, group in zip(parts, groups, strict=True))
    freedom = max(variance**2 / spread, min(map(len, groups)) - 1)
    reach = quantile(alpha, freedom) * sqrt(variance)
    return mean - reach, mean + reach
