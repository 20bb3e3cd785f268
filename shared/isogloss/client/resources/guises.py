"""Matched guise."""

from typing import Unpack

from isogloss.client.collection import Collection
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas import keywords
from isogloss.schemas.audits.guises import GuiseRequest, StoredGuise


class Guises(Collection[StoredGuise]):
    """`client.guises`"""

    schema = StoredGuise

    def create(
        self, file: FileLike, system: str, **options: Unpack[keywords.GuiseRequest]
    ) -> Job[StoredGuise]:
        """Ask a configured system about the speakers of a table's paired texts."""
        return self._start(GuiseRequest, {**options, "system": system}, upload=file)
