"""Audits a table, calling the system and the classifier if need be."""

from isogloss.audit.auditing import audit
from isogloss.audit.systems.calling import Caller
from isogloss.errors import TRANSIENT, IsoglossError
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.audits.requests import AuditRequest, SourcedAudit, StoredAudit
from isogloss.schemas.audits.systems import Asking
from isogloss.schemas.base import narrowed
from isogloss_services.auditor.inference import inferring
from isogloss_services.auditor.journal import StoreJournal
from isogloss_services.auditor.systems import configured
from isogloss_services.kit.jobs.job import Job


def run(request: AuditRequest, job: Job) -> None:
    journals = [StoreJournal(job.runtime.store, job.id, resume=request.resume) for _ in range(2)]
    system, judge = (
        Caller(configured(job.runtime, name), asking, name, journal) if name else None
        for name, asking, journal in zip(
            (request.system, request.judge),
            (narrowed(request, Asking), Asking()),
            journals,
            strict=True,
        )
    )
    options, table = narrowed(request, AuditOptions), job.source(request.upload)
    try:
        inference = inferring(request.model, job)
        found = audit(table, options, job.progress, system=system, judge=judge, **inference)
    except IsoglossError as error:
        if any(each.has_answers for each in journals) and not isinstance(error, TRANSIENT):
            error.message += " The answers so far are kept for a day: `resume` uses them."
        raise
    result = SourcedAudit(**dict(found.result), model=request.model)
    job.publish(StoredAudit, result, name=request.name, files=found.save)
    for journal in journals:
        journal.discard()
