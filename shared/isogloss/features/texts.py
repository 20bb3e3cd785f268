"""A batch of texts as bytes, which is how kernels read them."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


class Texts(Protocol):
    """Texts in NFC and UTF-8, end to end. A corpus's `Samples` are such a batch."""

    @property
    def data(self) -> NDArray[np.uint8]:
        """The bytes."""

    @property
    def offsets(self) -> NDArray[np.int64]:
        """Text i is `data[offsets[i]:offsets[i + 1]]`."""


@dataclass(frozen=True, slots=True)
class Packed:
    """The plainest `Texts`."""

    data: NDArray[np.uint8]
    offsets: NDArray[np.int64]


def pack(texts: Sequence[str]) -> Packed:
    """Normalise and encode strings. Half of a surrogate pair becomes a question mark."""
    encoded = [unicodedata.normalize("NFC", text).encode("utf-8", "replace") for text in texts]
    offsets = np.fromiter(accumulate(map(len, encoded), initial=0), np.int64, len(encoded) + 1)
    return Packed(np.frombuffer(b"".join(encoded), np.uint8), offsets)


def unpack(texts: Texts) -> list[str]:
    """The strings of a batch."""
    data, offsets = memoryview(texts.data.data), texts.offsets.tolist()
    return [str(data[offsets[i] : offsets[i + 1]], "utf-8") for i in range(len(offsets) - 1)]


def frozen_bytes(texts: Texts) -> NDArray[np.uint8]:
    """The bytes as a read-only array, so that a kernel is compiled for one type only."""
    data = np.asarray(texts.data)
    if data.flags.writeable:
        data = data.view()
        data.flags.writeable = False
    return data


def pieces(texts: Texts, size: int = 1 << 16) -> Iterator[Texts]:
    """Runs of whole texts of about `size` bytes, whose features fit in the processor's cache."""
    offsets = texts.offsets
    if offsets[-1] - offsets[0] <= size:
        yield texts
        return
    data, first = frozen_bytes(texts), 0
    while first < len(offsets) - 1:
        last = max(first + 1, int(offsets.searchsorted(offsets[first] + size, "right")) - 1)
        yield Packed(data, offsets[first : last + 1])
        first = last


def places_as_sent(text: str) -> Sequence[int]:
    """For each code point of the text in NFC, and for its end, where that lies in `text`."""
    if unicodedata.is_normalized("NFC", text):
        return range(len(text) + 1)
    places: list[int] = []
    start = 0
    for end in range(1, len(text) + 1):
        if end < len(text) and unicodedata.combining(unicodedata.normalize("NFD", text[end])[0]):
            continue
        cluster, following = (
            unicodedata.normalize("NFC", part) for part in (text[start:end], text[end : end + 1])
        )
        if unicodedata.is_normalized("NFC", cluster + following):
            places += [start] * len(cluster)
            start = end
    return [*places, len(text)]
