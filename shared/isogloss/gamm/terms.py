"""What a model is made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from isogloss.arrays import Floats
from isogloss.gamm.thin_plate import ThinPlate

Levels = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Factor:
    """A categorical variable, as the index of each value in `levels`."""

    codes: Levels
    levels: list[str]

    @classmethod
    def of(cls, values: ArrayLike) -> Self:
        """The factor whose levels are the distinct `values`, sorted."""
        levels, codes = np.unique(np.asarray(values), return_inverse=True)
        return cls(codes, [str(level) for level in levels])


@dataclass(frozen=True, eq=False)
class Smooth:
    """A surface over `points`, of shape (n, 2), with its own smoothness for each level of `by`.

    `k` is the size of its basis: by default 30, or five sixths of the distinct points if fewer.
    """

    name: str
    points: Floats
    by: Factor | None = None
    k: int | None = None

    @cached_property
    def basis(self) -> ThinPlate:
        return ThinPlate.over(self.points, self.k)


@dataclass(frozen=True, eq=False)
class Random:
    """The random effects of one factor, each with a variance of its own.

    Each of `effects` has a name and loadings, with a row for each level of `within` and a column
    for each independent draw that a level of `factor` gets. A column of ones is a random intercept,
    and the identity matrix an interaction with `within`.
    """

    factor: Factor
    effects: Mapping[str, Floats]
    within: Factor | None = None

    @classmethod
    def intercept(cls, name: str, factor: Factor) -> Self:
        """`s(NAME, bs="re")` in mgcv's terms."""
        return cls(factor, {f"s({name})": np.ones((1, 1))})

    @classmethod
    def crossed(cls, name: str, factor: Factor, within_name: str, within: Factor) -> Self:
        """`s(NAME, bs="re") + s(NAME, WITHIN, bs="re")` in mgcv's terms."""
        size = len(within.levels)
        effects = {f"s({name})": np.ones((size, 1)), f"s({name},{within_name})": np.eye(size)}
        return cls(factor, effects, within)

    @property
    def width(self) -> int:
        return len(self.within.levels) if self.within else 1

    @property
    def size(self) -> int:
        return len(self.factor.levels) * self.width

    @cached_property
    def cells(self) -> Levels:
        """For each row, its combination of a level of `factor` and one of `within`."""
        return self.factor.codes * self.width + (self.within.codes if self.within else 0)
