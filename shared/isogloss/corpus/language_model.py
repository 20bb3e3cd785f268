"""py3langid's model as plain arrays. Unpacking it takes most of a second, so it is cached."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.features.cached import cached

SCALE = 1024
"""The model's half-precision logarithms are exact as 16-bit multiples of 1 / `SCALE`."""


class Model(NamedTuple):
    """An automaton that finds byte n-grams, and each n-gram's log probability in each language."""

    moves: NDArray[np.uint32]
    rows: NDArray[np.int64]
    features: NDArray[np.int32]
    weights: NDArray[np.int16]
    priors: NDArray[np.float32]


@cache
def load() -> tuple[Model, list[str]]:
    """The model and the code of each of its languages."""
    import py3langid

    arrays = cached(f"languages-1-{py3langid.__version__}", (*Model._fields, "codes"), _unpack)
    return Model(*arrays[:-1]), arrays[-1].tolist()


def _unpack() -> list[NDArray[Any]]:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    source = LanguageIdentifier.from_model_file(MODEL_FILE)
    with np.errstate(all="ignore"):  # a look-up is far quicker than half-precision arithmetic
        scaled = (np.arange(1 << 16, dtype=np.uint16).view(np.float16) * SCALE).astype(np.int16)
    return [
        np.asarray(source.tk_nextmove, np.uint32),
        np.asarray(source.tk_row, np.int64) << 8,
        np.asarray(source.tk_output, np.int32),
        scaled[source.nb_ptc.view(np.uint16)],
        source.nb_pc * np.float32(SCALE),
        np.array(source.nb_classes),
    ]
