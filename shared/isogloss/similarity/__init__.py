"""How alike and how unique varieties are, and which way of grouping them fits their text."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
