"""Learning, importing and exporting costs."""

from pathlib import Path
from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.formats import format_of
from isogloss.client.operations import Job
from isogloss.client.wordlists import files_of
from isogloss.files import FileLike
from isogloss.schemas.phonetics.atlas_requests import CostFileRequest, LearnCostsRequest
from isogloss.schemas.phonetics.costs import StoredCostTable


def names_a_file(text: FileLike) -> bool:
    """Whether this is a file, or is meant as one, and not the name of something stored."""
    if not isinstance(text, str):
        return True
    endings = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".gz")
    return Path(text).name != text or text.lower().endswith(endings) or Path(text).is_file()


def cost_input(costs: FileLike) -> tuple[dict[str, Any], FileLike | None]:
    """`unit`, `pmi`, a stored table or a file, as a request's fields and its `cost_upload`."""
    if costs in ("unit", "pmi") or not names_a_file(costs):
        return {"costs": costs}, None
    return {}, costs


class CostTables(Collection[StoredCostTable]):
    """`client.cost_tables`"""

    schema = StoredCostTable

    def learn(self, *files: FileLike, **options: Any) -> Job[StoredCostTable]:
        """Learn PMI costs from files, or from `wordlist=NAME`.

        `options` are the fields of `LearnCostsRequest`.
        """
        return self._start(LearnCostsRequest, options, uploads=files_of(files))

    def create(self, file: FileLike, **options: Any) -> Job[StoredCostTable]:
        """Store a square table of costs. `options` are the fields of `CostFileRequest`."""
        return self._start(CostFileRequest, options, "from-table", upload=file)

    def download(self, reference: str, target: str | Path) -> Path:
        """Save the costs as a square table: `.csv`, `.tsv` or `.xlsx`."""
        route = self._path(reference, "table")
        return self._connection.download(route, target, format=format_of(target))
