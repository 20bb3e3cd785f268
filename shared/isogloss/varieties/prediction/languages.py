"""Asks a language identifier which texts are in another language, and which model suits a text.

A text is declined only if the identifier is sure, since it mistakes dialects for other languages.
"""

from collections.abc import Sequence

import numpy as np

from isogloss.arrays import Flags, Floats, Integers
from isogloss.corpus.languages import LONG, NO_LANGUAGE, log_odds, probe
from isogloss.features.characters import word_table
from isogloss.features.texts import Packed, pack
from isogloss.features.tokens import plain

SURE_LEAD = 2.0
"""The identifier's lead in log-odds, for each root of a byte, at which it is believed."""

_KIN = {"en": ["pcm"], "de": ["lb"], "ms": ["id"], "id": ["ms"]}
"""Languages that the identifier gives to ordinary text of some varieties."""
_GLANCE, _CLEAR_LEAD = 32, 2.0
"""If so many characters of a text give a language this lead among a few, no more are read."""


def _probes(texts: Sequence[str], tokeniser: int = 2) -> Packed:
    """What the identifier reads. From the second tokeniser on, typography makes no difference."""
    if tokeniser == 1:
        return pack([probe(text) for text in texts])
    shortened = pack([text if len(text) <= LONG else probe(text) for text in texts])
    return plain(shortened, word_table(spelling=True))


def _roots(probes: Packed) -> Floats:
    return np.sqrt(np.maximum(np.diff(probes.offsets), 1))


def _own(codes: list[str], language: str) -> list[int]:
    language = language.replace("_", "-").partition("-")[0].lower()
    kin = (language, *_KIN.get(language, ())) if language in codes else ()
    return [at for at, code in enumerate(codes) if code in kin]


def seems_otherwise(texts: Sequence[str], language: str) -> Flags:
    """A quick test: whether the middle of each text is likelier in another language."""
    parts = []
    for text in texts:
        size = _GLANCE if len(text) < 6 * _GLANCE else 3 * _GLANCE
        start = max(len(text) - size, 0) // 2
        parts.append(text[start : start + size])
    codes, odds = log_odds(plain(pack(parts), word_table(spelling=True)))
    return np.asarray(
        odds.max(axis=1) > odds[:, _own(codes, language)].max(axis=1, initial=-np.inf)
    )


def other_languages(
    texts: Sequence[str], language: str, tokeniser: int = 2, sure: Floats | float = SURE_LEAD
) -> dict[int, str]:
    """The places of the texts that are surely not in `language`, with the language of each."""
    probes = _probes(texts, tokeniser)
    codes, odds = log_odds(probes)
    if not (columns := _own(codes, language)):
        return {}
    best = odds.argmax(axis=1)
    own = odds[:, columns].max(axis=1)
    rows = np.flatnonzero(odds[np.arange(len(best)), best] - own > sure * _roots(probes)).tolist()
    return {row: code for row in rows if (code := codes[best[row]]) != NO_LANGUAGE}


def nearest_languages(texts: Sequence[str], languages: tuple[str, ...]) -> Integers:
    """The place in `languages` of the one that fits each text best."""
    starts = plain(pack([t[: 2 * _GLANCE] for t in texts]), word_table(spelling=True), _GLANCE)
    odds = log_odds(starts, languages)[1]
    nearest: Integers = odds.argmax(axis=1)
    odds.sort(axis=1)
    unclear = np.flatnonzero(odds[:, -1] - odds[:, -2] < _CLEAR_LEAD * _roots(starts)).tolist()
    if unclear:
        longer = _probes([texts[row][: 4 * _GLANCE] for row in unclear])
        nearest[unclear] = log_odds(longer, languages)[1].argmax(axis=1)
    return nearest
