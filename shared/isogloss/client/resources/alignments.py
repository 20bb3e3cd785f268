"""Aligning transcriptions."""

from collections.abc import Iterable, Sequence
from typing import Unpack

from isogloss.client.http import Connection, path
from isogloss.schemas import keywords
from isogloss.schemas.base import checked
from isogloss.schemas.phonetics import alignment_requests
from isogloss.schemas.phonetics.alignment_requests import AlignRequest, MultipleAlignRequest
from isogloss.schemas.phonetics.alignments import Alignment, MultipleAlignment
from isogloss.schemas.phonetics.triples import TripleAlignment

_BATCH = 1_000


class Alignments:
    """`client.alignments`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def align(
        self, *forms: str, **options: Unpack[keywords.AlignRequest]
    ) -> Alignment | TripleAlignment:
        """Align two forms, or an older, a newer and a standard one."""
        return self.align_all([forms], **options).alignments[0]

    def align_all(
        self, inputs: Iterable[Sequence[str]], **options: Unpack[keywords.AlignRequest]
    ) -> alignment_requests.Alignments:
        """Align any number of pairs or triples. The notes name any symbol that is in doubt."""
        listed = list(inputs)
        answers = [
            self._connection.post(
                path("alignments"),
                checked(AlignRequest, {**options, "inputs": listed[start : start + _BATCH]}),
                alignment_requests.Alignments,
            )
            for start in range(0, len(listed) or 1, _BATCH)
        ]
        return alignment_requests.Alignments.model_construct(
            alignments=[found for answer in answers for found in answer.alignments],
            notes=list(dict.fromkeys(note for answer in answers for note in answer.notes)),
        )

    def align_many(
        self, *forms: str, **options: Unpack[keywords.MultipleAlignRequest]
    ) -> MultipleAlignment:
        """Align any number of forms of one word in one table."""
        request = checked(MultipleAlignRequest, {**options, "inputs": list(forms)})
        return self._connection.post(path("alignments", "multiple"), request, MultipleAlignment)
