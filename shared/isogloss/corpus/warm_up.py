"""Compile this package's kernels ahead of their first use."""

from isogloss.corpus.languages import identify
from isogloss.corpus.sentences import scan
from isogloss.corpus.spans import gather
from isogloss.features.texts import pack


def warm_up() -> None:
    """Call each kernel once."""
    texts = pack(["One short text."])
    scan(texts)
    identify(["One short text."], minimum=1)
    gather(texts.data, texts.offsets[:-1], texts.offsets[1:])
