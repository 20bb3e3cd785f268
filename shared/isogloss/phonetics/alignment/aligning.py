"""Aligning transcriptions (Buurke et al. 2021, section 3.1)."""

from collections.abc import Sequence
from functools import cache

from isogloss.errors import InputError
from isogloss.phonetics.alignment.consensus import align_by_consensus
from isogloss.phonetics.alignment.cost_tables import CostTable
from isogloss.phonetics.alignment.costs import UNIT, Costs, priced
from isogloss.phonetics.alignment.paths import align_pairs
from isogloss.phonetics.sounds.segments import Segmented, segment
from isogloss.phonetics.sounds.spellings import tied_by_word
from isogloss.schemas.phonetics.alignments import Alignment, AlignOptions, Column, Normalisation

DIVISORS: dict[Normalisation, tuple[float, float, float, float]] = {
    "alignment": (1, 0, 0, 0),
    "longer": (0, 1, 0, 0),
    "mean": (0, 0, 0.5, 0),
    "sum": (0, 0, 1, 0),
    "none": (0, 0, 0, 1),
}
"""A divisor as a weighted sum of: the columns, the longer form, both forms, and 1."""


def align(
    first: str, second: str, options: AlignOptions | None = None, table: CostTable | None = None
) -> Alignment:
    """Align two IPA forms, with unit costs unless there is a `table`.

    Example:
        >>> found = align("strodə", "strɔɐt")
        >>> found.cost, found.length
        (4.0, 7)
    """
    return align_all([(first, second)], options, table)[0]


def align_all(
    pairs: Sequence[tuple[str, str]],
    options: AlignOptions | None = None,
    table: CostTable | None = None,
    *,
    among: Sequence[str] = (),
) -> list[Alignment]:
    """`align` for many pairs at once.

    `among` are other forms of the one word that all the pairs are of. They guide the alignments.
    """
    options = options or AlignOptions()
    forms, costs = priced(segment(tied_by_word(pairs, among), options), options, table)
    first, second = (range(side, 2 * len(pairs), 2) for side in (0, 1))
    return alignments(
        forms, costs, first, second, options.normalise, consensus=bool(among and pairs)
    )


def check_sounds(forms: Segmented) -> None:
    """Refuse a form with no segments: a missing answer has no distance to anything."""
    if not forms.lengths.all():
        form = forms.forms[int(forms.lengths.argmin())]
        raise InputError("empty_form", f"The form {form[:40]!r} has no segments to align.")


def alignments(
    forms: Segmented,
    costs: Costs,
    first: Sequence[int],
    second: Sequence[int],
    normalise: Normalisation,
    *,
    consensus: bool = False,
) -> list[Alignment]:
    """The alignment of form `first[k]` with form `second[k]`, for each k."""
    check_sounds(forms)
    paths = (align_by_consensus if consensus else align_pairs)(forms, costs, first, second)
    texts = [None, *(found.text for found in forms.segments[1:])]

    @cache
    def column(a: int, b: int) -> Column:
        return Column(
            first=texts[a],
            second=texts[b],
            operation=(
                "match"
                if a == b
                else "substitution"
                if a and b
                else "deletion"
                if a
                else "insertion"
            ),
            cost=costs.values[a, b] / UNIT,
        )

    columns = list(map(column, *paths.codes.T.tolist()))
    sizes, results = forms.lengths.tolist(), []
    per_column, per_longer, per_segment, fixed = DIVISORS[normalise]
    totals = (paths.cost / UNIT).tolist(), paths.length.tolist(), paths.ends.tolist()
    for a, b, cost, length, end in zip(first, second, *totals, strict=True):
        divisor = per_column * length + per_longer * max(sizes[a], sizes[b]) + fixed
        divisor += per_segment * (sizes[a] + sizes[b])
        found = columns[end - length : end]
        results.append(Alignment(cost=cost, length=length, distance=cost / divisor, columns=found))
    return results
