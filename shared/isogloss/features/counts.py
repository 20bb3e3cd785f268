"""Sparse feature counts, and their form on the wire."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
import orjson
from numpy.typing import NDArray

from isogloss.errors import InputError
from isogloss.schemas.text.features import FeatureBatch

MEDIA_TYPE = "application/vnd.isogloss.counts"

_HEADER = struct.Struct("<4sIIIQ")  # signature, width, rows, whether counts follow, entries
_SIGNATURE = b"IGC1"


@dataclass(frozen=True, slots=True)
class Counts:
    """One sparse row for each text. Row i is at `offsets[i]:offsets[i + 1]`, from `offsets[0] = 0`.

    A column occurs at most once in a row. Columns are in order of first occurrence, not sorted.
    """

    width: int
    offsets: NDArray[np.int64]
    columns: NDArray[np.uint32]
    counts: NDArray[np.uint32] | None
    """How often each column occurs, or None in a set that records presence only."""
    words: NDArray[np.int32]
    """The length of each text in words."""

    def __len__(self) -> int:
        return len(self.words)

    def rows(self, start: int, stop: int) -> "Counts":
        """A run of rows."""
        offsets = self.offsets[start : stop + 1]
        used = slice(offsets[0], offsets[-1])
        counts = None if self.counts is None else self.counts[used]
        return Counts(
            self.width, offsets - offsets[0], self.columns[used], counts, self.words[start:stop]
        )

    @classmethod
    def join(cls, batches: Sequence["Counts"]) -> "Counts":
        """One or more batches, end to end."""
        if len(batches) == 1:
            return batches[0]
        counts = [batch.counts for batch in batches if batch.counts is not None]
        return cls(
            batches[0].width,
            _joined_offsets(batches),
            np.concatenate([batch.columns for batch in batches]),
            np.concatenate(counts) if counts else None,
            np.concatenate([batch.words for batch in batches]),
        )

    def to_scipy(self) -> Any:
        """The counts as a SciPy CSR matrix of float32, with sorted columns."""
        from scipy.sparse import csr_matrix

        values = np.ones(len(self.columns), np.uint8) if self.counts is None else self.counts
        matrix = csr_matrix(
            (values.astype(np.float32), self.columns.astype(np.int32), self.offsets),
            shape=(len(self), self.width),
        )
        matrix.sort_indices()
        return matrix

    def to_schema(self) -> FeatureBatch:
        """The counts as plain lists."""
        return FeatureBatch.model_validate_json(b"".join(json_chunks(self.width, [self])))

    def to_bytes(self) -> bytes:
        return b"".join(binary_chunks([self]))

    @classmethod
    def from_bytes(cls, payload: bytes) -> Self:
        """Read what `to_bytes` wrote, and check it, since kernels trust what they are given."""
        fits = len(payload) >= _HEADER.size and payload.startswith(_SIGNATURE)
        if fits:
            _, width, rows, counted, entries = _HEADER.unpack_from(payload)
            words_at = _HEADER.size + 8 * (rows + 1)
            columns_at = words_at + 4 * rows
            counts_at = columns_at + 4 * entries
            fits = counted <= 1 and len(payload) == counts_at + 4 * entries * counted
        if fits:
            buffer = bytearray(payload)  # writable, like the arrays that kernels are compiled for
            offsets = np.frombuffer(buffer, np.int64, rows + 1, _HEADER.size)
            columns = np.frombuffer(buffer, np.uint32, entries, columns_at)
            ends = offsets.tolist()
            fits = ends[0] == 0 and ends[-1] == entries and ends == sorted(ends)
            fits = fits and (not entries or columns.max() < width)
        if not fits:
            raise InputError("bad_feature_batch", "These bytes are not a whole batch of features.")
        counts = np.frombuffer(buffer, np.uint32, entries, counts_at) if counted else None
        return cls(width, offsets, columns, counts, np.frombuffer(buffer, np.int32, rows, words_at))


def binary_chunks(batches: Sequence[Counts]) -> Iterator[bytes]:
    """One or more batches, end to end, without joining them.

    A header comes first, then `offsets`, `words`, `columns` and any `counts`, all little-endian.
    """
    offsets = _joined_offsets(batches)
    counted = [batch.counts for batch in batches if batch.counts is not None]
    yield _HEADER.pack(_SIGNATURE, batches[0].width, len(offsets) - 1, bool(counted), offsets[-1])
    arrays: list[NDArray[Any]] = [offsets, *(batch.words for batch in batches)]
    for array in [*arrays, *(batch.columns for batch in batches), *counted]:
        yield array.tobytes()


def json_chunks(width: int, batches: Iterable[Counts]) -> Iterator[bytes]:
    """Batches, end to end, as the JSON of a `FeatureBatch`."""
    yield b'{"columns":%d,"rows":[' % width
    comma = b""
    for batch in filter(len, batches):
        counts = np.ones_like(batch.columns) if batch.counts is None else batch.counts
        rows = [
            {"columns": batch.columns[a:b], "counts": counts[a:b], "words": words}
            for (a, b), words in zip(pairwise(batch.offsets), batch.words, strict=True)
        ]
        yield comma + orjson.dumps(rows, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1]
        comma = b","
    yield b"]}"


def _joined_offsets(batches: Sequence[Counts]) -> NDArray[np.int64]:
    if len(batches) == 1:
        return batches[0].offsets
    return np.concatenate([[0], *(np.diff(batch.offsets) for batch in batches)]).cumsum()
