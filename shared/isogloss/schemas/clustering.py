"""Trees and layouts made from distances, whether between varieties or between sites."""

from typing import Literal

from isogloss.schemas.base import Schema

Linkage = Literal["average", "weighted", "complete", "single", "ward"]
"""How far apart two clusters are. `average` is also called UPGMA, and `weighted` WPGMA."""


class Merge(Schema):
    """Two clusters joined. Of n items, 0 to n-1 are the items and n+i is the ith merge."""

    left: int
    right: int
    height: float
    """The distance between the two clusters."""
    size: int
    """The items in both."""
    support: float | None = None
    """The share of resampled trees that have exactly this cluster, if any were made."""


class Dendrogram(Schema):
    """Items joined into ever larger clusters."""

    labels: list[str]
    linkage: Linkage
    merges: list[Merge]
    """From the lowest to the highest."""
    order: list[int]
    """Positions in `labels`, in an order in which no branches cross."""
    cophenetic_correlation: float | None
    """Pearson's r of the distances with the heights at which pairs join. Near 1, the tree is a
    fair summary. It is null if all pairs are equally far apart."""


class Layout(Schema):
    """Items as points whose distances are close to the given ones: classical MDS."""

    labels: list[str]
    coordinates: list[list[float]]
    """A point for each label. Only the distances between points mean something."""
    variance_explained: list[float | None]
    """For the first dimension, the first two and so on: the squared correlation of the points'
    distances with the given ones. It is null if all pairs are equally far apart."""
