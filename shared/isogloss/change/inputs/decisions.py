"""The user's own list of pairs to include and exclude."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from isogloss.change.inputs.recordings import Recordings
from isogloss.errors import InputError
from isogloss.files import FileLike
from isogloss.phonetics.wordlists.names import SITE_COLUMNS, WORD_COLUMNS
from isogloss.schemas.changes.studies import ChangeOptions, Decision
from isogloss.tables import fold, open_table

DECISIONS: tuple[Decision | None, ...] = (None, "include", "exclude")

_SPELLINGS = {"include": 1, "keep": 1, "exclude": 2, "drop": 2}
_Entry = tuple[str, str, int, str]
"""A site and a word, either of which may be empty, the decision, and where it was given."""


def read_decisions(
    recordings: Recordings, options: ChangeOptions, file: FileLike | None
) -> NDArray[np.int8]:
    """The place in `DECISIONS` by site and word. A pair overrules a word, and that a site."""
    words = [recordings.wordlist.words[word] for word in recordings.words]
    sites_at, words_at = (
        {fold(name): place for place, name in enumerate(names)}
        for names in (recordings.sites, words)
    )
    elsewhere = set(map(fold, recordings.left_out))
    entries = list(_file_entries(file)) if file is not None else []
    for decision, texts in enumerate((options.include, options.exclude), 1):
        for text in texts:
            site, _, word = ("", "", text) if fold(text) in words_at else text.partition(":")
            entries.append((site, word, decision, f"`{DECISIONS[decision]}`"))

    decisions = np.zeros((len(sites_at), len(words_at)), np.int8)
    given: dict[tuple[str, str], int] = {}
    for site, word, decision, where in sorted(entries, key=lambda e: (bool(e[1]), bool(e[0]))):
        if given.setdefault((fold(site), fold(word)), decision) != decision:
            both = ":".join(filter(None, (site, word)))
            raise InputError(
                "unclear_decision", f"{both!r} is both included and excluded ({where})."
            )
        places: list[int | slice | None] = []
        for name, known in ((site, sites_at), (word, words_at)):
            if name and fold(name) not in known and fold(name) not in elsewhere:
                raise InputError(
                    "unknown_name", f"There is no site or word {name[:60]!r} ({where})."
                )
            places.append(known.get(fold(name)) if name else slice(None))
        if None not in places:
            decisions[tuple(places)] = decision
    return decisions


def _file_entries(file: FileLike) -> Iterator[_Entry]:
    expected = ["site", "word", "decision"]
    with open_table(file, expect=expected, guarded=True) as table:
        site, word = table.find(*SITE_COLUMNS) or "site", table.find(*WORD_COLUMNS) or "word"
        decision = table.require("decision")
        columns = table.read(site, word, decision)
    for number, *names, choice in zip(
        columns.rows, columns[site], columns[word], columns[decision], strict=True
    ):
        where = f"row {number} of {columns.file}"
        if choice and (fold(choice) not in _SPELLINGS or not any(names)):
            raise InputError(
                "unclear_decision",
                f"A decision is 'include' or 'exclude', for a site, a word or both ({where}).",
            )
        if choice:
            yield names[0], names[1], _SPELLINGS[fold(choice)], where
