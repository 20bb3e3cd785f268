"""Kernels that share the weights of a text's features among its words and signs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats, Singles
from isogloss.compiled import fast_kernel, inline, kernel
from isogloss.features.characters import Table
from isogloss.features.tokens import decode, split

Places = NDArray[np.uint32]


@inline
def _value(repeats: float, damp: bool) -> float:
    return 1 + float(np.log(repeats)) if damp else 1.0


@kernel
def tally(columns: Places, repeats: Places, damp: bool) -> float:
    """Count columns into `repeats`, and return how much the squared length of the text grows."""
    growth = 0.0
    for column in columns:
        before = float(repeats[column])
        repeats[column] += 1
        growth += _value(before + 1, damp) ** 2 - (_value(before, damp) ** 2 if before else 0)
    return growth


@fast_kernel
def pushes(
    columns: Places, repeats: Places, damp: bool, table: NDArray[Any], contrast: Singles
) -> Floats:
    """Each occurrence's share of its column's row of the table, times the contrast."""
    out = np.empty(len(columns))
    for at, column in enumerate(columns):
        row, total, count = table[column], np.float32(0), float(repeats[column])
        for lane in range(len(contrast)):
            total += np.float32(row[lane]) * contrast[lane]
        out[at] = total * _value(count, damp) / count
    return out


@kernel
def by_token(
    data: NDArray[np.uint8], table: Table, starts: Places, ends: Places, weights: Floats
) -> tuple[Places, Places, Floats]:
    """The start, end and weight of each token. An occurrence is shared among its characters."""
    size = len(data) + 2
    characters, places = np.empty(size, np.uint32), np.empty(size, np.uint32)
    firsts, lasts = np.empty(size, np.uint32), np.empty(size, np.uint32)
    text = characters[: decode(data, table, characters, places)]
    count, _ = split(text, True, np.empty(size, np.uint64), firsts, lasts)
    inked = np.zeros(size, np.int64)  # the characters of tokens before each place
    for token in range(count):
        firsts[token], lasts[token] = places[firsts[token]], places[lasts[token] - 1] + 1
        for place in range(firsts[token], lasts[token]):
            inked[place + 1] = 1
    inked, steps = inked.cumsum(), np.zeros(size + 1)
    for at in range(len(weights)):
        first, last = inked[starts[at]], inked[ends[at]]
        if last > first:
            steps[first + 1] += weights[at] / (last - first)
            steps[last + 1] -= weights[at] / (last - first)
    before, totals = steps.cumsum().cumsum(), np.empty(count)
    for token in range(count):
        totals[token] = before[inked[lasts[token]]] - before[inked[firsts[token]]]
    return firsts[:count], lasts[:count], np.rint(totals * 1e12) / 1e12  # so that ties are exact
