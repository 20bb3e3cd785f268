"""Phonetic change between two recordings, and its direction (Buurke et al. 2021, 3.2 and 4)."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.change.triples import align_three, align_triples

__all__ = ["align_three", "align_triples"]

__getattr__ = exports(__name__, triples=["align_three", "align_triples"])
