"""Costs as a sum: the distance in the IPA chart, plus a learned amount for each trait.

A trait is something that a segment has one value of, such as its letter or its neighbours. Its
table says how much dearer or cheaper it is to align each two values, or one with a gap.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from isogloss.arrays import Floats, Integers
from isogloss.phonetics.sounds.alphabet import GAP, Segment
from isogloss.phonetics.sounds.articulation import chart_distances, manner_of, place_of

LEAST = 0.05
"""No change is free."""


def _shape(segment: Segment) -> str:
    """Whether it is long, syllabic, non-syllabic, or a diphthong or an affricate."""
    marks = "".join(mark for mark in "ː\u0329\u032f" if mark in segment.text)
    return f"{segment.kind[0]}{min(len(segment.base), 2)}{marks}"


TRAITS: dict[str, Callable[[Segment], str]] = {
    "kind": lambda s: s.kind,
    "letter": lambda s: s.base[:1] if s.kind != "tone" else "tone",
    "manner": manner_of,
    "place": place_of,
    "shape": _shape,
    "kind_before": lambda s: s.context and s.kind[0] + s.context[1],
    "manner_before": lambda s: s.context and manner_of(s) + s.context[1],
    "context": lambda s: s.context and s.kind[0] + s.context,
}


def values_of(trait: str, segments: Sequence[Segment]) -> list[str]:
    return [GAP.text, *map(TRAITS[trait], segments[1:])]


@dataclass(frozen=True)
class Trait:
    names: list[str]
    amounts: Floats
    """Square and symmetric. A last row of zeros is for the values that were never seen."""

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    def rows(self, values: Sequence[str]) -> Integers:
        return np.array([self._rows.get(value, len(self.names)) for value in values])


def trait_costs(segments: Sequence[Segment], traits: Mapping[str, Trait]) -> Floats:
    """The square table for some segments, of which the first is the gap."""
    costs = chart_distances(segments)
    for name, trait in traits.items():
        rows = trait.rows(values_of(name, segments))
        costs += trait.amounts[rows][:, rows]
    return np.maximum(costs, LEAST)
