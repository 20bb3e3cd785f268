"""The search for the best alignment of three forms."""

import numpy as np

from isogloss.arrays import Codes, Integers
from isogloss.compiled import kernel

BARRED = 1 << 59
"""The step of two segments that may not align. Four of them still fit an int64."""
SCALE = 1 << 10
"""More than the columns of any alignment, so that length only ever breaks a tie in cost."""


@kernel
def align_each(
    codes: Codes,
    offsets: Integers,
    values: Integers,
    steps: Integers,
    triples: Integers,
    columns: Codes,
    lengths: Integers,
) -> None:
    """Write the columns of each triple end to end, and their number.

    `steps` is `values` times `SCALE`, or `BARRED`. A move is three bits, for the forms that give up
    a segment: 4 for the first, 2 for the second and 1 for the third. The best path is the
    cheapest, then the longest, then the one with the least convergence plus divergence.
    """
    size = 0
    for form in triples.ravel():
        size = max(size, offsets[form + 1] - offsets[form] + 1)
    keys = np.empty((2, size, size), np.int64)
    turns = np.empty((2, size, size), np.int64)
    moves = np.empty((size, size, size), np.uint8)
    used = 0
    for n in range(len(triples)):
        x = codes[offsets[triples[n, 0]] : offsets[triples[n, 0] + 1]]
        y = codes[offsets[triples[n, 1]] : offsets[triples[n, 1] + 1]]
        z = codes[offsets[triples[n, 2]] : offsets[triples[n, 2] + 1]]
        same = triples[n, 0] == triples[n, 1]  # an unchanged form keeps in step with itself
        for i in range(len(x) + 1):
            for j in range(i if same else 0, (i if same else len(y)) + 1):
                for k in range(len(z) + 1):
                    possible = 4 * (i > 0) + 2 * (j > 0) + (k > 0)
                    best, least, chosen = BARRED if possible else 0, 0, 0
                    for move in range(1, 8):
                        di, dj, dk = move >> 2, move >> 1 & 1, move & 1
                        if move & ~possible or (same and di != dj):
                            continue
                        a = np.uint32(x[np.uint32(i - 1)] if di else 0)
                        b = np.uint32(y[np.uint32(j - 1)] if dj else 0)
                        c = np.uint32(z[np.uint32(k - 1)] if dk else 0)
                        before = np.uint32((i - di) & 1), np.uint32(j - dj), np.uint32(k - dk)
                        key = keys[before] + steps[a, b] + steps[a, c] + steps[b, c] - 1
                        if key <= best:
                            turn = turns[before] + abs(values[a, c] - values[b, c])
                            if key < best or turn < least:
                                best, least, chosen = key, turn, move
                    keys[i & 1, j, k], turns[i & 1, j, k], moves[i, j, k] = best, least, chosen
        i, j, k = len(x), len(y), len(z)
        lengths[n] = -keys[i & 1, j, k] % SCALE
        used += lengths[n]
        for place in range(used - 1, used - 1 - lengths[n], -1):
            taken = moves[i, j, k]
            i, j, k = i - (taken >> 2), j - (taken >> 1 & 1), k - (taken & 1)
            columns[place, 0] = x[i] if taken & 4 else 0
            columns[place, 1] = y[j] if taken & 2 else 0
            columns[place, 2] = z[k] if taken & 1 else 0
