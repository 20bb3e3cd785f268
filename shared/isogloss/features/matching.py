"""Finds listed words and phrases in texts, whatever their case and punctuation."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Integers
from isogloss.compiled import inline, kernel
from isogloss.features.base import Occurrences
from isogloss.features.characters import CAPITAL, CODE_MASK, KIND_SHIFT, MARK, Table, word_table
from isogloss.features.texts import Texts, frozen_bytes, pack, unpack
from isogloss.features.tokens import decode, longest, plain, split, tokenize

_WILD = "\u01c2"
"""A letter of none of the languages, which carries `*` through the tokeniser."""
_ANY, _SPACE = ord(_WILD), ord(" ")
_BITS = 18
_MULTIPLIER = np.uint64(0xD6E8FEB86659FD93)
_STARTS, _ENDS = np.uint64(1 << 60), np.uint64(1 << 61)
_EVERYWHERE = 1 << _BITS


@inline
def _bucket(first: np.uint64, second: np.uint64) -> np.uint64:
    return (first * _MULTIPLIER ^ second) * _MULTIPLIER >> np.uint64(64 - _BITS)


@inline
def _letters_bucket(side: np.uint64, text: NDArray[np.uint32], at: Any) -> np.uint64:
    return _bucket(side | np.uint64(text[at] & CODE_MASK), np.uint64(text[at + 1] & CODE_MASK))


@inline
def _match(
    pattern: NDArray[np.uint32], first: int, last: int, text: NDArray[np.uint32], at: Any
) -> int:
    """Where `pattern[first:last]` ends if it fits whole words from `at`, or else 0."""
    step, retry_step, retry_at = first, -1, 0
    while True:
        if step == last:
            if at == len(text) or text[at] >> KIND_SHIFT > MARK:
                return int(at)
        elif at < len(text):
            wanted = pattern[step]
            if wanted == _ANY and text[at] >> KIND_SHIFT <= MARK:
                retry_step, retry_at = step + 1, at + 1
                step, at = step + 1, at + 1
                continue
            same = text[at] & (CODE_MASK | wanted & CAPITAL) == wanted & CODE_MASK
            if same or (wanted == _SPACE and text[at] >> KIND_SHIFT > MARK):
                step, at = step + 1, at + 1
                continue
        if retry_step < 0 or text[retry_at] >> KIND_SHIFT > MARK:
            return 0
        retry_at += 1
        step, at = retry_step, retry_at


@kernel
def _find_phrases(
    data: NDArray[np.uint8], bounds: Integers, table: Table, own: "Phrases", out: Occurrences
) -> None:
    size, total = longest(bounds), 0
    characters, places = np.empty(size, np.uint32), np.empty(size, np.uint32)
    firsts, lasts = np.empty(size, np.uint32), np.empty(size, np.uint32)
    tokens, buckets = np.zeros(size, np.uint64), np.full(5, _EVERYWHERE, np.uint64)
    letters, offsets, heads, entries = own
    for row in range(len(bounds) - 1):
        text = characters[: decode(data[bounds[row] : bounds[row + 1]], table, characters, places)]
        reach = 0
        for word in range(split(text, False, tokens, firsts, lasts)[0]):
            start, best, chosen = np.int64(firsts[word]), reach, -1
            buckets[0] = _bucket(tokens[word], np.uint64(0))
            buckets[1] = _bucket(tokens[word], tokens[word + 1])
            buckets[2] = _letters_bucket(_STARTS, text, start)
            buckets[3] = _letters_bucket(_ENDS, text, np.int64(lasts[word]) - 2)
            for bucket in buckets:  # of equally long matches, the first is the most literal
                for form in range(heads[bucket], heads[bucket + np.uint64(1)]):
                    end = _match(letters, offsets[form], offsets[form + 1], text, start)
                    if end > best:
                        best, chosen = end, form
            if chosen >= 0:
                out.columns[total], reach = entries[chosen], best
                out.starts[total], out.ends[total] = places[start], places[best - 1] + 1
                total += 1
        out.offsets[row + 1] = total


def _found(search: Callable[..., None], texts: Texts, table: Table, own: object) -> Occurrences:
    """There is room for a match at every word, since memory that is never written costs nothing."""
    size = int(texts.offsets[-1] - texts.offsets[0]) // 2 + len(texts.offsets)
    offsets, columns = np.zeros(len(texts.offsets), np.int64), np.empty((3, size), np.uint32)
    search(frozen_bytes(texts), texts.offsets, table, own, Occurrences(offsets, *columns))
    return Occurrences(offsets, *columns[:, : offsets[-1]])


def spelled(forms: Sequence[str], *, accents: bool = True) -> list[str]:
    """Forms as the matcher reads them: in lower case, with spaces for punctuation.

    Only a form with a wildcard needs its hyphen to be one.
    """
    table = word_table(case=True, accents=accents)
    read = plain(
        pack([f.replace("*", _WILD) if "*" in f else f.replace("-", " ") for f in forms]), table
    )
    return [form.strip().replace(_WILD, "*") for form in unpack(read)]


class Phrases(NamedTuple):
    """Patterns of one word or more, each filed under a word or two letters that it must have.

    The longest match from each word is found, unless it lies within an earlier one.
    """

    letters: NDArray[np.uint32]
    offsets: Integers
    heads: NDArray[np.int32]
    """The first pattern of each bucket."""
    entries: NDArray[np.uint32]

    @classmethod
    def of(cls, forms: dict[str, int]) -> Self:
        """`forms` are `spelled`, each with its entry. A capital matches only the small letter."""
        names = sorted(forms, key=lambda form: ("*" in form, -len(form)))
        marked = [form.replace("*", _WILD) for form in names]
        tokens = tokenize(pack(marked), table=word_table(case=True))
        with np.errstate(over="ignore"):
            buckets = np.array(
                [
                    _filed_under(form.lower().replace("-", " ").split(), tokens.hashes[first:])
                    for form, first in zip(names, tokens.offsets, strict=False)
                ],
                np.int64,
            )
        order = buckets.argsort(kind="stable").tolist()
        letters = [ord(c.lower()) | CAPITAL * c.isupper() for at in order for c in marked[at]]
        return cls(
            np.array(letters, np.uint32),
            np.cumsum([0, *(len(names[at]) for at in order)]),
            buckets[order].searchsorted(np.arange(_EVERYWHERE + 2)).astype(np.int32),
            np.array([forms[names[at]] for at in order], np.uint32),
        )

    def find(self, texts: Texts) -> Occurrences:
        return _found(_find_phrases, texts, word_table(case=True), self)


def _filed_under(words: list[str], hashes: NDArray[np.uint64]) -> int:
    first = words[0]
    if "*" not in first:
        paired = len(words) > 1 and "*" not in words[1]
        return int(_bucket(hashes[0], hashes[1] if paired else np.uint64(0)))
    for side, pair in ((_ENDS, first[-2:]), (_STARTS, first[:2])):
        if "*" not in pair:
            return int(_bucket(side | np.uint64(ord(pair[0])), np.uint64(ord(pair[1]))))
    return _EVERYWHERE


@kernel
def _find_words(
    data: NDArray[np.uint8], bounds: Integers, table: Table, own: "Vocabulary", out: Occurrences
) -> None:
    size, total = longest(bounds), 0
    characters, places = np.empty(size, np.uint32), np.empty(size, np.uint32)
    firsts, lasts = np.empty(size, np.uint32), np.empty(size, np.uint32)
    tokens = np.empty(size, np.uint64)
    keys, heads = own
    for row in range(len(bounds) - 1):
        text = characters[: decode(data[bounds[row] : bounds[row + 1]], table, characters, places)]
        for word in range(split(text, False, tokens, firsts, lasts)[0]):
            key = np.uint32(tokens[word] >> np.uint64(32))
            bucket = key >> (32 - _BITS)
            for entry in range(heads[bucket], heads[bucket + 1]):
                if keys[entry] == key and total < len(out.columns):
                    out.columns[total] = entry
                    out.starts[total] = places[firsts[word]]
                    out.ends[total] = places[lasts[word] - 1] + 1
                    total += 1
        out.offsets[row + 1] = total


class Vocabulary(NamedTuple):
    """Single words without their accents, held as fingerprints and not as text."""

    keys: NDArray[np.uint32]
    heads: NDArray[np.int32]
    """The first key of each bucket."""

    @classmethod
    def of(cls, keys: NDArray[np.uint32]) -> Self:
        """`keys` are distinct and rising."""
        heads = (keys >> np.uint32(32 - _BITS)).searchsorted(np.arange(_EVERYWHERE + 1))
        return cls(keys, heads.astype(np.int32))

    @staticmethod
    def keys_of(texts: Texts) -> tuple[Integers, NDArray[np.uint32]]:
        """Where the words of each text start, and the fingerprint of every word."""
        tokens = tokenize(texts, table=word_table(case=True, accents=False))
        return tokens.offsets, (tokens.hashes >> np.uint64(32)).astype(np.uint32)

    def find(self, texts: Texts) -> Occurrences:
        return _found(_find_words, texts, word_table(case=True, accents=False), self)
