"""Costs by segment: learned, or read from a file."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from isogloss import limits
from isogloss.arrays import Floats
from isogloss.display import Tabular
from isogloss.errors import InputError
from isogloss.files import FileLike
from isogloss.phonetics.alignment.guide import SHAPE
from isogloss.phonetics.sounds.alphabet import Alphabet
from isogloss.saving import load_parts, save_parts
from isogloss.schemas.phonetics.alignments import SegmentOptions
from isogloss.schemas.phonetics.costs import CostFileOptions, CostSummary, SegmentPair
from isogloss.tables import Columns, open_table, parse_number, write_table

_GAP = "∅"
_GAP_NAMES = (_GAP, "-", "–", "gap", "GAP", "Gap", "indel")
_LARGEST = 1000
BUNDLED = Path(__file__).parents[2] / "bundled" / "costs"


@dataclass(frozen=True)
class CostTable(Tabular):
    """Symmetric costs with a zero diagonal. Row 0 is the gap, and row i is `segments[i - 1]`."""

    summary: CostSummary
    values: Floats
    """NaN for two segments that may not align."""
    guide: Floats | None = None
    """The amounts of a `Guide`. With those, `values` is for letters and corrects the IPA chart."""

    @classmethod
    def of(
        cls, segments: list[str], values: Floats, attested: NDArray[np.bool_], **facts: Any
    ) -> Self:
        """A table whose summary has the `facts`, and the cheapest of the `attested` pairs."""
        first, second = np.nonzero(np.triu(attested[1:, 1:], 1))
        costs = values[first + 1, second + 1]
        cheapest = [
            SegmentPair(first=segments[first[k]], second=segments[second[k]], cost=costs[k])
            for k in np.argsort(costs, kind="stable")[:20]
        ]
        return cls(CostSummary(segments=segments, cheapest=cheapest, **facts), values)

    def write(self, path: str | Path) -> None:
        """Write a square table that `read_costs` reads. A pair that may not align is empty."""
        names = [_GAP, *self.summary.segments]
        rows = ([name, *row.tolist()] for name, row in zip(names, self.values, strict=True))
        write_table(path, ["segment", *names], rows)

    def save(self, folder: Path) -> None:
        guide = {} if self.guide is None else {"guide": self.guide}
        save_parts(folder, "costs", self.summary, values=self.values, **guide)

    @classmethod
    def load(cls, folder: Path) -> Self:
        summary, arrays = load_parts(folder, "costs", CostSummary)
        values, guide = arrays["values"], arrays.get("guide")
        if (
            values.shape != (len(summary.segments) + 1,) * 2
            or not np.isfinite(values[0]).all()
            or not (guide is None or (guide.shape == SHAPE and (abs(guide) < 10).all()))
        ):
            raise InputError("damaged_file", "The stored costs do not fit their segments.")
        return cls(summary, values, guide)


@cache
def phonetic_costs() -> CostTable:
    """The bundled costs, which were learned from gold alignments in twelve groups of languages."""
    return CostTable.load(BUNDLED)


def read_costs(file: FileLike, options: CostFileOptions | None = None) -> CostTable:
    """Read a square table with segments along both edges, and `-` or `∅` for the gap.

    One triangle is enough. A pair with no cost may not align.
    """
    options = options or CostFileOptions()
    with open_table(file, options, guarded=True, nfc=True) as table:
        name, header = table.name, table.columns[1:]
        limits.check(len(header), limits.SEGMENT_TYPES, f"segments in {name}", "Is it square?")
        numbers, labels, cells = list[int](), list[str](), list[str]()
        for number, row in table:
            limits.check(len(labels), limits.SEGMENT_TYPES, f"rows in {name}", "Is it square?")
            numbers += [number] * len(header)
            labels.append(row[0])
            cells += row[1:]
        delimiter = table.delimiter
    if 2 * sum(not label or parse_number(label) is not None for label in labels) > len(labels):
        raise InputError(
            "not_square",
            f"The first column of {name} does not name segments. A table of costs has the same "
            "segments in its first row and its first column.",
        )
    columns, rows = _segments(header, name), _segments(labels, name)
    if odd := sorted(set(columns) ^ set(rows)):
        raise InputError(
            "not_square",
            f"{odd[0][:30]!r} heads a row or a column of {name}, and not both. A table of costs "
            "has the same segments in its first row and its first column.",
        )
    if _GAP not in columns or len(columns) < 2:
        raise InputError("no_gap", f"{name} needs segments, and a row and column `-` for the gap.")
    values = Columns(name, numbers, {"costs": cells}, options.decimal, delimiter).numbers("costs")
    order = [_GAP, *(label for label in columns if label != _GAP)]
    places = np.ix_([rows.index(s) for s in order], [columns.index(s) for s in order])
    values, notes = _symmetric(values.reshape(len(rows), -1)[places], order, name)
    if options.forbid_above is not None:
        forbidden = values > options.forbid_above
        largest = np.nanmax(values[~forbidden]) or 1
        values = np.where(forbidden, np.nan, values / largest)
        values[0] = values[:, 0] = np.nan_to_num(values[0], nan=1)
    return CostTable.of(order[1:], values, np.isfinite(values), source="file", notes=notes)


def spelt(labels: list[str], rules: int = 2) -> list[str]:
    """Labels as `segment` would spell them."""
    alphabet = Alphabet(SegmentOptions(stress=True, boundaries=True), segmented=True, rules=rules)
    tokens = ("".join(alphabet.tokens(label[: limits.FORM_CHARACTERS])) for label in labels)
    return [found.text if (found := alphabet.read(token)[0]) else " " for token in tokens]


def _segments(labels: list[str], name: str) -> list[str]:
    """Under the first rules, since published tables have rows for both γ and ɣ, or ɫ and l̴."""
    seen: dict[str, str] = {}
    for label, written in zip(labels, spelt(labels, rules=1), strict=True):
        text = _GAP if label in _GAP_NAMES else written
        if text in seen:
            raise InputError(
                "repeated_segment",
                f"{name} has {seen[text][:30]!r} and {label[:30]!r}, which are one segment. "
                "Remove one of them.",
            )
        seen[text] = label
    return list(seen)


def _symmetric(values: Floats, names: list[str], file: str) -> tuple[Floats, list[str]]:
    notes = []
    values = np.where(np.isnan(values), values.T, values)
    if (np.abs(values - values.T) > 1e-6).any():
        notes.append(f"{file} is not symmetric, so each pair costs the mean of its two cells.")
    if (np.diag(values) > 0).any():
        notes.append(f"The diagonal of {file} was set to 0: a segment matches itself for free.")
    wrong = (values < 0) | (values > _LARGEST)
    wrong[0, 1:] |= np.isnan(values[0, 1:])
    if wrong.any():
        first, second = np.argwhere(wrong)[0]
        raise InputError(
            "invalid_cost",
            f"{names[first]!r} and {names[second]!r} need a cost from 0 to {_LARGEST:,} in {file}.",
        )
    values = (values + values.T) / 2
    np.fill_diagonal(values, 0)
    return values, notes
