"""Answers a request for alignments, whether of two forms or of three."""

from itertools import accumulate

from isogloss import change, limits
from isogloss.phonetics import CostTable, cost_matrix, segment, to_ipa
from isogloss.phonetics.alignment.aligning import alignments
from isogloss.schemas.phonetics.alignment_requests import Alignments, AlignRequest
from isogloss.schemas.phonetics.alignments import Alignment
from isogloss.schemas.phonetics.triples import TripleAlignment


def answer(request: AlignRequest, table: CostTable | None) -> Alignments:
    written = [form for forms in request.inputs for form in forms] + request.among
    size = sum(map(len, written))
    limits.check(size, limits.BATCH_CHARACTERS, "characters to align", "Send fewer at a time.")
    if request.notation == "xsampa":
        written = list(map(to_ipa, written))
    forms = segment(written, request, segmented=request.segmented)
    costs = cost_matrix(forms.segments, request, table)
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
    notes = [*forms.inventory().notes(), *costs.notes]
    return Alignments.model_construct(alignments=[found[k] for k in starts], notes=notes)
