"""Corrects an audit with a labelled sample."""

from isogloss.audit.auditing import Audit
from isogloss.schemas.audits.requests import CorrectionRequest, SourcedAudit, StoredAudit
from isogloss_services.kit.jobs.job import Job


def run(request: CorrectionRequest, job: Job) -> None:
    stored = job.runtime.catalog.get(StoredAudit, request.audit)
    earlier = job.load(StoredAudit, request.audit, Audit.load)
    found = earlier.corrected(job.source(request.upload), request, job.progress)
    result = SourcedAudit(**dict(found.result), model=stored.model)
    job.publish(StoredAudit, result, name=request.name or stored.name, files=found.save)
