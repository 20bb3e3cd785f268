"""Which requests are heavy. A server answers those in a helper process, so that none can hold up
the others or take the server's memory.

With no declaration, these are heavy: any request with a large body; a GET below one result, such
as `/v1/models/{name}/report`; and a POST that starts no job and needs `read` or `write`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

_Route = TypeVar("_Route", bound=Callable[..., Any])


@dataclass(frozen=True)
class Weight:
    """What a route declares, on the line below `@router.get(...)`."""

    over: int = 32 << 10
    """A body of more bytes than this is heavy. With -1, every request is."""
    when: Callable[[Mapping[str, Any], int], object] | None = None
    """Whether a smaller one is heavy too, from its fields, not yet validated, and its bytes."""
    kept: bool = False

    def __call__(self, route: _Route) -> _Route:
        route.__dict__["weight"] = self
        return route

    def is_heavy(self, fields: object, size: int) -> bool:
        try:
            return size > self.over or bool(
                self.when and isinstance(fields, dict) and self.when(fields, size)
            )
        except TypeError:  # the request is invalid, and is refused at once
            return False


light = Weight()
"""For a route that is quick, or that only streams what is stored."""
heavy = Weight(over=-1)
kept = Weight(over=-1, kept=True)
"""For a GET below one result whose answer depends on that result and the query alone. The answer
is stored with the result, and a worker makes it if the result is large."""
