"""The one way to compile a kernel with Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _compile(function: _Function, **options: object) -> _Function:
    options |= {"nogil": True, "error_model": "numpy"}
    try:
        # Numba caches beside the source or, if that is read-only, in the user's cache folder.
        return cast(_Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # no folder is writable
        return cast(_Function, numba.njit(**options)(function))


def kernel(function: _Function) -> _Function:
    """Compile on first use, cache on disk, and run without the GIL.

    The cache notices changes to the kernel's own file only, not to kernels that it calls.
    """
    return _compile(function)


def fast_kernel(function: _Function) -> _Function:
    """A `kernel` whose floating-point sums may be reordered, so that they can be vectorised."""
    return _compile(function, fastmath={"reassoc", "contract", "nsz"})


def inline(function: _Function) -> _Function:
    """A small helper, compiled into each kernel that calls it."""
    return _compile(function, inline="always")
