"""Checks on a grammar that was read from disk."""

from typing import Any

from numpy.typing import NDArray

from isogloss.errors import InputError


def within(array: NDArray[Any], least: int, bound: int) -> bool:
    return array.dtype.kind == "i" and bool(((array >= least) & (array < bound)).all())


def require(whole: bool, noun: str) -> None:
    """Refuse arrays that do not fit together, since kernels trust what they are given."""
    if not whole:
        raise InputError("bad_archive", f"This {noun} is damaged: its parts do not fit together.")
