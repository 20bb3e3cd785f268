"""Studying phonetic change."""

from pathlib import Path
from typing import Unpack, get_args

from isogloss import tables
from isogloss.client.collection import Collection
from isogloss.client.formats import format_of
from isogloss.client.operations import Job
from isogloss.client.resources.atlases import cost_input, query
from isogloss.files import FileLike, as_source, named_format
from isogloss.schemas import keywords
from isogloss.schemas.changes.exploring import (
    ChangedForms,
    ChangeMapFileOptions,
    ChangeMapOptions,
    ChangeOverview,
)
from isogloss.schemas.changes.requests import ChangeReportOptions, ChangeRequest, StoredChange
from isogloss.schemas.changes.studies import ChangeTable
from isogloss.schemas.maps import Map, MapFormat


class Changes(Collection[StoredChange]):
    """`client.changes`"""

    schema = StoredChange

    def create(
        self,
        *files: FileLike,
        costs: FileLike = "unit",
        sites: FileLike | None = None,
        coordinates: FileLike | None = None,
        outline: FileLike | None = None,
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
            outline=outline,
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

    def overview(self, reference: str) -> ChangeOverview:
        """The finding, the geometry of its maps, and its words."""
        return self._connection.get(self._path(reference, "overview"), ChangeOverview)

    def map(self, reference: str, **options: Unpack[keywords.ChangeMapOptions]) -> Map:
        """Each site's change, over all words or in one."""
        route = self._path(reference, "map")
        return self._connection.get(route, Map, **query(ChangeMapOptions, options))

    def save_map(
        self, reference: str, target: str | Path, **options: Unpack[keywords.ChangeMapFileOptions]
    ) -> Path:
        """Save a map as `.svg`, `.pdf`, `.png` or `.geojson`, or its numbers as a table."""
        route = self._path(reference, f"map.{named_format(target, get_args(MapFormat))}")
        return self._connection.download(route, target, **query(ChangeMapFileOptions, options))

    def alignments(
        self, reference: str, **options: Unpack[keywords.ChangeReportOptions]
    ) -> ChangedForms:
        """The older, the newer and the standard form of a site's words, or of a word's sites."""
        route = self._path(reference, "alignments")
        return self._connection.get(route, ChangedForms, **query(ChangeReportOptions, options))
