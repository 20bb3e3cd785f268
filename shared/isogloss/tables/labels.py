"""Names as people type them: in another case, or with stray spaces."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from isogloss.schemas.tables import MergedLabel
from isogloss.tables.cells import NARROW

TOTALS = ("total", "totals", "grandtotal", "sum", "mean", "average")
"""What the name of a spreadsheet's closing row folds to."""

_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_SEPARATORS = re.compile(r"[\s_-]+")


def fold(label: str) -> str:
    """What two labels share if they differ only in case, spaces or Unicode normal form."""
    return "".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", label).casefold()).split())


def label_key(label: str) -> str:
    """As `fold`, for labels in a file, which may also differ in width or by a final full stop.

    Stored results may hold such labels apart, so their names are looked up by `fold`.
    """
    key = fold(label if label.isascii() else label.translate(NARROW))
    return key[:-1] if key.endswith((".", "。")) and key[-2:-1].isalpha() else key


def column_key(name: str) -> str:
    """What two column names share if they are the same name: `Doc ID` and `doc_id`."""
    return _SEPARATORS.sub("", fold(name))


class Labels:
    """Numbers labels from 0 as they first appear, merging those with the same `label_key`."""

    def __init__(self) -> None:
        self._by_spelling: dict[str, int] = {}
        self._by_key: dict[str, int] = {}
        self._counts: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._by_key)

    def code(self, label: str, count: int = 1) -> int:
        """The number of a label that was seen `count` more times, or -1 for an empty one."""
        self._counts[label] += count
        if label not in self._by_spelling:
            key = label_key(label)
            self._by_spelling[label] = self._by_key.setdefault(key, len(self)) if key else -1
        return self._by_spelling[label]

    def codes(self, labels: Sequence[str]) -> list[int]:
        """`code` for many labels at once."""
        known = {label: self.code(label, count) for label, count in Counter(labels).items()}
        return list(map(known.__getitem__, labels))

    def find(self, label: str) -> int | None:
        """The number of a label, if it has been seen."""
        return self._by_key.get(label_key(label))

    @property
    def names(self) -> list[str]:
        """The commonest spelling of each label, by number."""
        return [spellings[0] for spellings in self._spellings()]

    def merged(self) -> list[MergedLabel]:
        """The labels that were spelt in more than one way."""
        return [
            MergedLabel(label=spellings[0], spellings=spellings)
            for spellings in self._spellings()
            if len(spellings) > 1
        ]

    def _spellings(self) -> list[list[str]]:
        spellings: list[list[str]] = [[] for _ in self._by_key]
        for spelling, _ in self._counts.most_common():
            if (code := self._by_spelling[spelling]) >= 0:
                spellings[code].append(spelling)
        return spellings
