"""The alignment of an older, a newer and a standard form."""

from typing import Literal

from isogloss.schemas.base import Schema

Direction = Literal["stable", "neutral", "convergent", "divergent"]


class TripleColumn(Schema):
    """Three segments that correspond. A gap is null."""

    older: str | None
    newer: str | None
    standard: str | None
    cost: float
    """The sum over its three pairs."""
    direction: Direction
    amount: float
    """How much nearer to the standard or farther from it the newer segment is. If neither, the
    cost between the older and the newer one."""


class TripleAlignment(Schema):
    """How a word changed, measured against the standard (Buurke et al. 2021, section 3.2)."""

    cost: float
    """The sum over the columns."""
    length: int
    """The number of columns."""
    distance: float
    """`cost` over `length`. A column holds three pairs, so with unit costs it is at most 3."""
    convergence: float
    """The amounts of the convergent columns over `length`: with unit costs, from 0 to 1."""
    divergence: float
    neutral: float
    two_way: float
    """The newer form's distance to the standard less the older one's, from two alignments of two
    forms. It is close to `divergence` less `convergence`."""
    columns: list[TripleColumn]
