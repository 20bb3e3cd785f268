"""How often each word stands near each other."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel

Forms = NDArray[np.int32]
"""Running text: each word's rank by frequency, -1 if it is rare, and `BREAK` after a sentence."""

BREAK = -2


@kernel
def _company(
    forms: Forms,
    starts: NDArray[np.int64],
    contexts: int,
    window: int,
    sided: bool,
) -> tuple[NDArray[np.float32], NDArray[np.int32], NDArray[np.int64]]:
    words = len(starts) - 1
    places, filled = np.empty(starts[-1], np.int32), starts.copy()
    for at in range(len(forms)):
        if 0 <= forms[at] < words:
            places[filled[forms[at]]] = at
            filled[forms[at]] += 1
    tally, most = np.zeros(2 * contexts + 2, np.float32), 0
    for word in range(words):
        most += min(len(tally), 2 * window * (starts[word + 1] - starts[word]))
    counts, columns = np.empty(most + 1, np.float32), np.empty(most + 1, np.int32)
    offsets, total = np.zeros(words + 1, np.int64), 0
    for word in range(words):
        for place in places[starts[word] : starts[word + 1]]:
            for side in range(2):
                for distance in range(1, window + 1):
                    other = forms[place + (distance if side else -distance)]
                    column = contexts if other == BREAK else other
                    if 0 <= other < contexts or (sided and other == BREAK):
                        column += (contexts + 1) * side * sided
                        columns[total] = column
                        total += tally[column] == 0
                        tally[column] += 1
                    if other == BREAK:  # which also ends the text, and so comes "before" its start
                        break
        for entry in range(offsets[word], total):
            counts[entry], tally[columns[entry]] = tally[columns[entry]], 0
        offsets[word + 1] = total
    return counts[:total], columns[:total], offsets


def neighbours(
    forms: Forms, counts: NDArray[np.int64], contexts: int, window: int, *, sided: bool
) -> Any:
    """A CSR matrix with a row for each word that has a count, and a column for each context.

    The contexts are the commonest words, and then the edge of the sentence. With `sided`, those
    before a word come first and those after it second. Without, edges are not counted.
    """
    from scipy.sparse import csr_matrix

    starts = np.concatenate([[0], counts.cumsum()])
    shape = len(counts), (contexts + 1) * (1 + sided)
    return csr_matrix(_company(forms, starts, contexts, window, sided), shape=shape)
