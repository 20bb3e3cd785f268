"""The default feature set: which character 1- to 5-grams and word 1- and 2-grams a text holds.

Characters keep their case, and words do not. The starter models read lower-case words alone.
"""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.features.base import Occurrences
from isogloss.features.characters import character_table, word_table
from isogloss.features.counts import Counts
from isogloss.features.naming import commonest_strings
from isogloss.features.texts import Texts, frozen_bytes
from isogloss.features.tokens import decode, longest, split
from isogloss.schemas.text.features import FeatureSpec

LONGEST = 5
BITS = 19
WORDS_FROM = 1 << BITS
"""Character n-grams have the columns below this, and word n-grams as many from here on."""
WIDTH = 2 * WORDS_FROM
PER_CHARACTER = LONGEST + 2
"""The most features that can start at one character."""

_FIRST = FeatureSpec(name="ngrams")
_SEED = np.uint32(0x811C9DC5)
_CHARACTER_MULTIPLIER = np.uint32(0x9E3779B1)
_WORD_MULTIPLIER = np.uint64(0xD6E8FEB86659FD93)


@kernel
def _hash_ngrams(
    characters: NDArray[np.uint32],
    tokens: NDArray[np.uint64],
    state: NDArray[np.uint32],
    out: NDArray[np.uint32],
) -> int:
    """Write the column of every n-gram: characters, shortest first; then words; then pairs."""
    total = 0
    state[: len(characters)] = _SEED
    for extra in range(min(LONGEST, len(characters))):
        last, columns = characters[extra:], out[total:]
        for at in range(len(last)):  # each n-gram extends the one before, in a loop that vectorises
            value = np.uint32((state[at] ^ last[at]) * _CHARACTER_MULTIPLIER)
            state[at] = value ^ value >> 15
            columns[at] = value >> (32 - BITS)
        total += len(last)
    shift = np.uint64(64 - BITS)
    for token in tokens:
        out[total] = np.uint64(WORDS_FROM) | token >> shift
        total += 1
    for at in range(1, len(tokens)):
        pair = (tokens[at - 1] * _WORD_MULTIPLIER ^ tokens[at]) * _WORD_MULTIPLIER
        out[total] = np.uint64(WORDS_FROM) | pair >> shift
        total += 1
    return total


@kernel
def _most_features(bounds: NDArray[np.int64]) -> int:
    return int(((bounds[-1] - bounds[0]) * 4 // 3 + 2 * (len(bounds) - 1)) * PER_CHARACTER)


@kernel
def _transform(
    data: NDArray[np.uint8], bounds: NDArray[np.int64], table: NDArray[np.uint32]
) -> tuple[NDArray[np.int64], NDArray[np.uint32], NDArray[np.int32]]:
    rows, size = len(bounds) - 1, longest(bounds)
    characters, places = np.empty(size, np.uint32), np.empty(size, np.uint32)
    tokens, found = np.empty(size, np.uint64), np.empty(size * PER_CHARACTER, np.uint32)
    offsets, words = np.zeros(rows + 1, np.int64), np.empty(rows, np.int32)
    columns = np.empty(_most_features(bounds), np.uint32)
    seen = np.zeros(WIDTH >> 5, np.uint32)
    total = np.uint64(0)
    for row in range(rows):
        text = characters[: decode(data[bounds[row] : bounds[row + 1]], table, characters, places)]
        count, words[row] = split(text, False, tokens, places, places)
        for column in found[: _hash_ngrams(text, tokens[:count], places, found)]:
            # Every column is written, and kept only if new: a branch here would be mispredicted.
            cell, bit = np.uint64(column >> 5), np.uint32(1 << (column & 31))
            columns[total] = column
            total += np.uint64(seen[cell] & bit == 0)
            seen[cell] |= bit
        offsets[row + 1] = total
        for column in columns[offsets[row] : offsets[row + 1]]:
            seen[np.uint64(column >> 5)] = 0
    return offsets, columns[: offsets[rows]], words


@kernel
def _occurrences(
    data: NDArray[np.uint8], bounds: NDArray[np.int64], table: NDArray[np.uint32]
) -> Occurrences:
    rows, size = len(bounds) - 1, longest(bounds)
    characters, places = np.empty(size, np.uint32), np.empty(size, np.uint32)
    firsts, lasts = np.empty(size, np.uint32), np.empty(size, np.uint32)
    tokens, state = np.empty(size, np.uint64), np.empty(size, np.uint32)
    offsets, total = np.zeros(rows + 1, np.int64), 0
    columns = np.empty(_most_features(bounds), np.uint32)
    starts, ends = np.empty_like(columns), np.empty_like(columns)
    for row in range(rows):
        own = data[bounds[row] : bounds[row + 1]]
        text = characters[: decode(own, table, characters, places)]
        count, _ = split(text, False, tokens, firsts, lasts)
        _hash_ngrams(text, tokens[:count], state, columns[total:])
        length = 0
        for byte in own:
            length += byte & 0xC0 != 0x80
        for extra in range(min(LONGEST, len(text))):
            first, last, reached = starts[total:], ends[total:], places[extra : len(text)]
            for at in range(len(reached)):
                first[at], last[at] = places[at], min(reached[at] + 1, length)
            if not extra:  # the space put before the text covers none of it
                last[0] = 0
            total += len(reached)
        for extra in range(2):
            for at in range(count - extra):
                starts[total], ends[total] = places[firsts[at]], places[lasts[at + extra] - 1] + 1
                total += 1
        offsets[row + 1] = total
    return Occurrences(offsets, columns[:total], starts[:total], ends[:total])


def _spell(column: int, string: str) -> str:
    """Words stand as they are. Characters stand in brackets, with `_` for a space."""
    if column >= WORDS_FROM:
        return " ".join(string.lower().split())
    return "[" + re.sub(r"\s+", "_", string) + "]"


class Ngrams:
    """Characters and words, each hashed to 524,288 columns, as presence flags."""

    width = WIDTH

    def __init__(self, spec: FeatureSpec = _FIRST) -> None:
        self.spec = spec
        self._table = word_table() if spec.words_only else character_table(spec.version)

    def transform(self, texts: Texts) -> Counts:
        offsets, columns, words = _transform(frozen_bytes(texts), texts.offsets, self._table)
        return Counts(WIDTH, offsets, columns, None, words)

    def occurrences(self, texts: Texts) -> Occurrences:
        return _occurrences(frozen_bytes(texts), texts.offsets, self._table)

    def names(self, columns: Iterable[int], texts: Iterable[Texts]) -> dict[int, str]:
        return commonest_strings(self, columns, texts, _spell)

    def save(self, folder: Path) -> None:
        """The spec says it all."""
