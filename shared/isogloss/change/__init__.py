"""Phonetic change between two recordings, and its direction (Buurke et al. 2021, 3.2 and 4)."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
