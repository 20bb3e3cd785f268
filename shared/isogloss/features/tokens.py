"""The one tokeniser.

A word is a run of letters and digits with their marks, such as Arabic vowel signs. Each Chinese or
Japanese character is a word. Case is folded, double quotation marks are all alike, and invisible
formatting characters are passed over. The table of characters can fold more than that.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.features.characters import (
    CODE_MASK,
    IDEOGRAPH,
    IGNORED,
    KIND_SHIFT,
    LETTER,
    MARK,
    SIGN,
    SPACE,
    SYMBOL,
    TABLE_SIZE,
    Table,
    character_table,
)
from isogloss.features.texts import Packed, Texts, frozen_bytes, pack

_SEED = np.uint64(0xCBF29CE484222325)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_A, _D, _E, _L, _FULL_STOP = map(ord, "adel.")
_HALF = np.uint64(32)
_ONE = np.uint64(1)


class Tokens(NamedTuple):
    """The tokens of a batch. Those of text i are at `offsets[i]:offsets[i + 1]`."""

    offsets: NDArray[np.int64]
    hashes: NDArray[np.uint64]
    """A fingerprint of each token in lower case. It is part of the stored format."""
    starts: NDArray[np.uint32]
    """Where each token starts, in code points into its own text."""
    ends: NDArray[np.uint32]
    kinds: NDArray[np.uint8]
    """The kind of each token's first character: LETTER, DIGIT, IDEOGRAPH or SYMBOL."""


@kernel
def _rejoin(characters: NDArray[np.uint32], places: NDArray[np.uint32], blank: np.uint32) -> int:
    """Read `de l` and `a l` as `del` and `al`, and return how many characters are left.

    Some Spanish corpora split these contractions, and a model would take that for a dialect.
    """
    before, letters, after, lone = characters[:-2], characters[1:-1], characters[2:], 0
    for at in range(len(letters)):  # a loop that vectorises, and nearly always finds nothing
        lone += (before[at] == blank) & (letters[at] == _L) & (after[at] == blank)
    if not lone:
        return len(characters)
    count = 0
    for at in range(len(characters)):
        if count > 1 and at + 2 < len(characters) and characters[at] == blank:
            last, other = characters[count - 1] & CODE_MASK, characters[count - 2] & CODE_MASK
            first = count - (1 if last == _A else 2 if last == _E and other == _D else 0)
            apart = characters[at + 1] == _L and characters[at + 2] == blank
            if apart and first < count and characters[first - 1] >> KIND_SHIFT > MARK:
                continue
        characters[count], places[count] = characters[at], places[at]
        count += 1
    return count


@kernel
def decode(
    data: NDArray[np.uint8],
    table: NDArray[np.uint32],
    characters: NDArray[np.uint32],
    places: NDArray[np.uint32],
) -> int:
    """Read one text, and return how many characters it has.

    `characters` receives entries of the character table, with one space at each end and for each
    run of blanks. `places` receives where each stands in the text. Both need the cells that
    `longest` gives.
    """
    blank = table[32]
    characters[0], places[0] = blank, 0
    at, count, place, previous = np.uint64(0), _ONE, 0, blank
    size = np.uint64(len(data))
    while at < size:
        code = np.int64(data[at])
        at += _ONE
        if code >= 0x80:
            more = 1 if code < 0xE0 else 2 if code < 0xF0 else 3
            code &= 0x3F >> more
            while more and at < size:
                code = code << 6 | data[at] & 0x3F
                at += _ONE
                more -= 1
        if code < TABLE_SIZE:
            entry = table[np.uint64(code)]
        else:
            entry = np.uint32((IDEOGRAPH if code < 0x40000 else SYMBOL) << KIND_SHIFT | code)
        characters[count], places[count] = entry, place
        if entry >> KIND_SHIFT < IGNORED:
            count += np.uint64((entry != blank) | (previous != blank))
            previous = entry
        elif entry >> KIND_SHIFT == SIGN:
            count -= np.uint64((characters[count - _ONE] == blank) & (count > _ONE))
            characters[count], places[count] = entry & CODE_MASK | SYMBOL << KIND_SHIFT, place
            count, previous = count + _ONE, blank
        elif entry >> KIND_SHIFT > SIGN:
            letter = entry & CODE_MASK
            while table[letter]:
                characters[count], places[count] = table[letter], place
                count, previous, letter = count + _ONE, entry, letter + 1
        place += 1
    characters[count], places[count] = blank, place
    length = int(np.int64(count)) + (1 if characters[count - _ONE] != blank else 0)
    ignores_spacing = table[_FULL_STOP] >> KIND_SHIFT == SIGN
    return _rejoin(characters[:length], places, blank) if ignores_spacing else length


