"""Labelled text: reading it, splitting it, and cutting it into samples."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.corpus.documents import Corpus, Documents
    from isogloss.corpus.languages import identify
    from isogloss.corpus.reading import read_corpus
    from isogloss.corpus.sampling import Samples, samples
    from isogloss.corpus.splitting import Split, folds, hold_out, split

__all__ = [
    "Corpus",
    "Documents",
    "Samples",
    "Split",
    "folds",
    "hold_out",
    "identify",
    "read_corpus",
    "samples",
    "split",
]

__getattr__ = exports(
    __name__,
    documents=["Corpus", "Documents"],
    languages=["identify"],
    reading=["read_corpus"],
    sampling=["Samples", "samples"],
    splitting=["Split", "folds", "hold_out", "split"],
)
