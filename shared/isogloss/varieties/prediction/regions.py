"""Groups of varieties, for a text that shows its region but not its country."""

from typing import NamedTuple, Self

import numpy as np

from isogloss.arrays import Flags, Floats, Integers
from isogloss.schemas.models.classification import SURE, Groups


class Regions(NamedTuple):
    """The groups, which may overlap, as they stand under one prior."""

    groups: list[tuple[str, list[str]]]
    members: Floats
    """Shape (varieties, groups), with 1 for a member."""
    floors: Floats
    """The probability that each must reach."""

    @classmethod
    def of(cls, varieties: list[str], groups: Groups, prior: Floats) -> Self:
        """A large group starts out likely, so it must also be sure with its head start removed."""
        members = np.array([[v in own for own in groups.values()] for v in varieties], np.float64)
        share = prior @ members / prior.sum()
        even = SURE * share / (SURE * share + (1 - SURE) * (1 - share))
        floors = np.where(share < 1 - 1e-9, np.maximum(SURE, even), np.inf)
        return cls(list(groups.items()), members, floors)

    def narrowest(self, probabilities: Floats, marked: Flags) -> "Placings":
        """A group of most varieties is a norm, such as a spelling, which only a marker can show."""
        sums = probabilities @ self.members
        sizes = self.members.sum(axis=0)
        sure = (sums >= self.floors) & (marked[:, None] | (2 * sizes <= len(self.members)))
        best = np.where(sure, sums - sizes, -np.inf).argmax(axis=1)
        at = np.arange(len(best)), best
        return Placings(self.groups, np.where(sure[at], best, -1), np.minimum(sums[at], 1))


class Placings(NamedTuple):
    """The narrowest sure region of each text."""

    groups: list[tuple[str, list[str]]]
    chosen: Integers
    """A place in `groups`, or -1."""
    probabilities: Floats
