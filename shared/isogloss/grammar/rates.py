"""How often each variety uses something, allowing for how unevenly its groups do."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaincinv, stdtrit

from isogloss.arrays import Floats

_NORMAL = 1.959964


@dataclass(frozen=True)
class Tally:
    """Counts of shape (varieties, things)."""

    counts: Floats
    dispersions: Floats
    """How many times the variance of a count is that of a Poisson count."""
    words: Floats
    """A column with each variety's size."""

    @classmethod
    def of(cls, counts: Any, words: Floats, truth: NDArray[np.bool_]) -> "Tally":
        """From a sparse matrix (groups, things), and the words and the varieties of each group."""
        members = truth.T.astype(np.float64)
        totals, sizes = members @ counts, np.maximum(members @ words, 1)[:, None]
        rates, groups = totals / sizes, members.sum(axis=1, keepdims=True)
        residuals = (
            members @ counts.power(2)
            - 2 * rates * (members * words @ counts)
            + rates**2 * (members @ words**2)[:, None]
        )
        freedom = np.maximum(groups - 1, 1)
        variances = residuals * groups / freedom * (stdtrit(freedom, 0.975) / _NORMAL) ** 2
        return cls(totals, np.maximum(variances / np.maximum(totals, 1), 1), sizes)

    @property
    def rates(self) -> Floats:
        """Per million words."""
        return 1e6 * self.counts / self.words

    def interval(self) -> tuple[Floats, Floats]:
        """A 95% interval of each rate: the exact Poisson one, widened by the dispersion."""
        events, scale = self.counts / self.dispersions, 1e6 * self.dispersions / self.words
        low = gammaincinv(np.maximum(events, 1e-9), 0.025) * scale
        return low, gammaincinv(events + 1, 0.975) * scale
