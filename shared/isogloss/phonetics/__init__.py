"""Phonetic distance, from two transcriptions to a dialect atlas (Buurke et al. 2021, 3.1)."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