@kernel
def split(
    characters: NDArray[np.uint32],
    symbols: bool,
    hashes: NDArray[np.uint64],
    firsts: NDArray[np.uint32],
    lasts: NDArray[np.uint32],
) -> tuple[int, int]:
    """Find the tokens in what `decode` wrote: `characters[firsts[i]:lasts[i]]` has `hashes[i]`.

    Return the number of tokens, and how many of them are words that start with a letter.
    """
    at, count, words = _ONE, 0, 0
    end = np.uint64(len(characters) - 1)
    while at < end:
        first, kind = at, characters[at] >> KIND_SHIFT
        at += _ONE
        if kind in (SPACE, MARK) or (kind == SYMBOL and not symbols):
            continue
        value = (_SEED ^ np.uint64(characters[first] & CODE_MASK)) * _MULTIPLIER
        if kind < MARK:
            while characters[at] >> KIND_SHIFT <= MARK:
                value ^= value >> _HALF
                value = (value ^ np.uint64(characters[at] & CODE_MASK)) * _MULTIPLIER
                at += _ONE
        hashes[count], firsts[count], lasts[count] = value, first, at
        count += 1
        words += 1 if kind in (LETTER, IDEOGRAPH) else 0
    return count, words


@kernel
def longest(offsets: NDArray[np.int64]) -> int:
    """The cells that `decode` needs for any text of a batch."""
    size = 0
    for row in range(len(offsets) - 1):
        size = max(size, offsets[row + 1] - offsets[row])
    return size + size // 3 + 2


@kernel
def _tokenize(
    data: NDArray[np.uint8],
    offsets: NDArray[np.int64],
    table: NDArray[np.uint32],
    symbols: bool,
    out: Tokens,
) -> None:
    characters = np.empty(longest(offsets), np.uint32)
    places = np.empty_like(characters)
    total = 0
    for row in range(len(offsets) - 1):
        size = decode(data[offsets[row] : offsets[row + 1]], table, characters, places)
        starts, ends = out.starts[total:], out.ends[total:]
        count, _ = split(characters[:size], symbols, out.hashes[total:], starts, ends)
        for token in range(count):
            out.kinds[total + token] = characters[starts[token]] >> KIND_SHIFT
            starts[token], ends[token] = places[starts[token]], places[ends[token] - 1] + 1
        total += count
        out.offsets[row + 1] = total


def tokenize(texts: Texts, *, symbols: bool = False, table: Table | None = None) -> Tokens:
    """Split texts into words and numbers. With `symbols`, each other sign is a token too."""
    size = int(texts.offsets[-1] - texts.offsets[0])
    table = character_table(1) if table is None else table
    out = Tokens(
        np.zeros(len(texts.offsets), np.int64),
        np.empty(size, np.uint64),
        np.empty(size, np.uint32),
        np.empty(size, np.uint32),
        np.empty(size, np.uint8),
    )
    _tokenize(frozen_bytes(texts), texts.offsets, table, symbols, out)
    used = slice(out.offsets[-1])
    return Tokens(out.offsets, out.hashes[used], out.starts[used], out.ends[used], out.kinds[used])


def word_counts(tokens: Tokens) -> NDArray[np.int32]:
    """The length of each text in words. Numbers and signs are not words."""
    is_word = (tokens.kinds == LETTER) | (tokens.kinds == IDEOGRAPH)
    return np.diff(np.flatnonzero(is_word).searchsorted(tokens.offsets)).astype(np.int32)


def word_hashes(words: list[str], table: Table | None = None) -> dict[int, str]:
    """The hash of each string that is exactly one token. The first of equal strings is kept."""
    tokens = tokenize(pack(words), symbols=True, table=table)
    found: dict[int, str] = {}
    for row in np.flatnonzero(np.diff(tokens.offsets) == 1).tolist():
        found.setdefault(int(tokens.hashes[tokens.offsets[row]]), words[row])
    return found


@kernel
def _plain(
    data: NDArray[np.uint8], bounds: NDArray[np.int64], table: Table, most: int
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    size, rows = longest(bounds), len(bounds) - 1
    characters, places = np.empty(size, np.uint32), np.empty(size, np.uint32)
    out = np.empty(3 * (bounds[-1] - bounds[0] + rows), np.uint8)
    offsets, total = np.zeros(len(bounds), np.int64), _ONE - _ONE
    for row in range(rows):
        length = decode(data[bounds[row] : bounds[row + 1]], table, characters, places)
        for entry in characters[: min(length, most)]:
            code = entry & CODE_MASK
            if code < 0x80:
                out[total] = code
                total += _ONE
                continue
            more = 1 if code < 0x800 else 2 if code < 0x10000 else 3
            out[total] = 0xFF80 >> more & 0xFF | code >> 6 * more
            for step in range(1, more + 1):
                out[total + np.uint64(step)] = 0x80 | code >> 6 * (more - step) & 0x3F
            total += np.uint64(more + 1)
        offsets[row + 1] = total
    return out[: offsets[-1]], offsets


def plain(texts: Texts, table: Table, most: int = 1 << 31) -> Packed:
    """Each text as the table reads it, in lower case, up to `most` characters."""
    return Packed(*_plain(frozen_bytes(texts), texts.offsets, table, most))
