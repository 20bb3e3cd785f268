"""Asks a system about the speakers of matched texts."""

from isogloss.audit import Caller, matched_guise
from isogloss.schemas.audits.guises import GuiseRequest, StoredGuise
from isogloss_services.auditor.journal import StoreJournal
from isogloss_services.auditor.systems import configured
from isogloss_services.kit.jobs.job import Job


def run(request: GuiseRequest, job: Job) -> None:
    journal = StoreJournal(job.runtime.store, job.id, resume=request.resume)
    caller = Caller(configured(job.runtime, request.system), name=request.system, journal=journal)
    result = matched_guise(job.source(request.upload), caller, request, job.progress)
    job.publish(StoredGuise, result, name=request.name)
    journal.discard()
