"""Cuts any number of texts into requests that are within the limits."""

from collections.abc import Iterable, Iterator

from isogloss.frames import each_text

_TEXTS = 2_000
_CHARACTERS = 2_000_000


def batches(texts: Iterable[str], characters: int = _CHARACTERS) -> Iterator[list[str]]:
    """At least one batch, so that a request with no texts is still checked."""
    batch: list[str] = []
    size = 0
    for text in each_text(texts):
        if batch and (len(batch) == _TEXTS or size + len(text) > characters):
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text)
    yield batch
