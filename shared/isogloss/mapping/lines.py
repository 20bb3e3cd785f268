"""Texts as lines, with hashes that ignore case and spacing."""

import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.corpus.spans import Positions, gather, running
from isogloss.features.characters import IDEOGRAPH, LETTER
from isogloss.features.texts import Packed, pieces
from isogloss.features.tokens import Tokens, tokenize

Table = NDArray[Any]
"""An array with named fields."""

LINE = np.dtype([("hash", "u8"), ("bytes", "u4"), ("tokens", "u4"), ("words", "u4")])

_BASE = np.uint64(0x9E3779B97F4A7C15)
_BREAKS = bytes.maketrans(b"\r\v\f\x1c\x1d\x1e\x1f", b"\n\n\n    ")
_CONTROLS = bytes([*range(9), *range(14, 28), 127])


def tidy(text: str) -> bytes:
    """A text in NFC and UTF-8, without control characters, and ending in a line feed."""
    plain = text.encode(errors="replace").translate(_BREAKS, _CONTROLS)
    if not plain.isascii() and not unicodedata.is_normalized("NFC", text := plain.decode()):
        plain = unicodedata.normalize("NFC", text).encode()
    return plain + b"\n"


@kernel
def _measure(tokens: Tokens, hashes: NDArray[np.uint64], words: NDArray[np.uint32]) -> None:
    for line in range(len(hashes)):
        value, power, count = np.uint64(0), np.uint64(1), 0
        for token in range(tokens.offsets[line], tokens.offsets[line + 1]):
            value += (tokens.hashes[token] ^ tokens.hashes[token] >> np.uint64(32)) * power
            power *= _BASE
            count += tokens.kinds[token] in (LETTER, IDEOGRAPH)
        hashes[line], words[line] = value, count


def split_lines(texts: list[bytes]) -> tuple[NDArray[np.uint8], Table, Positions]:
    """Tidy texts without their blank lines, a `LINE` for each line, and how many each text has."""
    data = np.frombuffer(b"".join(texts), np.uint8)
    offsets = np.append(0, np.flatnonzero(data == ord("\n")) + 1)
    lines, at = np.empty(len(offsets) - 1, LINE), 0
    lines["bytes"] = np.diff(offsets)
    for piece in pieces(Packed(data, offsets), 1 << 17):
        tokens, own = tokenize(piece, symbols=True), lines[at : at + len(piece.offsets) - 1]
        hashes, words = np.empty(len(own), np.uint64), np.empty(len(own), np.uint32)
        _measure(tokens, hashes, words)
        own["hash"], own["words"], own["tokens"] = hashes, words, np.diff(tokens.offsets)
        at += len(own)
    counts = np.diff(offsets.searchsorted(running(np.array(list(map(len, texts))))))
    return select(data, lines, counts, lines["tokens"] > 0)


def select(
    data: NDArray[np.uint8], lines: Table, counts: Positions, kept: NDArray[np.bool_]
) -> tuple[NDArray[np.uint8], Table, Positions]:
    """The same three, for the `kept` lines alone."""
    offsets = running(lines["bytes"])
    return gather(data, offsets[:-1][kept], offsets[1:][kept])[0], lines[kept], totals(kept, counts)


def totals(values: NDArray[Any], counts: Positions) -> Positions:
    """The sum of each text's values, given one for each line."""
    return np.diff(running(values)[running(counts)])


def fingerprints(lines: Table, counts: Positions) -> NDArray[np.uint64]:
    """A hash of each text. It is a polynomial in the tokens, so line breaks do not change it."""
    before, edges = running(lines["tokens"]), running(counts)
    places = (before[:-1] - np.repeat(before[edges[:-1]], counts)).astype(np.uint64)
    sums = np.zeros(len(lines) + 1, np.uint64)
    np.cumsum(lines["hash"] * _BASE**places, out=sums[1:])
    return np.diff(sums[edges])


def texts_of(data: NDArray[np.uint8], sizes: Positions, which: Positions) -> list[str]:
    """Some of the texts that lie end to end in `data`."""
    edges, view = running(sizes), data.data
    spans = zip(edges[which].tolist(), edges[which + 1].tolist(), strict=True)
    return [str(view[start:end], "utf-8") for start, end in spans]
