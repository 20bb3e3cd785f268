"""Kernels that share the weights of a text's features among its words and signs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Floats, Integers, Singles
from isogloss.compiled import fast_kernel, inline, kernel
from isogloss.features.base import Occurrences
from isogloss.features.tokens import Tokens
from isogloss.simd import LANES, add, load, multiply, prefetch, spread, total

Places = NDArray[np.uint32]

_AHEAD = np.uint64(32)


@inline
def _value(repeats: float, damp: bool) -> float:
    return 1 + float(np.log(repeats)) if damp else 1.0


@kernel
def tally(columns: Places, repeats: Places, damp: bool) -> float:
    """Count columns into `repeats`, and return how much the squared length of the text grows."""
    new, growth, final = 0, 0.0, np.uint64(len(columns) - 1)
    for at in range(np.uint64(len(columns))):
        prefetch(repeats, columns[min(at + _AHEAD, final)] // LANES)
        before = repeats[columns[at]]
        repeats[columns[at]], new = before + 1, new + (before == 0)
        if damp and before:
            growth += _value(before + 1, damp) ** 2 - _value(before, damp) ** 2
    return new + growth


@fast_kernel
def pushes(
    found: Occurrences,
    repeats: Places,
    tallied: bool,
    damp: bool,
    table: NDArray[Any],
    contrasts: Singles,
) -> tuple[Floats, Floats]:
    """Each occurrence's share of its column's row of the table, times its text's contrast.

    Rows and contrasts are a multiple of `LANES` long. Unless `repeats` has the texts `tallied`
    already, this also gives their squared lengths.
    """
    out, squares = np.empty(len(found.columns)), np.zeros(len(contrasts))
    blocks = table.shape[1] // LANES
    for text, contrast in enumerate(contrasts):
        first, last = found.offsets[text], found.offsets[text + 1]
        columns, coming, own = found.columns[first:last], found.columns[first:], out[first:last]
        final = np.uint64(len(coming) - 1)
        if not tallied:
            squares[text] = tally(columns, repeats, damp)
        for at in range(np.uint64(len(columns))):
            ahead, column, sums = coming[min(at + _AHEAD, final)], columns[at], spread(0.0)
            prefetch(table, ahead * blocks)
            prefetch(table, ahead * blocks + blocks - 1)
            for block in range(len(contrast) // LANES):
                weights = load(table, column * blocks + block)
                sums = add(sums, multiply(weights, load(contrast, block)))
            count = repeats[column]
            own[at] = total(sums) * _value(count, damp) / np.float32(count)
        if not tallied:
            for column in columns:
                repeats[column] = 0
    return out, squares


@kernel
def by_token(tokens: Tokens, size: int, found: Occurrences, weights: Floats) -> Floats:
    """The weight of each token. An occurrence is shared among its characters.

    No text has more than `size` characters.
    """
    totals, steps = np.empty(len(tokens.starts)), np.empty(size + 2)
    inked = np.empty(size + 2, np.uint32)  # the characters of tokens before each place
    for text in range(len(tokens.offsets) - 1):
        own = range(tokens.offsets[text], tokens.offsets[text + 1])
        reach = ink = 0
        for token in own:
            for place in range(reach, tokens.ends[token]):
                inked[place] = ink
                ink += place >= tokens.starts[token]
            reach = max(reach, tokens.ends[token])
        inked[reach], steps[: ink + 2] = ink, 0
        for at in range(np.uint64(found.offsets[text]), np.uint64(found.offsets[text + 1])):
            first = inked[np.uint64(min(found.starts[at], reach))]
            last = inked[np.uint64(min(found.ends[at], reach))]
            if last > first:
                share = weights[at] / (last - first)
                steps[first] += share
                steps[last] -= share
        rate = before = 0.0
        for place in range(ink + 1):  # which leaves the weight of all the characters before it
            rate += steps[place]
            steps[place], before = before, before + rate
        for token in own:
            totals[token] = steps[inked[tokens.ends[token]]] - steps[inked[tokens.starts[token]]]
    return totals


@kernel
def join_phrases(tokens: Tokens, weights: Floats, phrases: Occurrences) -> Integers:
    """Give each phrase's weight and end to its first token. Return each token's phrase, or -1."""
    entries = np.full(len(weights), -1)
    for text in range(len(tokens.offsets) - 1):
        own = slice(tokens.offsets[text], tokens.offsets[text + 1])
        starts, ends, shares = tokens.starts[own], tokens.ends[own], weights[own]
        found = slice(phrases.offsets[text], phrases.offsets[text + 1])
        firsts = np.searchsorted(ends, phrases.starts[found], "right")
        lasts = np.searchsorted(starts, phrases.ends[found])
        for at, entry in enumerate(phrases.columns[found]):
            first, last = firsts[at], lasts[at]
            if first < last:
                total = shares[first:last].sum()
                shares[first:last] = 0
                shares[first], ends[first], entries[own][first] = total, ends[last - 1], entry
    return entries


@kernel
def heaviest(offsets: Integers, weights: Floats, most: int) -> tuple[Integers, Integers]:
    """The offsets and the tokens of up to `most` in each text, the heaviest first."""
    bounds, chosen = np.zeros(len(offsets), np.int64), np.empty(len(weights) + 1, np.int64)
    for text in range(len(offsets) - 1):
        own, count = chosen[bounds[text] :], 0
        for token in range(offsets[text], offsets[text + 1]):
            at = count
            while at and abs(weights[own[at - 1]]) < abs(weights[token]):
                own[at] = own[at - 1]
                at -= 1
            own[at], count = token, min(count + 1, most)
        bounds[text + 1] = bounds[text] + count
    return bounds, chosen[: bounds[-1]]
