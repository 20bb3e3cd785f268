"""The areas of an atlas, with the forms or the values that mark each."""

import numpy as np
from scipy import sparse

from isogloss.arrays import Floats, Integers
from isogloss.cartography import colours
from isogloss.explorer.answers import answers_of
from isogloss.explorer.structure import Structure
from isogloss.schemas.phonetics.exploring import (
    Area,
    AreaOptions,
    Areas,
    MarkingForm,
    MarkingValue,
)

_MOST = 12
_LEAD = 0.25
"""How much larger a form's share must be inside an area than outside, to mark it."""


def areas_of(structure: Structure, options: AreaOptions) -> Areas:
    atlas, groups = structure.atlas, structure.groups(options)
    found = []
    counts = _counts(structure, groups) if atlas.kind in ("transcriptions", "categorical") else None
    for number, centre in enumerate(structure.centres(options)):
        inside, outside = groups == number, (groups != number) & (groups >= 0)
        numeric = atlas.kind == "numeric" and outside.any()
        found.append(
            Area(
                area=number + 1,
                colour=colours.fill(number),
                centre=None if centre is None else atlas.sites[centre],
                sites=[atlas.sites[site] for site in np.flatnonzero(inside)],
                forms=_forms(structure, *counts, number, int(inside.sum())) if counts else [],
                values=_values(structure, atlas.values[inside], atlas.values[outside])
                if numeric
                else [],
            )
        )
    return Areas(areas=found)


def _counts(structure: Structure, groups: Integers) -> tuple[Floats, Floats]:
    """How many sites of each area, and last of all areas, use each form and have each word."""
    answers = answers_of(structure)
    members = groups == np.arange(groups.max() + 1)[:, None]
    rows = sparse.csr_array(np.vstack([members, groups >= 0]).astype(np.float32))
    return (rows @ answers.uses).toarray(), rows @ answers.answered


def _forms(
    structure: Structure, users: Floats, asked: Floats, area: int, size: int
) -> list[MarkingForm]:
    """Each word's best form, if half of the area has the word and over half of those use it."""
    answers, wordlist = answers_of(structure), structure.atlas.wordlist
    within, without = asked[area][answers.words], (asked[-1] - asked[area])[answers.words]
    usual = np.flatnonzero((2 * users[area] > within) & (2 * within >= size) & (without > 0))
    inside = users[area, usual].astype(float) / within[usual]
    outside = (users[-1] - users[area])[usual].astype(float) / without[usual]
    best: dict[int, MarkingForm] = {}
    for k in np.argsort(outside - inside, stable=True):
        if len(best) == _MOST or inside[k] - outside[k] < _LEAD:
            break
        word, form = answers.words[usual[k]], wordlist.forms[answers.forms[usual[k]]]
        mark = MarkingForm(
            word=wordlist.words[word], form=form, inside=inside[k], outside=outside[k]
        )
        best.setdefault(word, mark)
    return list(best.values())


def _values(structure: Structure, inside: Floats, outside: Floats) -> list[MarkingValue]:
    """Those whose two means are half a standard deviation apart or more."""
    within, without = (np.ma.masked_invalid(side).mean(axis=0) for side in (inside, outside))
    spread = np.ma.masked_invalid(np.vstack([inside, outside])).std(axis=0)
    lead, words = (abs(within - without) / spread).filled(0), structure.atlas.wordlist.words
    return [
        MarkingValue(word=words[k], inside=within[k], outside=without[k])
        for k in np.argsort(-lead, stable=True)[:_MOST]
        if lead[k] >= 0.5
    ]
