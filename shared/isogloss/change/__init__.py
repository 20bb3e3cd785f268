"""Phonetic change between two recordings, and its direction (Buurke et al. 2021, 3.2 and 4)."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.change.result import ChangeStudy
    from isogloss.change.study import study_change
    from isogloss.change.triples import align_three, align_triples

__all__ = ["ChangeStudy", "align_three", "align_triples", "study_change"]

__getattr__ = exports(
    __name__,
    result=["ChangeStudy"],
    study=["study_change"],
    triples=["align_three", "align_triples"],
)
