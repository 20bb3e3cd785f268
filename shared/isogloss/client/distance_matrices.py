"""Measuring and analysing atlases."""

from pathlib import Path
from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.cost_tables import cost_input
from isogloss.client.formats import format_of
from isogloss.client.operations import Job
from isogloss.client.wordlists import files_of
from isogloss.files import FileLike
from isogloss.schemas.base import checked
from isogloss.schemas.phonetics.atlas_requests import DistanceRequest
from isogloss.schemas.phonetics.atlases import Analysis, AnalysisOptions, Distances, StoredMatrix


class DistanceMatrices(Collection[StoredMatrix]):
    """`client.distance_matrices`"""

    schema = StoredMatrix

    def create(
        self,
        *files: FileLike,
        coordinates: FileLike | None = None,
        costs: FileLike = "unit",
        **options: Any,
    ) -> Job[StoredMatrix]:
        """Measure a word list's files, or `wordlist=NAME`.

        `costs` is `unit`, `pmi`, a stored table or a file. `options` are the other fields of
        `DistanceRequest`.
        """
        fields, table = cost_input(costs)
        return self._start(
            DistanceRequest,
            options | fields,
            uploads=files_of(files),
            coordinates=coordinates,
            cost_upload=table,
        )

    def distances(self, reference: str) -> Distances:
        """The distances, and the number of words behind each."""
        return self._connection.get(self._path(reference, "distances"), Distances)

    def download(self, reference: str, target: str | Path, *, words: bool = False) -> Path:
        """Save the distances, or the number of `words`, as `.csv`, `.tsv`, `.xlsx` or `.l04`."""
        route, chosen = self._path(reference, "table"), format_of(target, "l04")
        return self._connection.download(route, target, format=chosen, words=words)

    def analyse(self, reference: str, **options: Any) -> Analysis:
        """Clusters, layout and geography. `options` are the fields of `AnalysisOptions`."""
        return self._connection.get(self._path(reference, "analysis"), Analysis, **_query(options))

    def geojson(self, reference: str, target: str | Path, **options: Any) -> Path:
        """Save the sites with what `analyse` finds for each, for a GIS."""
        return self._connection.download(
            self._path(reference, "geojson"), target, **_query(options)
        )


def _query(options: dict[str, Any]) -> dict[str, Any]:
    return checked(AnalysisOptions, options).model_dump(exclude_unset=True)
