"""Takes names and numbers out of texts, to see how much of a score is due to topic."""

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Flags, Integers
from isogloss.compiled import kernel
from isogloss.features.base import Occurrences
from isogloss.features.characters import CAPITAL, DIGIT, character_table
from isogloss.features.texts import Packed, Texts, frozen_bytes
from isogloss.features.tokens import Tokens, tokenize

_SPACE = ord(" ")


@kernel
def _blank(
    data: NDArray[np.uint8],
    bounds: Integers,
    rows: Integers,
    offsets: Integers,
    starts: NDArray[np.uint32],
    ends: NDArray[np.uint32],
    chosen: Flags,
) -> tuple[NDArray[np.uint8], Integers]:
    out, reach = np.empty(bounds[-1] - bounds[0], np.uint8), np.zeros(len(rows) + 1, np.int64)
    for at, row in enumerate(rows):
        text, own = data[bounds[row] : bounds[row + 1]], out[reach[at] :]
        byte = place = 0
        own[: len(text)], reach[at + 1] = text, reach[at] + len(text)
        for word in range(offsets[row], offsets[row + 1]):
            while chosen[word] and place < ends[word]:
                first, byte, place = byte, byte + 1, place + 1
                while byte < len(text) and text[byte] & 0xC0 == 0x80:
                    byte += 1
                if place > starts[word]:
                    own[first:byte] = _SPACE
    return out[: reach[-1]], reach


def blanked(texts: Texts, rows: Integers, words: Tokens | Occurrences, chosen: Flags) -> Packed:
    """Some of the texts, with spaces over the chosen ones of their words."""
    spans = words.offsets, words.starts, words.ends
    return Packed(*_blank(frozen_bytes(texts), texts.offsets, rows, *spans, chosen))


def _capitalised(texts: Texts, tokens: Tokens) -> Flags:
    """Which tokens start with a capital."""
    data = texts.data[texts.offsets[0] : texts.offsets[-1]]
    codes = np.frombuffer(str(data.data, "utf-8").encode("utf-32-le"), np.uint32)
    before = np.flatnonzero(data & 0xC0 != 0x80).searchsorted(texts.offsets[:-1] - texts.offsets[0])
    firsts = codes[before.repeat(np.diff(tokens.offsets)) + tokens.starts]
    return np.asarray(character_table().take(firsts, mode="clip") & CAPITAL > 0)


def masked(texts: Texts) -> Packed:
    """The texts with spaces over every word that starts with a capital or a digit."""
    tokens, rows = tokenize(texts), np.arange(len(texts.offsets) - 1)
    return blanked(texts, rows, tokens, _capitalised(texts, tokens) | (tokens.kinds == DIGIT))
