"""The one reader and writer of CSV, TSV, xlsx and JSON Lines, and the reader of CoNLL-U."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
