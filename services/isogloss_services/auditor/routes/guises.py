"""Matched guise: what a model assumes about the speakers of a variety."""

from isogloss.reports import Report
from isogloss.schemas.audits.guises import GuiseRequest, StoredGuise
from isogloss.schemas.operations import Operation
from isogloss_services.auditor.systems import configured
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.reports import add_report
from isogloss_services.kit.runtime import Runtime

router = resource_router(StoredGuise)


@router.post("", status_code=202)
def create(request: GuiseRequest, submit: Submit, runtime: CurrentRuntime) -> Operation:
    """Measure which traits a system ties to each variety, from texts that are paired by content."""
    configured(runtime, request.system)
    return submit("auditor.guise", request, uploads=[request.upload])


def _report(runtime: Runtime, stored: StoredGuise) -> Report:
    from isogloss.reports.audit.guise import guise_report

    return guise_report(stored)


add_report(router, StoredGuise, _report)
