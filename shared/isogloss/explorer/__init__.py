"""Views of an atlas or of a study of change: maps, areas, a word's forms, and the evidence."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
