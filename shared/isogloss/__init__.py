"""Measure how language varies by place.

`Client` calls a running isogloss over HTTP. The subpackages do the same work in your own process.
"""

from typing import TYPE_CHECKING

from isogloss.errors import IsoglossError
from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.client import Client

__all__ = ["Client", "IsoglossError"]
__getattr__ = exports(__name__, client=["Client"])
