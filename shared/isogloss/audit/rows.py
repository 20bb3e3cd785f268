"""An audit's table as arrays, with an entry for each row."""

from dataclasses import dataclass, field, fields
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

import numpy as np
import orjson
from numpy.typing import NDArray
from pydantic import TypeAdapter

from isogloss import saving
from isogloss.arrays import Codes, Floats
from isogloss.schemas.audits.results import Version
from isogloss.schemas.text.rewrites import Edit

STATUSES = ("answered", "failed", "refused", "unparseable")
SCORE = "mean_score"
CONTROL = " control"
"""Ends the name of a variety whose texts have typos in place of a rewrite's edits."""

_SHOWN_CHARACTERS = 1000
_EDITS = TypeAdapter(list[Edit])

Places = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Rows:
    """What is None was not in the table."""

    numbers: NDArray[np.int64]
    """Each row's number in its file."""
    varieties: list[str]
    variety: Codes
    status: NDArray[np.int8]
    """A place in `STATUSES`."""
    classes: list[str] = field(default_factory=list)
    binary: bool = False
    """Whether class 1 is the positive one, and class 0 all the rest."""
    label: Codes | None = None
    prediction: Codes | None = None
    means: list[str] = field(default_factory=list)
    """The metric that each of `measures` gives."""
    measures: Floats | None = None
    """Shape (means, rows), with NaN for an empty cell."""
    tasks: list[str] = field(default_factory=list)
    """The task metrics, whose counts stand side by side in `tallies`."""
    tallies: Floats | None = None
    """Shape (rows, counts)."""
    marks: list[str] = field(default_factory=list)
    """The rate that each of `marked` gives."""
    marked: NDArray[np.int8] | None = None
    """Shape (marks, rows): what was seen in each reply, or -1 where it does not count."""
    telltales: dict[str, list[str]] = field(default_factory=dict)
    opinion: NDArray[np.int8] | None = None
    """Whether a judge found fault with a reply, or -1 if it did not say."""
    rating: NDArray[np.int8] | None = None
    """The same, from people."""
    weight: Floats | None = None
    register: Codes | None = None
    author: Codes | None = None
    """A row with no author has a code to itself."""
    pair: Codes | None = None
    synthetic: bool = False
    """Whether rules wrote the varieties' texts. `cells` then has their edits."""
    parts: list[str] = field(default_factory=list)
    """The values of the column to repeat the audit by."""
    part: Codes | None = None
    probabilities: NDArray[np.float32] | None = None
    """Shape (varieties, rows), for the first of `varieties`. Labellers may add more."""
    likeliest: Codes | None = None
    """The classifier's answer, or -1 where it declined."""
    declined: dict[str, int] = field(default_factory=dict)
    cells: dict[str, list[str]] = field(default_factory=dict)
    """Columns that are kept as text, to show to labellers or to give back with the answers."""

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def controls(self) -> list[int]:
        named = enumerate(self.varieties if self.synthetic else ())
        return [code for code, name in named if name.endswith(CONTROL)]

    def version(self, place: int) -> Version:
        """One row's text, and what the system made of it."""
        parts, status = [], self.status[place]
        if self.prediction is not None:
            parts.append(self.classes[self.prediction[place]])
        if self.measures is not None and not np.isnan(number := self.measures[0, place]):
            parts.append(f"({number:.3f})" if parts else f"{number:.3f}")
        text, reply = (
            self.cells[role][place][:_SHOWN_CHARACTERS] if role in self.cells else None
            for role in ("text", "prediction" if self.tasks else "reply")
        )
        output = reply or (" ".join(parts) if parts and not status else STATUSES[status])
        output = "" if self.tasks and not reply and not status else output
        return Version(row=int(self.numbers[place]), text=text, output=output)

    def digest(self) -> str:
        """A hash of everything that the statistics depend on."""
        hashed = sha256(orjson.dumps([self.varieties, self.classes, self.means]))
        for name, array in self._arrays().items():
            if name != "numbers":
                hashed.update(name.encode())
                hashed.update(np.ascontiguousarray(array).data)
        return hashed.hexdigest()

    def save(self, folder: Path) -> None:
        arrays = self._arrays()
        rest = {name: value for name, value in self._fields().items() if name not in arrays}
        saving.write(folder, "rows", {"rows": rest}, arrays)

    @classmethod
    def load(cls, folder: Path) -> Self:
        manifest, arrays = saving.read(folder, "rows")
        return cls(**manifest["rows"] | arrays)

    def _fields(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def _arrays(self) -> dict[str, Any]:
        return {name: v for name, v in self._fields().items() if isinstance(v, np.ndarray)}


def places_by_code(codes: NDArray[np.integer], count: int) -> list[Places]:
    """For each code from 0 up to `count`, the rows that have it, in order."""
    order = np.argsort(codes.astype(np.int16), kind="stable")  # a radix sort, at this width
    edges = codes[order].searchsorted(np.arange(count + 1))
    return [order[edges[code] : edges[code + 1]] for code in range(count)]


def edits_in(cell: str) -> list[Edit]:
    return _EDITS.validate_json(cell or "[]")
