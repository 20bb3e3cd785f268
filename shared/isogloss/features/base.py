"""What every feature set offers."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from isogloss.features.counts import Counts
from isogloss.features.texts import Texts
from isogloss.schemas.text.features import FeatureSpec


class Occurrences(NamedTuple):
    """Every place where a column occurs, in code points into its own text."""

    offsets: NDArray[np.int64]
    """Those of text i are at `offsets[i]:offsets[i + 1]`."""
    columns: NDArray[np.uint32]
    starts: NDArray[np.uint32]
    ends: NDArray[np.uint32]


class FeatureSet(Protocol):
    """Turns texts into sparse counts. It holds no state between calls, so threads may share it."""

    @property
    def spec(self) -> FeatureSpec:
        """What identifies it."""

    @property
    def width(self) -> int:
        """The number of columns."""

    def transform(self, texts: Texts) -> Counts:
        """Count the features of each text."""

    def occurrences(self, texts: Texts) -> Occurrences:
        """Find where the features of each text are."""

    def names(self, columns: Iterable[int], texts: Iterable[Texts]) -> dict[int, str]:
        """Readable names of columns. A hashed set names those that it finds in `texts`."""

    def save(self, folder: Path) -> None:
        """Put in a model's folder whatever is needed, beside the spec, to load the set again."""
