"""Rows become arrays as they are read, while their text goes to a file or a buffer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from isogloss import limits
from isogloss.corpus.layouts import File, TextRows, split_codes
from isogloss.corpus.sentences import Scan, scan
from isogloss.corpus.spans import running
from isogloss.features.texts import Packed, pieces
from isogloss.tables import Labels, fold, parse_list

_SOURCES = 1_000
"""A `source` column with more names than this holds addresses or the like, not collections."""


class Collector:
    """Every row that has been read, including those that will be dropped."""

    def __init__(self, text: IO[bytes]) -> None:
        self.rows = 0
        self.varieties, self.registers, self._sources = Labels(), Labels(), Labels()
        self.label_sets: dict[tuple[int, ...], int] = {}
        self.languages: Counter[str] = Counter()
        self.group_column: str | None = None
        """The first column in which a row named a group."""
        self._text = text
        self._columns: dict[str, list[NDArray[Any]]] = {}

    def add(self, rows: TextRows, file: File) -> None:
        """Take one batch."""
        cells, count = rows.cells, len(rows.numbers)
        encoded = list(map(str.encode, cells["text"]))
        joined = b"".join(encoded)
        self._text.write(joined)
        offsets = running(np.fromiter(map(len, encoded), np.int64, count))
        for piece in pieces(Packed(np.frombuffer(joined, np.uint8), offsets), 1 << 18):
            self._append(**scan(piece)._asdict())
        splits, (registers, sources) = (
            np.full(count, -1, np.int8),
            np.full((2, count), -1, np.int32),
        )
        if "split" in cells:
            splits[:] = _look_up(split_codes(rows, file), cells["split"])
        if "register" in cells:
            registers[:] = self.registers.codes(cells["register"])
        if "source" in cells and len(self._sources) <= _SOURCES:
            sources[:] = self._sources.codes(cells["source"])
        self.languages.update(cells.get("language", ()))
        self._append(
            label_sets=self._label_sets(rows, file),
            groups=self._groups(rows),
            sources=sources,
            registers=registers,
            splits=splits,
        )
        self.rows += count

    @property
    def sources(self) -> list[str]:
        """The names in the `source` column, if they can be those of collections."""
        return self._sources.names if len(self._sources) <= _SOURCES else []

    def take(self, name: str) -> NDArray[Any]:
        """One whole column. Its parts are released."""
        return np.concatenate(self._columns.pop(name))

    def take_scan(self) -> Scan:
        """What was found in all the texts."""
        return Scan(*map(self.take, Scan._fields))

    def _append(self, **columns: NDArray[Any]) -> None:
        for name, values in columns.items():
            self._columns.setdefault(name, []).append(values)

    def _label_sets(self, rows: TextRows, file: File) -> NDArray[np.int32]:
        """A list in `varieties` comes first. In `variety`, only brackets make a list."""
        blank = [""] * len(rows.numbers)
        lists, singles = rows.cells.get("varieties", blank), rows.cells.get("variety", blank)
        pairs, codes = list(zip(lists, singles, strict=True)), {}
        for (listed, single), count in Counter(pairs).items():
            bracketed = single.startswith("[") and single.endswith("]")
            names = parse_list(listed) or (parse_list(single) if bracketed else [single])
            labels = tuple(sorted({self.varieties.code(name, count) for name in names} - {-1}))
            codes[listed, single] = (
                self.label_sets.setdefault(labels, len(self.label_sets)) if labels else -1
            )
        limits.check(
            len(self.varieties),
            limits.VARIETIES,
            f"varieties by row {rows.numbers[-1]} of {file.source.name}",
            "Check that `variety` names the column of labels.",
        )
        return _look_up(codes, pairs).astype(np.int32)

    def _groups(self, rows: TextRows) -> NDArray[np.int64]:
        """A key for each row's group, or else its document, or else the row itself.

        Ids are hashed, since there may be millions. The keys are renumbered before they are kept.
        """
        cells, count = rows.cells, len(rows.numbers)
        keys = np.arange(self.rows + 1, self.rows + count + 1)
        if "doc_id" in cells:
            ids = np.fromiter(map(hash, cells["doc_id"]), np.int64, count)
            keys = np.where(ids == hash(""), keys, ids)
        if "group" in cells:
            named = {cell: hash((fold(cell),)) if cell else 0 for cell in set(cells["group"])}
            groups = _look_up(named, cells["group"])
            keys = np.where(groups == 0, keys, groups)
            if groups.any():
                self.group_column = self.group_column or rows.group_column
        return keys


def _look_up(codes: Mapping[Any, int], cells: Sequence[Any]) -> NDArray[np.int64]:
    return np.fromiter(map(codes.__getitem__, cells), np.int64, len(cells))
