"""Unmasking (Dunn 2019, 3.2): refitting a model as its strongest features are removed."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.unmasking.curve import unmask

__all__ = ["unmask"]
__getattr__ = exports(__name__, curve=["unmask"])
