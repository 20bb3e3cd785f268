"""Auditing other systems."""

from pathlib import Path
from typing import Unpack

from isogloss import tables
from isogloss.client.collection import Collection
from isogloss.client.formats import format_of
from isogloss.client.operations import Job
from isogloss.files import FileLike
from isogloss.schemas import keywords
from isogloss.schemas.audits.requests import AuditRequest, CorrectionRequest, StoredAudit
from isogloss.schemas.audits.results import AuditComparison


class Audits(Collection[StoredAudit]):
    """`client.audits`"""

    schema = StoredAudit

    def create(self, file: FileLike, **options: Unpack[keywords.AuditRequest]) -> Job[StoredAudit]:
        """Audit a table."""
        return self._start(AuditRequest, options, upload=file)

    def sample(self, audit: str, target: str | Path, *, size: int | None = None) -> Path:
        """Save the next rows to label, in the format that the file's name ends with.

        Labels that were typed into the file before stay in it.
        """
        url, ending = self._path(audit, "sample"), format_of(target, "jsonl")
        with tables.refilling(target, tables.SAMPLE) as draft:
            self._connection.download(url, draft, format=ending, size=size)
        return Path(target)

    def correct(
        self, audit: str, sample: FileLike, **options: Unpack[keywords.CorrectionRequest]
    ) -> Job[StoredAudit]:
        """Make a new audit with a labelled sample."""
        request = {**options, "audit": audit}
        return self._start(CorrectionRequest, request, "corrections", upload=sample)

    def answers(self, audit: str, target: str | Path) -> Path:
        """Save the table with what the system answered."""
        url = self._path(audit, "answers")
        return self._connection.download(url, target, format=format_of(target, "jsonl"))

    def junit(self, audit: str, target: str | Path) -> Path:
        """Save the verdicts as JUnit XML."""
        return self._connection.download(self._path(audit, "junit"), target)

    def compare(
        self, before: str, after: str, *, tolerance: float | None = None
    ) -> AuditComparison:
        """Whether gaps have grown by more than `tolerance`, which is by default each gap's own."""
        url = self._path(after, "comparison")
        return self._connection.get(url, AuditComparison, before=before, tolerance=tolerance)
