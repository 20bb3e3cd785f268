"""The one way to compile a kernel with Numba."""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

_Function = TypeVar("_Function", bound=Callable[..., Any])

_CONSTANTS = (int, float, str, bytes, tuple, np.ndarray, np.generic)


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba watches only a kernel's own file. This watches all that is compiled into it."""

    def load_overload(self, signature: object, context: object) -> object:
        """Numba would first import all that it can compile, which takes a third of a second.

        Machine code needs only the symbols that its runtime and its hashing define.
        """
        import_module("numba.cpython.hashing")
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)
        return None

    def _index_key(self, signature: object, codegen: object) -> object:
        sources = hashlib.sha256(_file_digest(__file__))  # which holds the compiler's options
        sources.update(b"".join(_sources(self._py_func, set())))
        return super()._index_key(signature, codegen), sources.hexdigest()


def _sources(function: FunctionType, seen: set[FunctionType]) -> Iterator[bytes]:
    """A function's file and the constants that it reads, and the same for all that it calls."""
    seen.add(function)
    yield _file_digest(function.__code__.co_filename)

    def ours(module: str) -> bool:
        return module.partition(".")[0] in ("isogloss", function.__module__.partition(".")[0])

    names = sorted(_names(function.__code__))
    values = [function.__globals__.get(name) for name in names]
    for module in [value for value in values if isinstance(value, ModuleType)]:
        if ours(module.__name__):
            values += [vars(module).get(name) for name in names]
    for value in (*values, *(function.__defaults__ or ())):
        called = getattr(value, "__wrapped__", value)  # what a kernel or an intrinsic was made of
        if isinstance(value, _CONSTANTS):
            yield pickle.dumps(value)
        elif isinstance(called, FunctionType) and called not in seen and ours(called.__module__):
            yield from _sources(called, seen)


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


@cache
def _file_digest(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


def _compile(function: _Function, **options: object) -> _Function:
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    # Numba caches beside the source or, if that is read-only, in the user's cache folder.
    with suppress(RuntimeError):  # no folder is writable
        compiled._cache = _Cache(function)
    return cast(_Function, compiled)


def kernel(function: _Function) -> _Function:
    """Compile on first use, cache on disk, and run without the GIL.

    One that uses NumPy's reductions, such as `array.max()`, imports SciPy's BLAS as it is loaded.
    Those that short commands need use `max(array)` and loops instead.
    """
    return _compile(function)


def fast_kernel(function: _Function) -> _Function:
    """A `kernel` whose floating-point sums may be reordered, so that they can be vectorised."""
    return _compile(function, fastmath={"reassoc", "contract", "nsz"})


def inline(function: _Function) -> _Function:
    """A small helper, compiled into each kernel that calls it."""
    return _compile(function, inline="always")
