"""Keeps register from giving the label away.

If one variety comes from statutes alone and another mostly from tweets, a plain classifier learns
to tell statutes from tweets. So varieties are compared only with others of the same register.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus import Corpus

_MOST = 16
_OUTSIDER = 0.03
"""With no weight at all, a variety would be free to attract the registers that it lacks."""


class Strata(NamedTuple):
    """The parts of a corpus within which varieties are compared."""

    codes: NDArray[np.int32]
    """Each document's stratum."""
    present: NDArray[np.bool_]
    """Which varieties (columns) each stratum has."""
    notes: list[str]

    @property
    def rivalry(self) -> NDArray[np.float32]:
        """How much a stratum's text (rows) counts against a variety that it is not of."""
        return np.where(self.present, 1, _OUTSIDER).astype(np.float32)


def strata_of(corpus: Corpus, wanted: bool) -> Strata:
    """The corpus's registers, if each holds a comparison. Otherwise the whole corpus is one."""
    whole = Strata(np.zeros(len(corpus), np.int32), np.ones((1, len(corpus.varieties)), bool), [])
    if not wanted or not corpus.registers:
        return whole
    names, codes = np.unique(corpus.register_codes, return_inverse=True)
    if not 1 < len(names) <= _MOST:
        return whole
    present = np.array([corpus.present(np.flatnonzero(codes == n)) for n in range(len(names))])
    if (present.sum(axis=1) < 2).any():
        lone = present.sum(axis=1).argmin()
        register = repr(corpus.registers[names[lone]]) if names[lone] >= 0 else "that is left blank"
        note = (
            f"The register {register} has text of {corpus.varieties[present[lone].argmax()]!r} "
            "alone, so the model may tell registers apart instead of varieties."
        )
        return whole._replace(notes=[note])
    note = (
        "Not every variety has text in every register. Varieties were compared within registers "
        "only, so that a register does not give the label away."
    )
    return Strata(codes.astype(np.int32), present, [] if present.all() else [note])
