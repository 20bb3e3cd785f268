"""How unlike two sounds are, by their places in the IPA chart. It is where learning starts."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from isogloss.phonetics.sounds.alphabet import Segment

_VOWEL_CHART = [  # rows from close to open; front, central and back, with `/` before rounded ones
    "i/y ɨɿʅ/ʉʮʯ ɯ/u",
    "ɪɩı/ʏ ᵻ/ᵿ /ʊɷᴜ",
    "e/ø ɘ/ɵ ɤ/o",
    "ᴇ/ ə/ /",
    "ɛ/œ ɜ/ɞʚ ʌ/ɔ",
    "æ/ ɐ/ /",
    "a/ɶ ᴀ/ ɑ/ɒ",
]
_CONSONANT_CHART = {  # lips, teeth, alveolar ridge, behind it, palate, velum, uvula and throat
    "stop": "p/bɓ ʘ/ tǀǁ/dɗ ʈǃ/ɖᶑ cȶǂ/ɟȡʄ k/ɡɠ q/ɢʛ ʔʡ/",
    "fricative": "ɸfʍ/βv θ/ð sɬ/zɮ ʃʂ/ʒʐ ɕçʆ/ʑʝʓ xɧ/ɣ χ/ʁ hħʜ/ɦʕʢ",
    "nasal": "/mɱ / /n /ɳ /ɲȵ /ŋ /ɴ /",
    "lateral": "/ / /lɫłɺ /ɭ /ʎȴ /ʟ / /",
    "rhotic": "/ʙⱱ / /rɾɹɼ /ɽɻ / / /ʀ /",
    "glide": "/wʋ / / / /jɥ /ɰ / /",
}
_STOP, _FRICATIVE, _GLIDE = 0, 1, 5
_PALATE = 4
_RHOTICS = "ʀʁrɾɹɼɽɻ"

_GAP, _DIACRITICS, _TONES, _UNKNOWN, _UNLIKE = 0.65, 0.05, 0.3, 0.8, 1.5


def _chart(rows: Sequence[str]) -> dict[str, tuple[int, int, int]]:
    return {
        letter: (row, column, side)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells.split())
        for side, letters in enumerate(cell.split("/"))
        for letter in letters
    }


_VOWELS, _CONSONANTS = _chart(_VOWEL_CHART), _chart(list(_CONSONANT_CHART.values()))


MANNERS = (*_CONSONANT_CHART, "glottal", "close", "mid", "open", "schwa", "tone", "other")


def manner_of(segment: Segment) -> str:
    """How a consonant is made, or how open a vowel is."""
    letter = segment.base[:1]
    if letter in _VOWELS:
        return "schwa" if letter == "ə" else ("close", "mid", "open")[(_VOWELS[letter][0] + 1) // 3]
    if letter in _CONSONANTS:
        return "glottal" if letter in "ʔhɦ" else list(_CONSONANT_CHART)[_CONSONANTS[letter][0]]
    return "tone" if segment.kind == "tone" else "other"


def place_of(segment: Segment) -> int:
    """Its column in the chart of vowels or of consonants."""
    place = _VOWELS.get(segment.base[:1]) or _CONSONANTS.get(segment.base[:1])
    return place[1] if place else 0


def chart_distances(segments: Sequence[Segment]) -> NDArray[np.float64]:
    """From 0.05 for a diacritic to 1.5 for a vowel and a consonant. Row 0 is the gap.

    In a diphthong or an affricate, each letter is compared with the nearest of the other segment.
    """
    if len(segments) < 2:
        return np.zeros((1, 1))
    bases: dict[str, int] = {}
    places = [bases.setdefault(segment.base, len(bases)) for segment in segments[1:]]
    letters = {letter: k for k, letter in enumerate(dict.fromkeys("".join(bases)))}
    charted = [letter for letter in letters if letter in _VOWELS or letter in _CONSONANTS]
    apart, rows = _UNKNOWN * (1 - np.eye(len(letters))), [letters[letter] for letter in charted]
    for row, a in zip(rows, charted, strict=True):
        apart[row, rows] = [_letter_distance(a, b) for b in charted]
    spelt = [[letters[letter] for letter in base] for base in bases]
    members, sizes = np.concatenate(spelt), np.array([len(base) for base in spelt])
    starts = np.cumsum(sizes) - sizes
    nearest = np.minimum.reduceat(apart[members], starts)
    one_way = np.add.reduceat(nearest[:, members], starts, axis=1) / sizes
    distances = np.full((len(segments),) * 2, _GAP)
    distances[1:, 1:] = ((one_way + one_way.T) / 2)[np.ix_(places, places)] + _DIACRITICS
    tones = np.array([segment.kind == "tone" for segment in segments])
    distances[np.ix_(tones, tones)] = _TONES
    np.fill_diagonal(distances, 0)
    return distances


@cache
def _letter_distance(a: str, b: str) -> float:
    if a == b:
        return 0
    if a in _VOWELS and b in _VOWELS:
        height, backness, rounding = (
            abs(x - y) for x, y in zip(_VOWELS[a], _VOWELS[b], strict=True)
        )
        return 0.1 + 0.25 * height / 6 + 0.175 * backness / 2 + 0.075 * rounding
    if a in _CONSONANTS and b in _CONSONANTS:
        return 0.2 if a in _RHOTICS and b in _RHOTICS else _consonant_distance(a, b)
    vowel, consonant = (a, b) if a in _VOWELS else (b, a)
    (height, backness, _), (manner, place, _) = _VOWELS[vowel], _CONSONANTS[consonant]
    own_glide = manner == _GLIDE and height < 2 and (place == _PALATE) == (backness == 0)
    return 0.6 if own_glide else _UNLIKE


def _consonant_distance(a: str, b: str) -> float:
    first, second = sorted([_CONSONANTS[a], _CONSONANTS[b]])
    manners = first[0], second[0]
    place = 0.4 * min(abs(first[1] - second[1]), 3) / 3
    distance = 0.1 + 0.1 * (first[2] != second[2])
    if manners[0] == manners[1]:  # sonorants change their place readily
        return distance + (place if manners[0] <= _FRICATIVE else place / 2)
    akin = manners[0] > _FRICATIVE or manners in ((_STOP, _FRICATIVE), (_FRICATIVE, _GLIDE))
    return distance + place + (0.3 if akin else 0.5)
