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
        return np.where(self.present | ~self.compared, 1, _OUTSIDER).astype(np.float32)

    @property
    def compared(self) -> NDArray[np.bool_]:
        """Which varieties share a stratum with another. The rest are compared with all text."""
        return np.asarray(self.present[self.present.sum(axis=1) > 1].any(axis=0))

    @property
    def useful(self) -> NDArray[np.bool_]:
        """A stratum of one variety teaches its style, so it is learned only where needed."""
        return np.asarray((self.present.sum(axis=1) > 1) | ~(self.present @ self.compared))


def strata_of(corpus: Corpus, wanted: bool) -> Strata:
    """The corpus's registers, if any holds a comparison. Otherwise the whole corpus is one."""
    whole = Strata(np.zeros(len(corpus), np.int32), np.ones((1, len(corpus.varieties)), bool), [])
    if not wanted or not corpus.registers:
        return whole
    names, codes = np.unique(corpus.register_codes, return_inverse=True)
    if not 1 < len(names) <= _MOST:
        return whole
    present = np.array([corpus.present(np.flatnonzero(codes == n)) for n in range(len(names))])
    strata, notes = Strata(codes.astype(np.int32), present, []), []
    for name, own, useful in zip(names, present, strata.useful, strict=True):
        if own.sum() < 2:
            register = repr(corpus.registers[name]) if name >= 0 else "that is left blank"
            outcome = "the model may tell registers apart instead of varieties"
            notes.append(
                f"The register {register} has text of {corpus.varieties[own.argmax()]!r} alone, "
                f"so {outcome if useful else 'it was not learned from'}."
            )
    if not strata.compared.any():
        return whole._replace(notes=notes[:1])
    if not present.all():
        notes.append(
            "Not every variety has text in every register. Varieties were compared within "
            "registers only, so that a register does not give the label away."
        )
    return strata._replace(notes=notes)
