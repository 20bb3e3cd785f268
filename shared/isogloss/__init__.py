"""Measure how language varies by place.

`Client` calls a running isogloss over HTTP. The subpackages do the same work in your own process.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
