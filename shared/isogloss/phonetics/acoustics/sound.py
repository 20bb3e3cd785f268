"""The recordings of a word list."""

import io
import wave
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Integers

Samples = NDArray[np.int16]


@dataclass(frozen=True)
class Sound:
    """Recordings end to end, in one channel at one rate. Their numbers are those of the forms."""

    samples: Samples
    offsets: Integers
    rate: int

    def __getitem__(self, form: int) -> Samples:
        return self.samples[self.offsets[form] : self.offsets[form + 1]]

    @classmethod
    def of(cls, recordings: Sequence[Samples], rate: int) -> Self:
        return cls(np.concatenate(recordings), np.cumsum([0, *map(len, recordings)]), rate)

    def take(self, forms: Sequence[int]) -> Self:
        return self.of([self[form] for form in forms], self.rate)

    def wav(self, form: int) -> bytes:
        """One recording as a WAV file."""
        content = io.BytesIO()
        with wave.open(content, "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes(self[form].tobytes())
        return content.getvalue()
