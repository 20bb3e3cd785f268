"""The sites and words that only one recording has, and what they may be in the other."""

import shlex
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Literal

from isogloss.errors import listed
from isogloss.phonetics.wordlists.names import likely
from isogloss.schemas.changes.studies import Leftover
from isogloss.tables import fold

_MOST_GUESSES = 200


def find_leftovers(
    kind: Literal["site", "word"], older: Mapping[str, str], newer: Mapping[str, str]
) -> list[Leftover]:
    """Compare two sets of names, each by what it folds to."""
    lone = {
        "older": {key: name for key, name in older.items() if key not in newer},
        "newer": {key: name for key, name in newer.items() if key not in older},
    }
    return [
        Leftover(
            kind=kind,
            name=name,
            recording=role,
            likely=likely(key, lone[opposite]) if index < _MOST_GUESSES else [],
        )
        for role, opposite in (("older", "newer"), ("newer", "older"))
        for index, (key, name) in enumerate(lone[role].items())
    ]


def leftover_notes(leftovers: Sequence[Leftover]) -> list[str]:
    """A note on the sites and one on the words, each with the best guess."""
    notes = []
    for kind in dict.fromkeys(each.kind for each in leftovers):
        own = [each for each in leftovers if each.kind == kind]
        sides = [
            f"only the {role} recording has {listed(names, 4)}"
            for role in ("older", "newer")
            if (names := [each.name for each in own if each.recording == role])
        ]
        note = f"Some {kind}s are left out: {', and '.join(sides)}."
        if guesses := [(e.name, e.likely[0]) for e in own if e.likely and e.recording == "older"]:
            best = max(guesses, key=lambda p: SequenceMatcher(None, fold(p[0]), fold(p[1])).ratio())
            note += f" Join two spellings with `pair`, as in {shlex.quote('='.join(best))}"
            note += f"; the leftovers have {len(guesses):,} likely pairs." if guesses[1:] else "."
        notes.append(note)
    return notes
