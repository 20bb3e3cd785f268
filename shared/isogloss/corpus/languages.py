"""Which language a text is in, by py3langid's naive Bayes model with a compiled scorer."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import fast_kernel, kernel
from isogloss.corpus.language_model import SCALE, Model, load
from isogloss.features.texts import Texts, frozen_bytes, pack
from isogloss.frames import as_texts
from isogloss.simd import LANES, prefetch

TOO_SHORT, NO_LANGUAGE = "und", "zxx"

_MERGED = {"arz": "ar", "ary": "ar", "wuu": "zh", "yue": "zh"}
_STRETCHES, _STRETCH = 5, 200
LONG = _STRETCHES * _STRETCH
"""Of a text with more characters, only stretches are judged."""
_ABREAST = 32
_CACHE_LINE = 32 // LANES
"""In rows of `LANES` 16-bit weights."""
_DAMPED = np.log1p(np.arange(256, dtype=np.float32))
_HIDDEN = re.compile(
    "[\0-\b\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)


@cache
def _model(among: tuple[str, ...] | None = None) -> tuple[Model, list[str]]:
    model, codes = load()
    if among is None:
        return model, [*(_MERGED.get(code, code) for code in codes), NO_LANGUAGE]
    columns = [codes.index(code) for code in among]
    few = model._replace(weights=model.weights.take(columns, axis=1), priors=model.priors[columns])
    return few, list(among)


@kernel
def _walk(data: NDArray[np.uint8], offsets: NDArray[np.int64], model: Model) -> NDArray[np.int32]:
    """The feature that ends at each byte of a few texts, or -1.

    Each move waits for memory, so the texts take their steps in turn and the waits overlap.
    """
    states, sizes = np.zeros(len(offsets) - 1, np.uint32), offsets[1:] - offsets[:-1]
    found = np.empty(offsets[-1] - offsets[0], np.int32)
    for step in range(max(sizes)):
        for text in range(len(states)):
            if step < sizes[text]:
                at = offsets[text] + step
                states[text] = state = model.moves[model.rows[states[text]] + data[at]]
                found[at - offsets[0]] = state
    for at in range(len(found)):
        found[at] = model.features[found[at]]
    return found


@fast_kernel
def _score(
    data: NDArray[np.uint8], offsets: NDArray[np.int64], model: Model, out: NDArray[np.float32]
) -> None:
    weights, priors = model.weights, model.priors
    counts, seen = np.zeros(len(weights), np.int32), np.empty(len(weights) + 1, np.int32)
    for text in range(len(out)):
        if text % _ABREAST == 0:
            start, features = offsets[text], _walk(data, offsets[text : text + _ABREAST + 1], model)
        found, scores = 0, out[text]
        for feature in features[offsets[text] - start : offsets[text + 1] - start]:
            if feature >= 0:
                seen[found] = feature
                found += counts[feature] == 0
                counts[feature] += 1
        for feature in seen[:found]:
            for part in range(0, len(priors) // LANES + _CACHE_LINE, _CACHE_LINE):
                prefetch(weights[feature], part)
        for language in range(len(scores)):
            scores[language] = priors[language] if found else 0
        for feature in seen[:found]:
            count, row = counts[feature], weights[feature]
            weight = _DAMPED[count] if count < len(_DAMPED) else np.log1p(np.float32(count))
            counts[feature] = 0
            for language in range(len(scores)):
                scores[language] += weight * np.float32(row[language])


def probe(text: str) -> str:
    """What is judged: the text in plain lower-case letters or, if it is long, stretches of it."""
    if len(text) > LONG:
        step = len(text) // _STRETCHES
        text = " ".join([text[i * step : i * step + _STRETCH] for i in range(_STRETCHES)])
    if not (text := " ".join(text.split())).isprintable():
        text = " ".join(_HIDDEN.sub("", text).split())
    return unicodedata.normalize("NFKC", text).lower()


def log_odds(
    probes: Texts, among: tuple[str, ...] | None = None
) -> tuple[list[str], NDArray[np.float32]]:
    """The code of each column, and each probe's log-odds there: all 0 if it has no language."""
    model, codes = _model(among)
    scores = np.empty((len(probes.offsets) - 1, len(model.priors)), np.float32)
    _score(frozen_bytes(probes), probes.offsets, model, scores)
    scores /= SCALE
    return codes, scores


def detect(texts: Sequence[str], minimum: int = 50) -> list[str]:
    """Each text's ISO 639 code, `NO_LANGUAGE`, or `TOO_SHORT` under `minimum` characters."""
    probes = [text if len(text) >= minimum else "" for text in map(probe, as_texts(texts))]
    if not any(probes):
        return [TOO_SHORT] * len(probes)
    codes, scores = log_odds(pack(probes))
    found = np.where(scores[:, 0] != 0, scores.argmax(axis=1), -1)
    return [codes[i] if text else TOO_SHORT for i, text in zip(found.tolist(), probes, strict=True)]


def identify(texts: Sequence[str], minimum: int = 50) -> list[str | None]:
    """Each text's ISO 639 code, or None if it has no language or under `minimum` characters."""
    return [None if code in (TOO_SHORT, NO_LANGUAGE) else code for code in detect(texts, minimum)]
