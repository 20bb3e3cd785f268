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
    journal, caller = StoreJournal(job.runtime.store, job.id, resume=request.resume), None
    if request.system is not None:
        system = configured(job.runtime, request.system)
        caller = Caller(system, narrowed(request, Asking), request.system, journal)
    options, table = narrowed(request, AuditOptions), job.source(request.upload)
    try:
        found = audit(table, options, job.progress, system=caller, **inferring(request.model, job))
    except IsoglossError as error:
        if journal.has_answers and not isinstance(error, TRANSIENT):
            error.message += " The answers so far are kept for a day: `resume` uses them."
        raise
    result = SourcedAudit(**dict(found.result), model=request.model)
    job.publish(StoredAudit, result, name=request.name, files=found.save)
    journal.discard()
