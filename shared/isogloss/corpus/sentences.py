"""Where sentences and words start, in bytes.

A sentence ends at a line break, or at a final mark before a space and anything but a lower-case
letter. The point after an initial or a short title (*M.*, *Dr.*), or before a number, ends none.
Sentences of under five words join a neighbour in their document.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import inline, kernel
from isogloss.corpus.documents import Corpus
from isogloss.corpus.spans import Positions, gather, running, runs
from isogloss.features.characters import DIGIT, IDEOGRAPH, LETTER, SYMBOL
from isogloss.features.texts import Packed, Texts, frozen_bytes
from isogloss.features.tokens import Tokens, tokenize

SHORTEST = 5

_OTHER, _LOWER, _UPPER, _POINT, _FINAL, _UNSPACED_FINAL, _CLOSING = range(7)
_MULTIPLIER = np.uint64(0x9FB21C651E98DF25)
_HALF = np.uint64(32)


class Scan(NamedTuple):
    """What one pass finds in a batch of texts."""

    fingerprints: NDArray[np.uint64]
    """For each text, a hash that ignores case and spacing. It is 0 for a blank text."""
    sentences: NDArray[np.int32]
    """For each text, how many sentences it has: at least one."""
    bytes: NDArray[np.int32]
    """For each sentence, its length."""
    words: NDArray[np.int32]


@cache
def _roles() -> NDArray[np.uint8]:
    """What each code point of the basic plane says about the end of a sentence."""
    letters = np.arange(0x2000, dtype=np.uint32).view("U1")
    roles = np.zeros(0x10000, np.uint8)
    roles[:0x2000] = _LOWER * np.strings.islower(letters) + _UPPER * np.strings.isupper(letters)
    marks = {_POINT: ".", _FINAL: "!?…؟۔।።։", _UNSPACED_FINAL: "。！？", _CLOSING: "\"')]»”’」』）"}
    for role, characters in marks.items():
        roles[list(map(ord, characters))] = role
    return roles


@inline
def _width(lead: int) -> int:
    return 1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0)


@inline
def _role(data: NDArray[np.uint8], at: int, roles: NDArray[np.uint8]) -> int:
    code, width = np.int64(data[at]), _width(data[at])
    if width > 1:
        code &= 0x7F >> width
        for i in range(at + 1, at + width):
            code = code << 6 | data[i] & 0x3F
    return int(roles[code]) if code < len(roles) else _OTHER


@kernel
def _scan(
    data: NDArray[np.uint8], offsets: Positions, tokens: Tokens, roles: NDArray[np.uint8], out: Scan
) -> int:
    count = 0
    for row in range(len(offsets) - 1):
        at = start = offsets[row]
        first, place, words, fingerprint = count, 0, 0, np.uint64(0)
        ending, abbreviation = _OTHER, False
        for token in range(tokens.offsets[row], tokens.offsets[row + 1]):
            fingerprint = (fingerprint ^ fingerprint >> _HALF ^ tokens.hashes[token]) * _MULTIPLIER
            spaced, broken = place < tokens.starts[token], False
            while place < tokens.starts[token]:
                broken |= data[at] == 10
                at, place = at + _width(data[at]), place + 1
            kind, role = tokens.kinds[token], _role(data, at, roles)
            if ending == _UNSPACED_FINAL:
                broken |= role < _POINT
            elif ending != _OTHER and spaced and role <= _UPPER and role != _LOWER:
                broken |= ending == _FINAL or kind != DIGIT
            if broken and words >= SHORTEST:
                out.bytes[count], out.words[count] = at - start, words
                count, start, words = count + 1, at, 0
            if role == _POINT and abbreviation and not spaced:
                ending = _OTHER
            elif role != _CLOSING:
                ending = role if kind == SYMBOL and role >= _POINT else _OTHER
            length = int(np.int64(tokens.ends[token])) - place
            abbreviation = kind == LETTER and (length == 1 or (length <= 3 and role == _UPPER))
            words += kind in (LETTER, IDEOGRAPH)
            for _ in range(length):
                at += _width(data[at])
            place += length
        if words < SHORTEST and count > first:
            count -= 1
            start, words = start - out.bytes[count], words + out.words[count]
        out.bytes[count], out.words[count] = offsets[row + 1] - start, words
        count += 1
        out.fingerprints[row], out.sentences[row] = fingerprint, count - first
    return count


def scan(texts: Texts) -> Scan:
    """Fingerprint texts, and measure their sentences."""
    tokens = tokenize(texts, symbols=True)
    rows = len(texts.offsets) - 1
    most = rows + len(tokens.kinds) // SHORTEST
    out = Scan(
        np.empty(rows, np.uint64),
        np.empty(rows, np.int32),
        np.empty(most, np.int32),
        np.empty(most, np.int32),
    )
    count = _scan(frozen_bytes(texts), texts.offsets, tokens, _roles(), out)
    return out._replace(bytes=out.bytes[:count].copy(), words=out.words[:count].copy())


def word_starts(corpus: Corpus, words: Positions) -> Positions:
    """Where to cut the text before each of these words, which are numbered through the corpus.

    An opening bracket or quotation mark goes with the word after it.
    """
    index = corpus.index
    holders = index.words_before.searchsorted(words, "right") - 1
    found, into = index.bytes_before[holders], words - index.words_before[holders]
    inner = np.flatnonzero(into)
    inner = inner[np.argsort(holders[inner], kind="stable")]
    sentences, which = np.unique(holders[inner], return_inverse=True)
    starts, ends = index.bytes_before[sentences], index.bytes_before[sentences + 1]
    for run in runs(running(ends - starts), 1 << 18):
        cuts = slice(*which.searchsorted([run.start, run.stop]))
        texts = Packed(*gather(corpus.data, starts[run], ends[run]))
        found[inner[cuts]] += _cuts(texts, which[cuts] - run.start, into[inner[cuts]])
    return found


def _cuts(texts: Texts, rows: Positions, words: Positions) -> Positions:
    """How many bytes of text `rows[i]` come before its word `words[i]`, which is not its first."""
    tokens = tokenize(texts)
    places = np.flatnonzero(tokens.kinds != DIGIT)
    chosen = places[places.searchsorted(tokens.offsets[rows]) + words]
    characters = np.flatnonzero(texts.data.view(np.int8) >= -64)  # the first byte of each
    base = characters.searchsorted(texts.offsets[rows])
    start = characters[base + tokens.starts[chosen]]
    previous_end = characters[base + tokens.ends[chosen - 1]]
    cut = start.copy()
    moving = np.flatnonzero(texts.data[cut - 1] > 32)
    for _ in range(8):
        cut[moving] -= 1
        moving = moving[(texts.data[cut[moving] - 1] > 32) & (cut[moving] > previous_end[moving])]
    after_blank = (cut > previous_end) & (texts.data[cut - 1] <= 32)
    found: Positions = np.where(after_blank, cut, start) - texts.offsets[rows]
    return found
