"""Where an explorer keeps what it has worked out."""

from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar, cast

_Made = TypeVar("_Made")


class Remember(Protocol):
    def __call__(self, key: Hashable, make: Callable[[], _Made], /) -> _Made:
        """What `make` gives, or gave the last time that `key` was asked for."""


def own_memory() -> Remember:
    """One that keeps everything. A server brings its own, which has a budget."""
    kept: dict[Hashable, Any] = {}

    def remember(key: Hashable, make: Callable[[], _Made], /) -> _Made:
        if key not in kept:
            kept[key] = make()
        return cast(_Made, kept[key])

    return remember
