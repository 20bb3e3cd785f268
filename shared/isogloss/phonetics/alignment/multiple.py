"""Aligning all the forms of one word: the most alike first, and then group with group."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from isogloss import limits
from isogloss.arrays import Codes, Floats
from isogloss.phonetics.alignment.aligning import check_sounds
from isogloss.phonetics.alignment.cost_tables import CostTable, phonetic_costs
from isogloss.phonetics.alignment.costs import UNIT, Costs, priced
from isogloss.phonetics.alignment.pairwise import FormComparer
from isogloss.phonetics.alignment.paths import align_columns
from isogloss.phonetics.sounds.segments import Segmented, segment
from isogloss.phonetics.sounds.spellings import tied_alike
from isogloss.schemas.phonetics.alignments import AlignOptions, MultipleAlignment

_MOST_GUIDED = 5_000
"""With more segments than this, the costs alone decide, since a table by context is too large."""
_FORBIDDEN = 0.5
"""What two segments that may not align cost in one column, beyond both their gaps."""


def align_many(
    forms: Sequence[str], options: AlignOptions | None = None, table: CostTable | None = None
) -> MultipleAlignment:
    """Align IPA forms of one word, with the phonetic costs unless there is a `table`.

    Example:
        >>> align_many(["mɛlk", "mɛlək", "mɔlkə"]).rows[0]
        ['m', 'ɛ', 'l', None, 'k', None]
    """
    return multiple_alignment(
        forms, segment(tied_alike(forms), options), options, table or phonetic_costs()
    )


def multiple_alignment(
    written: Sequence[str], forms: Segmented, options: AlignOptions | None, table: CostTable | None
) -> MultipleAlignment:
    """`align_many`, for forms that are cut into segments. With no `table`, costs are unit."""
    check_sounds(forms)
    notes = forms.inventory().notes()
    forms, costs = priced(forms, options, table)
    texts = [None, *(found.text for found in forms.segments[1:])]
    if costs.guide and len(forms.codes) <= _MOST_GUIDED:
        codes, old, values = costs.guide.in_context(forms.codes, costs.values / UNIT)
        forms, texts = replace(forms, codes=codes), [texts[code] for code in old]
        costs = Costs(np.rint(values * UNIT).astype(np.int64), costs.allowed[old][:, old])
    rows = [[texts[code] for code in row] for row in _progressive(forms, costs).tolist()]
    return MultipleAlignment(forms=list(written), rows=rows, notes=notes + costs.notes)


def _progressive(forms: Segmented, costs: Costs) -> Codes:
    """A row of codes for each form. The order of merging is the UPGMA tree of their distances."""
    from scipy.cluster.hierarchy import linkage

    _, distinct, which = np.unique(forms.ranks, return_index=True, return_inverse=True)
    limits.check(len(distinct), limits.SITES, "different forms of one word", "Give fewer.")
    if len(distinct) < 2:
        return forms.codes.reshape(len(forms), int(forms.lengths.max(initial=0)))
    apart = FormComparer(forms, replace(costs, guide=None), "alignment").distances(distinct)
    gaps = costs.values[0]
    values = np.where(costs.allowed, costs.values, gaps + gaps[:, None] + _FORBIDDEN * UNIT)
    groups = {k: ([k], forms[form][None]) for k, form in enumerate(distinct.tolist())}
    tree = linkage(apart[np.triu_indices(len(apart), 1)], "average")
    for made, (left, right) in enumerate(tree[:, :2].astype(int).tolist(), len(groups)):
        (above, upper), (below, lower) = groups.pop(left), groups.pop(right)
        groups[made] = above + below, _merged(upper, lower, values)
    ((members, rows),) = groups.values()
    return rows[np.argsort(members)[which]]


def _merged(upper: Codes, lower: Codes, values: Floats) -> Codes:
    """Two columns cost the mean over their pairs of segments, in which two gaps cost nothing."""
    upper, lower = (np.pad(rows, ((0, 0), (1, 0))) for rows in (upper, lower))
    (first, above), (second, below) = _shares(upper), _shares(lower)
    mean = above @ values[np.ix_(first, second)] @ below.T
    path = align_columns(np.rint(mean - mean[0] - mean[:, :1]).astype(np.int64))
    return np.vstack([upper[:, path[:, 0]], lower[:, path[:, 1]]])


def _shares(rows: Codes) -> tuple[Codes, Floats]:
    """The codes in some rows, and the share of each in each column."""
    codes, places = np.unique(rows, return_inverse=True)
    cells = np.arange(rows.shape[1]) * len(codes) + places.reshape(rows.shape)
    counts = np.bincount(cells.ravel(), minlength=rows.shape[1] * len(codes))
    return codes, counts.reshape(-1, len(codes)) / len(rows)
