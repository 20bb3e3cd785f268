"""Answers a request for alignments, whether of two forms, of three or of many."""

from collections.abc import Sequence
from itertools import accumulate

from isogloss import change, limits
from isogloss.phonetics import CostTable, Segmented, priced, segment
from isogloss.phonetics.alignment.aligning import alignments
from isogloss.phonetics.alignment.multiple import multiple_alignment
from isogloss.phonetics.sounds.asjp import looks_like_asjp
from isogloss.phonetics.sounds.notations import assumed, in_ipa
from isogloss.phonetics.sounds.spellings import tied_by_word
from isogloss.schemas.phonetics.alignment_requests import (
    Alignments,
    AlignRequest,
    FormOptions,
    MultipleAlignRequest,
)
from isogloss.schemas.phonetics.alignments import Alignment, MultipleAlignment
from isogloss.schemas.phonetics.triples import TripleAlignment


def _forms(
    inputs: Sequence[list[str]], among: list[str], options: FormOptions
) -> tuple[Segmented, list[str]]:
    """All the forms as segments, and a note if any were taken for ASJP."""
    words = [[form for own in [*inputs, among] for form in own]] if among else inputs
    size = sum(len(form) for own in words for form in own)
    limits.check(size, limits.BATCH_CHARACTERS, "characters to align", "Send fewer at a time.")
    notations = [options.notation or ("asjp" if looks_like_asjp(own) else "ipa") for own in words]
    written = tied_by_word(list(map(in_ipa, words, notations)))
    notes = [assumed("asjp")] * (not options.notation and "asjp" in notations)
    return segment(written, options, segmented=options.segmented), notes


def answer_multiple(request: MultipleAlignRequest, table: CostTable | None) -> MultipleAlignment:
    forms, notes = _forms([request.inputs], [], request)
    found = multiple_alignment(request.inputs, forms, request, table)
    return found.model_copy(update={"notes": notes + found.notes})


def answer(request: AlignRequest, table: CostTable | None) -> Alignments:
    forms, notes = _forms(request.inputs, request.among, request)
    notes += forms.inventory().notes()
    forms, costs = priced(forms, request, table)
    starts = list(accumulate(map(len, request.inputs), initial=0))[:-1]
    pairs, triples = (
        [start for start, given in zip(starts, request.inputs, strict=True) if len(given) == count]
        for count in (2, 3)
    )
    found: dict[int, Alignment | TripleAlignment] = {}
    if pairs:
        seconds, guided = [k + 1 for k in pairs], bool(request.among)
        two_way = alignments(forms, costs, pairs, seconds, request.normalise, consensus=guided)
        found.update(zip(pairs, two_way, strict=True))
    if triples:
        sides = ([k + side for k in triples] for side in range(3))
        found.update(zip(triples, change.align_triples(forms, costs, *sides), strict=True))
    notes = notes + costs.notes
    return Alignments.model_construct(alignments=[found[k] for k in starts], notes=notes)
