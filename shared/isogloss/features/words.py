"""The paper's lexical feature sets: function words, and hashed word n-grams (Dunn 2019, 2.3)."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.errors import InputError
from isogloss.features.base import Occurrences
from isogloss.features.characters import character_table
from isogloss.features.counts import Counts
from isogloss.features.naming import commonest_strings
from isogloss.features.texts import Texts
from isogloss.features.tokens import Tokens, tokenize, word_counts, word_hashes
from isogloss.schemas.text.features import FeatureSetName, FeatureSpec

HASHED_COLUMNS = 30_000
ORDERS: dict[FeatureSetName, int] = {"unigrams": 1, "bigrams": 2, "trigrams": 3}

_MULTIPLIER = np.uint64(0xD6E8FEB86659FD93)
_HALF = np.uint64(32)
_WORD_LIST = "function-words.json"


@kernel
def _tally(
    found: NDArray[np.int64], bounds: NDArray[np.int64], width: int
) -> tuple[NDArray[np.int64], NDArray[np.uint32], NDArray[np.uint32]]:
    offsets = np.zeros(len(bounds), np.int64)
    columns, counts = np.empty(len(found), np.uint32), np.empty(len(found), np.uint32)
    tally = np.zeros(width, np.uint32)
    total = 0
    for row in range(len(bounds) - 1):
        for column in found[bounds[row] : bounds[row + 1]]:
            if column >= 0:
                columns[total] = column
                total += tally[column] == 0
                tally[column] += 1
        for entry in range(offsets[row], total):
            counts[entry], tally[columns[entry]] = tally[columns[entry]], 0
        offsets[row + 1] = total
    return offsets, columns[:total], counts[:total]


class _WordFeatures(ABC):
    """A set in which each token starts at most one feature, of `order` tokens."""

    spec: FeatureSpec
    width: int
    order = 1

    @abstractmethod
    def _columns(self, tokens: Tokens) -> NDArray[np.int64]:
        """The column that starts at each token, or -1."""

    def transform(self, texts: Texts) -> Counts:
        tokens = tokenize(texts, table=character_table(self.spec.version))
        offsets, columns, counts = _tally(self._columns(tokens), tokens.offsets, self.width)
        return Counts(self.width, offsets, columns, counts, word_counts(tokens))

    def occurrences(self, texts: Texts) -> Occurrences:
        tokens = tokenize(texts, table=character_table(self.spec.version))
        columns = self._columns(tokens)
        at = np.flatnonzero(columns >= 0)
        places = tokens.starts[at], tokens.ends[at + self.order - 1]
        return Occurrences(at.searchsorted(tokens.offsets), columns[at].astype(np.uint32), *places)


class WordNgrams(_WordFeatures):
    """Runs of one, two or three words, hashed to 30,000 columns."""

    width = HASHED_COLUMNS

    def __init__(self, spec: FeatureSpec) -> None:
        self.spec = spec
        self.order = ORDERS[spec.name]

    def _columns(self, tokens: Tokens) -> NDArray[np.int64]:
        hashes = tokens.hashes.copy()
        for step in range(1, self.order):
            hashes *= _MULTIPLIER
            hashes[:-step] ^= tokens.hashes[step:]
        mixed = (hashes ^ hashes >> _HALF) * _MULTIPLIER >> _HALF
        columns = (mixed * np.uint64(self.width) >> _HALF).astype(np.int64)
        for step in range(1, self.order):  # an n-gram does not run on into the next text
            columns[tokens.offsets[tokens.offsets >= step] - step] = -1
        return columns

    def names(self, columns: Iterable[int], texts: Iterable[Texts]) -> dict[int, str]:
        return commonest_strings(self, columns, texts, lambda _, s: " ".join(s.lower().split()))

    def save(self, folder: Path) -> None:
        """The spec says it all."""


class FunctionWords(_WordFeatures):
    """One column for each word of a list. Entries of several tokens are left out."""

    def __init__(self, spec: FeatureSpec, words: Iterable[str]) -> None:
        by_hash = word_hashes(sorted(words), character_table(spec.version))
        self.words = list(by_hash.values())
        self.width = len(self.words)
        digest = hashlib.sha256("\n".join(self.words).encode()).hexdigest()[:16]
        self.spec = spec.model_copy(update={"digest": digest})
        hashes = np.fromiter(by_hash, np.uint64)
        self._order = hashes.argsort()
        self._sorted = hashes[self._order]

    @classmethod
    def of(cls, spec: FeatureSpec) -> Self:
        """The stopwords-iso list of a language."""
        import stopwordsiso

        language = spec.language
        if language is None or not stopwordsiso.has_lang(language):
            cause = f"There is none for {language!r}" if language else "No language was given"
            raise InputError(
                "no_word_list",
                f"function-words needs a language's word list. {cause}: state a two-letter "
                "language code, or use ngrams, unigrams, bigrams or trigrams.",
            )
        return cls(spec, stopwordsiso.stopwords(language))

    def _columns(self, tokens: Tokens) -> NDArray[np.int64]:
        at = np.minimum(self._sorted.searchsorted(tokens.hashes), self.width - 1)
        return np.where(self._sorted[at] == tokens.hashes, self._order[at], -1)

    def names(self, columns: Iterable[int], texts: Iterable[Texts]) -> dict[int, str]:
        return {int(column): self.words[column] for column in columns}

    def save(self, folder: Path) -> None:
        """Keep the list, so that a new release of stopwords-iso cannot shift a model's columns."""
        (folder / _WORD_LIST).write_text(json.dumps(self.words), encoding="utf-8")

    @classmethod
    def load(cls, spec: FeatureSpec, folder: Path) -> Self:
        return cls(spec, json.loads((folder / _WORD_LIST).read_bytes()))
