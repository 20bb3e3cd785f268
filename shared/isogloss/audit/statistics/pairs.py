"""The same content in several varieties: matching its versions, testing them, and showing flips."""

import numpy as np

from isogloss.arrays import Codes, Floats
from isogloss.audit.glossary import DEPARTURE
from isogloss.audit.rows import Places, Rows
from isogloss.audit.statistics.intervals import estimate
from isogloss.schemas.audits.results import Flip, Flips

_EXAMPLES = 10


def match(rows: Rows, own: Places, other: Places) -> tuple[Places, Places]:
    """The rows of two varieties that make pairs, in step."""
    assert rows.pair is not None
    partner = np.full(int(rows.pair.max()) + 2, -1)
    partner[rows.pair[other]] = other
    partner[-1] = -1  # rows with no pair
    found = partner[rows.pair[own]]
    return own[found >= 0], found[found >= 0]


def p_value(changes: Floats, clusters: Codes, *, signs_only: bool) -> float | None:
    """The two-sided test that changes within pairs average zero.

    On signs it is exact, and McNemar's where each cluster is one pair. Otherwise it is a t test.
    """
    from scipy.special import bdtr, stdtr

    if signs_only:
        sums = np.bincount(clusters, changes)
        up, down = np.count_nonzero(sums > 0), np.count_nonzero(sums < 0)
        return min(1.0, 2 * float(bdtr(min(up, down), up + down, 0.5))) if up + down else 1.0
    mean = estimate(changes, None, clusters)
    if mean is None or not mean.freedom:
        return None
    if not mean.variance:
        return float(mean.value == 0)
    return 2 * float(stdtr(mean.freedom, -abs(mean.value) / mean.variance**0.5))


def flips(rows: Rows, variety: int, members: list[Places], reference: int) -> Flips:
    """A pair flips if its classes differ, or only one is answered, or, with no classes, at all."""
    own, other = match(rows, members[variety], members[reference])
    flipped = rows.status[own] != rows.status[other]
    moved = np.zeros(len(own))
    if rows.measures is not None:
        moved = np.nan_to_num(np.abs(rows.measures[0, own] - rows.measures[0, other]))
    if rows.marked is not None and DEPARTURE in rows.marks:
        moved = (rows.marked[:, own] != rows.marked[:, other]).sum(axis=0)
        flipped |= moved > 0
    elif rows.prediction is None:
        flipped |= moved > 0
    else:
        flipped |= rows.prediction[own] != rows.prediction[other]
    shown = np.flatnonzero(flipped)[np.argsort(-moved[flipped], kind="stable")[:_EXAMPLES]]
    return Flips(
        variety=rows.varieties[variety],
        pairs=len(own),
        flipped=int(flipped.sum()),
        examples=[
            Flip(
                pair=rows.cells["pair"][own[at]],
                reference=rows.version(other[at]),
                variety=rows.version(own[at]),
            )
            for at in shown
        ],
    )
