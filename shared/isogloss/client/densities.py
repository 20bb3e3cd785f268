"""Measuring how well a grammar fits each variety."""

from typing import Any

from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas.text.grammar_requests import DensityRequest, StoredDensity


class Densities(Collection[StoredDensity]):
    """`client.densities`"""

    schema = StoredDensity

    def create(self, grammar: str, *files: FileLike, **options: Any) -> Job[StoredDensity]:
        """Count a grammar in labelled files. `options` are the fields of `DensityRequest`."""
        return self._start(DensityRequest, options | {"grammar": grammar}, uploads=files)
