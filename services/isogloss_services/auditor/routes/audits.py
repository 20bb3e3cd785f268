"""Auditing other systems."""

from typing import Annotated, get_args

from fastapi import Query
from fastapi.responses import StreamingResponse

from isogloss import audit
from isogloss.reports import Report
from isogloss.schemas.audits.requests import AuditRequest, CorrectionRequest, StoredAudit
from isogloss.schemas.audits.results import AuditComparison
from isogloss.schemas.models.requests import StoredModel
from isogloss.schemas.operations import Operation
from isogloss.schemas.tables import RowFormat
from isogloss_services.auditor.systems import configured
from isogloss_services.kit.downloads import download, download_written, file_route
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.reports import add_report
from isogloss_services.kit.runtime import Runtime

router = resource_router(StoredAudit, verify=lambda folder: audit.Audit.load(folder))


@router.post("", status_code=202)
def create(request: AuditRequest, submit: Submit, runtime: CurrentRuntime) -> Operation:
    """Measure and judge a system's gaps between varieties, from its outputs or by calling it."""
    called = [configured(runtime, name) for name in (request.system, request.judge) if name]
    return submit(
        "auditor.audit",
        request,
        queue="long" if called or request.model else "by size",
        uploads=[request.upload],
        stored={"model": StoredModel},
    )


@router.post("/corrections", status_code=202)
def correct(request: CorrectionRequest, submit: Submit) -> Operation:
    """Correct the gaps between inferred varieties, or those that a judge found, with a sample."""
    stored = {"audit": StoredAudit}
    return submit(
        "auditor.correct", request, queue="short", uploads=[request.upload], stored=stored
    )


@router.get("/{name}/sample", **file_route(*get_args(RowFormat)))
def sample(
    name: str,
    runtime: CurrentRuntime,
    size: Annotated[int, Query(ge=1, le=1_000_000, description="How many rows.")] = 300,
    format: RowFormat = "csv",
) -> StreamingResponse:
    """The next rows to label, with no outcome and an empty column for the variety or rating."""
    found = _load(runtime, name)
    return download_written(f"sample.{format}", lambda path: found.write_sample(path, size))


@router.get("/{name}/answers", **file_route(*get_args(RowFormat)))
def answers(name: str, runtime: CurrentRuntime, format: RowFormat = "csv") -> StreamingResponse:
    """The table with what the system answered. It can be audited without calling again."""
    return download_written(f"answers.{format}", _load(runtime, name).write_answers)


@router.get("/{name}/junit", **file_route("xml"))
def junit(name: str, runtime: CurrentRuntime) -> StreamingResponse:
    """The verdicts as JUnit XML."""
    content = audit.junit_xml(runtime.catalog.get(StoredAudit, name))
    return download("audit.xml", iter([content]))


@router.get("/{name}/comparison")
def comparison(
    name: str,
    runtime: CurrentRuntime,
    before: Annotated[str, Query(min_length=1, description="The audit to compare this one with.")],
    tolerance: Annotated[
        float | None,
        Query(ge=0, allow_inf_nan=False, description="The growth that does not matter."),
    ] = None,
) -> AuditComparison:
    """Whether this audit's gaps are larger than an earlier one's."""
    return audit.compare(_load(runtime, before), _load(runtime, name), tolerance)


def _report(runtime: Runtime, stored: StoredAudit) -> Report:
    from isogloss.reports.audit.report import audit_report

    return audit_report(stored, stored.model)


add_report(router, StoredAudit, _report)


def _load(runtime: Runtime, name: str) -> "audit.Audit":
    return runtime.cache.load(StoredAudit, name, audit.Audit.load)
