"""Studying phonetic change."""

from pathlib import Path
from typing import Unpack

from isogloss import tables
from isogloss.client.collection import Collection
from isogloss.client.formats import format_of
from isogloss.client.operations import Job
from isogloss.client.resources.atlases import cost_input
from isogloss.files import FileLike, as_source
from isogloss.schemas import keywords
from isogloss.schemas.changes.requests import ChangeRequest, StoredChange
from isogloss.schemas.changes.studies import ChangeTable


class Changes(Collection[StoredChange]):
    """`client.changes`"""

    schema = StoredChange

    def create(
        self,
        *files: FileLike,
        costs: FileLike = "unit",
        sites: FileLike | None = None,
        coordinates: FileLike | None = None,
        decisions: FileLike | None = None,
        **options: Unpack[keywords.ChangeRequest],
    ) -> Job[StoredChange]:
        """Study one word list that holds both recordings, or an older and a newer one.

        The standard is among their rows, or in one more file. `costs` is `unit`, `pmi`, a stored
        table or a file.
        """
        named, table = cost_input(costs)
        return self._start(
            ChangeRequest,
            {**options, **named},
            uploads=tuple(map(as_source, files)),
            cost_upload=table,
            sites=sites,
            coordinates=coordinates,
            decisions=decisions,
        )

    def download(
        self, reference: str, target: str | Path, table: ChangeTable = "observations"
    ) -> Path:
        """Save a tidy table as `.csv`, `.tsv` or `.xlsx`. Typed decisions stay in `mismatches`."""
        route, ending = self._path(reference, "tables", table), format_of(target)
        with tables.refilling(target, tables.MISMATCHES if table == "mismatches" else ()) as draft:
            self._connection.download(route, draft, format=ending)
        return Path(target)
