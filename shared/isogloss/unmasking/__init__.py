"""Unmasking (Dunn 2019, 3.2): refitting a model as its strongest features are removed."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
