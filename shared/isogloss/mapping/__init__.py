"""Language mapping (Dunn, section 2.1): from web pages and posts to corpora labelled by place."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
