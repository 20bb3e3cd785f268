"""Choosing an alignment as a linguist would: by the costs, and by where each segment stands.

A trait is something that each segment of a form has one value of, such as its manner, or what
follows it. A learned amount says how much less likely two values are to correspond, or one to face
a gap. Gaps are also likelier in a run, and at the ends of a word, where affixes come and go.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Codes, Flags, Floats, Integers
from isogloss.compiled import inline, kernel
from isogloss.phonetics.sounds.articulation import MANNERS, manner_of, place_of
from isogloss.phonetics.sounds.segments import Segmented

TRAITS = (
    *("kind", "manner", "place", "shape", "next kind", "manner and next kind", "both kinds"),
    *("last manner", "vowels before", "vowels after"),
)
SHAPE = len(TRAITS), 71, 71
"""Of the amounts: a row and a column for each value of each trait. Value 0 is the gap."""
LEAST = 0.05
"""No change is free."""

_KINDS = ("vowel", "consonant", "tone", "boundary", "unknown")
_OPEN, _EXTEND, _SWITCH = 0.05, -0.1, 0.1
"""What is added to a gap after a pair, after a gap on its own side, and after one on the other."""
_LEADING, _TRAILING = 0.9, 0.85
"""The share of its cost that a gap has before the other form's start, and after its end."""
_BARRED = 1e9


def trait_values(forms: Segmented) -> NDArray[np.uint8]:
    """A row for each place in `forms.codes`, with its value for each of `TRAITS`."""
    own = [
        (
            _KINDS.index(s.kind),
            MANNERS.index(manner_of(s)),
            place_of(s),
            (len(s.base) > 1) + 2 * ("ː" in s.text) + 4 * ("\u0329" in s.text),
        )
        for s in forms.segments
    ]
    kind, manner, place, shape = np.array(own)[forms.codes].T
    at, vowel = np.arange(len(kind)), kind == 0
    start, end = (edge.repeat(forms.lengths) for edge in (forms.offsets[:-1], forms.offsets[1:]))
    neighbour = np.array([1, 2, 0, 0, 2])[kind]  # a vowel, another sound, or 0 for an edge
    before, after = np.roll(neighbour, 1) * (at > start), np.roll(neighbour, -1) * (at < end - 1)
    vowels = np.concatenate([[0], np.cumsum(vowel)])
    columns = (
        kind,
        manner,
        5 * place + kind,
        5 * shape + kind,
        5 * after + kind,
        3 * manner + after,
        5 * (3 * before + after) + kind,
        5 * (np.roll(manner, 1) + 1) * (at > start) + kind,
        5 * np.minimum(vowels[at] - vowels[start], 2) + kind,
        5 * np.minimum(vowels[end] - vowels[at + 1], 2) + kind,
    )
    return np.array(np.column_stack(columns) + 1, np.uint8)


@dataclass(frozen=True)
class Guide:
    """The amounts, and the values of the traits for some forms."""

    amounts: Floats
    """A symmetric table for each trait."""
    values: NDArray[np.uint8]

    @classmethod
    def of(cls, forms: Segmented, amounts: Floats) -> Self:
        return cls(amounts, trait_values(forms))

    def in_context(self, codes: Codes, costs: Floats) -> tuple[Codes, Codes, Floats]:
        """A code for each segment in each of its contexts, for aligners that only take a table.

        Returns each place's new code, each new code's old one, and the `costs` of the new codes.
        """
        rows = np.pad(np.column_stack([codes, self.values]), ((1, 0), (0, 0)))
        distinct, places = np.unique(rows, axis=0, return_inverse=True)
        old, *traits = distinct.T
        guided = costs[old][:, old]
        for amounts, values in zip(self.amounts, traits, strict=True):
            guided += amounts[values][:, values]
        return places[1:].astype(np.int32), old, guided.clip(LEAST) * (old != old[:, None])


@inline
def _amount(amounts: Floats, values: NDArray[np.uint8], a: int, b: int) -> float:
    """For two places, of which the second is -1 for a gap."""
    total = 0.0
    for trait in range(len(amounts)):
        total += amounts[trait, values[a, trait], values[b, trait] if b >= 0 else np.uint8(0)]
    return total


@inline
def _least(a: float, b: float, c: float) -> tuple[float, int]:
    """The least of the totals after a pair, a deletion and an insertion. Gaps come late."""
    least = min(a, b, c)
    return least, 2 if c <= least + 1e-9 else 1 if b <= least + 1e-9 else 0


@kernel
def align_guided(
    codes: Codes,
    offsets: Integers,
    costs: Floats,
    allowed: Flags,
    amounts: Floats,
    values: NDArray[np.uint8],
    first: Integers,
    second: Integers,
    columns: Codes,
    lengths: Integers,
) -> None:
    """Gotoh's algorithm for each pair. Writes their columns end to end, and the number of those."""
    size = 1
    for form in np.concatenate((first, second)):
        size = max(size, offsets[form + 1] - offsets[form] + 1)
    best, came = np.empty((size, size, 3)), np.zeros((size, size, 3), np.int8)
    gaps, used = np.zeros((2, size)), 0
    for k in range(len(first)):
        starts = offsets[first[k]] - 1, offsets[second[k]] - 1
        n, m = offsets[first[k] + 1] - starts[0] - 1, offsets[second[k] + 1] - starts[1] - 1
        for side, count in enumerate((n, m)):
            for i in range(1, count + 1):
                at = starts[side] + i
                gaps[side, i] = max(costs[0, codes[at]] + _amount(amounts, values, at, -1), LEAST)
        for i in range(n + 1):
            for j in range(m + 1):
                a, b = starts[0] + i, starts[1] + j
                paired, deleted, inserted = _BARRED if i or j else 0.0, _BARRED, _BARRED
                if i and j and allowed[codes[a], codes[b]]:
                    p, q, r = best[i - 1, j - 1, 0], best[i - 1, j - 1, 1], best[i - 1, j - 1, 2]
                    paired, came[i, j, 0] = _least(p, q, r)
                    if codes[a] != codes[b]:
                        cost = costs[codes[a], codes[b]] + _amount(amounts, values, a, b)
                        paired += max(cost, LEAST)
                if i:
                    p, q, r = best[i - 1, j, 0], best[i - 1, j, 1], best[i - 1, j, 2]
                    deleted, came[i, j, 1] = _least(p + _OPEN, q + _EXTEND, r + _SWITCH)
                    deleted += gaps[0, i] * (_LEADING if j == 0 else _TRAILING if j == m else 1)
                if j:
                    p, q, r = best[i, j - 1, 0], best[i, j - 1, 1], best[i, j - 1, 2]
                    inserted, came[i, j, 2] = _least(p + _OPEN, q + _SWITCH, r + _EXTEND)
                    inserted += gaps[1, j] * (_LEADING if i == 0 else _TRAILING if i == n else 1)
                best[i, j, 0], best[i, j, 1], best[i, j, 2] = paired, deleted, inserted
        i, j, move, length = n, m, _least(best[n, m, 0], best[n, m, 1], best[n, m, 2])[1], 0
        while i or j:
            columns[used + length, 0] = 0 if move == 2 else codes[starts[0] + i]
            columns[used + length, 1] = 0 if move == 1 else codes[starts[1] + j]
            i, j, move, length = i - (move != 2), j - (move != 1), came[i, j, move], length + 1
        for i in range(length // 2):
            for side in range(2):
                a, b = used + i, used + length - 1 - i
                columns[a, side], columns[b, side] = columns[b, side], columns[a, side]
        lengths[k], used = length, used + length
