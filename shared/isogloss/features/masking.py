"""Takes names and numbers out of texts, to see how much of a score is due to topic."""

import numpy as np

from isogloss.features.characters import CAPITAL, DIGIT, character_table
from isogloss.features.texts import Packed, Texts
from isogloss.features.tokens import tokenize


def masked(texts: Texts) -> Packed:
    """The texts with spaces over every word that starts with a capital or a digit."""
    tokens, offsets = tokenize(texts), texts.offsets - texts.offsets[0]
    data = texts.data[texts.offsets[0] : texts.offsets[-1]]
    codes = np.frombuffer(str(data.data, "utf-8").encode("utf-32-le"), np.uint32)
    places = np.append(np.flatnonzero(data & 0xC0 != 0x80), len(data))
    before = np.repeat(places.searchsorted(offsets[:-1]), np.diff(tokens.offsets))
    starts, ends = before + tokens.starts, before + tokens.ends
    chosen = (character_table().take(codes[starts], mode="clip") & CAPITAL > 0) | (
        tokens.kinds == DIGIT
    )
    edges = np.zeros(len(data) + 1, np.int8)
    edges[places[starts[chosen]]] += 1
    edges[places[ends[chosen]]] -= 1
    return Packed(np.where(edges.cumsum(dtype=np.int8)[:-1], np.uint8(ord(" ")), data), offsets)
