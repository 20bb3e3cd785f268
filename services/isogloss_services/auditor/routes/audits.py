"""Auditing other systems."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from fastapi import Query
from fastapi.responses import StreamingResponse

from isogloss import audit
from isogloss.reports import Report
from isogloss.schemas.audit_requests import AuditRequest, CorrectionRequest, StoredAudit
from isogloss.schemas.audit_results import AuditComparison
from isogloss.schemas.model_requests import StoredModel
from isogloss.schemas.operations import Operation
from isogloss_services.auditor.systems import configured
from isogloss_services.kit.reports import add_report
from isogloss_services.kit.resources import download, file_route, resource_router, written
from isogloss_services.kit.routing import CurrentRuntime
from isogloss_services.kit.runtime import Runtime
from isogloss_services.kit.submission import Submit

Format = Literal["csv", "tsv", "xlsx", "jsonl"]
_MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "jsonl": "application/jsonl",
}

router = resource_router(StoredAudit, verify=lambda folder: audit.Audit.load(folder))


@router.post("", status_code=202)
def create(request: AuditRequest, submit: Submit, runtime: CurrentRuntime) -> Operation:
    """Measure and judge a system's gaps between varieties, from its outputs or by calling it."""
    if request.system is not None:
        configured(runtime.settings, request.system)
    return submit(
        "auditor.audit",
        request,
        queue="long" if request.system or request.model else "by size",
        uploads=[request.upload],
        stored={"model": StoredModel},
    )


@router.post("/corrections", status_code=202)
def correct(request: CorrectionRequest, submit: Submit) -> Operation:
    """Correct the gaps between inferred varieties with a labelled sample."""
    stored = {"audit": StoredAudit}
    return submit(
        "auditor.correct", request, queue="short", uploads=[request.upload], stored=stored
    )


@router.get("/{name}/sample", **file_route(*_MEDIA_TYPES.values()))
def sample(
    name: str,
    runtime: CurrentRuntime,
    size: Annotated[int, Query(ge=1, le=1_000_000, description="How many rows.")] = 300,
    format: Format = "csv",
) -> StreamingResponse:
    """The next rows to label, with an empty `variety` column and no outcome."""
    found = _load(runtime, name)
    return _table("sample", format, lambda path: found.write_sample(path, size))


@router.get("/{name}/answers", **file_route(*_MEDIA_TYPES.values()))
def answers(name: str, runtime: CurrentRuntime, format: Format = "csv") -> StreamingResponse:
    """The table with what the system answered. It can be audited without calling again."""
    return _table("answers", format, _load(runtime, name).write_answers)


@router.get("/{name}/junit", **file_route("application/xml"))
def junit(name: str, runtime: CurrentRuntime) -> StreamingResponse:
    """The verdicts as JUnit XML."""
    content = audit.junit_xml(runtime.catalog.get(StoredAudit, name))
    return download(iter([content]), "audit.xml", "application/xml")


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
    from isogloss.reports.audit import audit_report

    return audit_report(stored, stored.model)


add_report(router, StoredAudit, _report)


def _load(runtime: Runtime, name: str) -> "audit.Audit":
    return runtime.cache.load(StoredAudit, name, audit.Audit.load)


def _table(stem: str, format: Format, write: Callable[[Path], None]) -> StreamingResponse:
    filename = f"{stem}.{format}"
    return download(written(filename, write), filename, _MEDIA_TYPES[format])
