"""Stretches of a corpus's text, known by where they start and end."""

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel

Positions = NDArray[np.int64]


def running(counts: NDArray[np.integer]) -> Positions:
    """The total before each count, and then the whole total."""
    totals = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=totals[1:])
    return totals


def ranges(starts: Positions, ends: Positions) -> Positions:
    """Every number of every range, end to end."""
    before = running(ends - starts)
    return np.arange(before[-1]) + np.repeat(starts - before[:-1], ends - starts)


def runs(before: Positions, size: int) -> list[slice]:
    """Cut items into runs of about `size`, given the `running` total of their sizes."""
    cuts = np.unique(before[:-1].searchsorted(np.arange(0, before[-1] + 1, size), "right") - 1)
    edges = [0, *cuts[cuts > 0].tolist(), len(before) - 1]
    return [slice(edges[i], edges[i + 1]) for i in range(len(edges) - 1) if edges[i] < edges[i + 1]]


@kernel
def _copy(
    data: NDArray[np.uint8],
    starts: Positions,
    ends: Positions,
    to: Positions,
    out: NDArray[np.uint8],
) -> None:
    for span in range(len(starts)):
        source, target = data[starts[span] : ends[span]], out[to[span] :]
        for i in range(len(source)):
            target[i] = source[i]


def gather(
    data: NDArray[np.uint8],
    starts: Positions,
    ends: Positions,
    gaps: NDArray[np.bool_] | None = None,
) -> tuple[NDArray[np.uint8], Positions]:
    """Copy spans end to end, with a line feed after those in `gaps`. Also say where each went."""
    to = running(ends - starts if gaps is None else ends - starts + gaps)
    out = np.full(to[-1], ord("\n"), np.uint8)
    _copy(data, np.ascontiguousarray(starts), np.ascontiguousarray(ends), to, out)
    out.flags.writeable = False
    return out, to
