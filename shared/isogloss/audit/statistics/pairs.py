"""The same content in several varieties: matching its versions, testing them, and showing flips."""

import numpy as np

from isogloss.arrays import Codes, Flags, Floats
from isogloss.audit.glossary import DEPARTURE
from isogloss.audit.rows import Places, Rows, edits_in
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


def flipped(rows: Rows, own: Places, other: Places) -> tuple[Flags, Floats]:
    """Which pairs flip, and how far each moves.

    A pair flips if its classes differ, or only one is answered, or, with no classes, at all.
    """
    found = rows.status[own] != rows.status[other]
    moved = np.zeros(len(own))
    if rows.measures is not None:
        moved = np.nan_to_num(np.abs(rows.measures[0, own] - rows.measures[0, other]))
    if rows.tallies is not None:
        moved = np.abs(rows.tallies[own] - rows.tallies[other]).sum(axis=1)
    if rows.marked is not None and DEPARTURE in rows.marks:
        moved = (rows.marked[:, own] != rows.marked[:, other]).sum(axis=0)
    elif rows.prediction is not None:
        return found | (rows.prediction[own] != rows.prediction[other]), moved
    return found | (moved > 0), moved


def flip(rows: Rows, own: int, other: int) -> Flip:
    return Flip(
        pair=rows.cells["pair"][own],
        reference=rows.version(other),
        variety=rows.version(own),
        edits=edits_in(rows.cells["edits"][own]) if rows.synthetic else [],
    )


def flips(rows: Rows, variety: int, members: list[Places], reference: int) -> Flips:
    own, other = match(rows, members[variety], members[reference])
    found, moved = flipped(rows, own, other)
    shown = np.flatnonzero(found)[np.argsort(-moved[found], kind="stable")[:_EXAMPLES]]
    return Flips(
        variety=rows.varieties[variety],
        pairs=len(own),
        flipped=int(found.sum()),
        examples=[flip(rows, own[at], other[at]) for at in shown],
    )
