"""The names of sites, words and columns."""

import re
from collections.abc import Sequence

from isogloss.tables import fold

SITE_COLUMNS = (
    *("site", "location", "locality", "place", "doculect", "variety", "dialect", "village", "town"),
    *("language_id", "language", "taxon", "taxa"),
)
REMARK_COLUMNS = ("remarks", "notes", "comments")
FACT_COLUMNS = ("group", "region", "province", "speaker", "informant", "gender", "glottocode")
"""Beside a named column of sites, these are not words."""
WORD_COLUMNS = ("concept", "word", "item", "gloss", "parameter_id", "meaning", "lemma")
SEGMENT_COLUMNS = ("segments", "tokens")
FORM_COLUMNS = ("ipa", "transcription", "trs", "pronunciation", "xsampa", "form", "value")
FORMANT = re.compile(r"(?<![a-z\d])f([1-5])(?!\d)", re.I)
"""Finds the formant in a name such as `F1`, `F2 (Hz)` or `KIT_F1`."""


def told_apart(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names with `(2)`, `(3)` and so on added to repeats, and the names that were repeated."""
    taken, last = set(map(fold, names)), dict[str, int]()
    distinct, repeated = [], dict[str, str]()
    for name in names:
        if (key := fold(name)) in last:
            repeated.setdefault(key, name)
            last[key] += 1
            while fold(f"{name} ({last[key]})") in taken:
                last[key] += 1
            distinct.append(f"{name} ({last[key]})")
        else:
            last[key] = 1
            distinct.append(name)
    return distinct, list(repeated.values())
