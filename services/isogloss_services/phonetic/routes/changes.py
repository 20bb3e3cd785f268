"""Studies of phonetic change."""

from typing import get_args

from fastapi.responses import StreamingResponse

from isogloss import change
from isogloss.reports import Report
from isogloss.schemas.changes.requests import ChangeReportOptions, ChangeRequest, StoredChange
from isogloss.schemas.changes.studies import ChangeTable
from isogloss.schemas.operations import Operation
from isogloss.schemas.phonetics.wordlists import StoredWordList
from isogloss.schemas.tables import SheetFormat
from isogloss_services.kit.downloads import download_written, file_route
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.reports import add_report
from isogloss_services.kit.runtime import Runtime
from isogloss_services.phonetic.exploring import add_change_views

router = resource_router(StoredChange, verify=lambda folder: change.ChangeStudy.load(folder))


@router.post("", status_code=202)
def study_change(request: ChangeRequest, submit: Submit) -> Operation:
    """Measure how far each word moved towards the standard or away from it, and model that."""
    return submit(
        "phonetic.change",
        request,
        queue="by size",
        uploads=[*request.files, request.sites, request.decisions, request.cost_upload],
        stored={**request.stored_costs, "wordlists": StoredWordList},
    )


@router.get("/{name}/tables/{table}", **file_route(*get_args(SheetFormat)))
def get_change_table(
    name: str,
    table: ChangeTable,
    runtime: CurrentRuntime,
    format: SheetFormat = "csv",
) -> StreamingResponse:
    """A tidy table: a row for each word at each site, their means, or the likely mismatches."""
    study = runtime.cache.load(StoredChange, name, change.ChangeStudy.load)
    return download_written(f"{name}-{table}.{format}", lambda path: study.write(path, table))


def _report(runtime: Runtime, stored: StoredChange, options: ChangeReportOptions) -> Report:
    from isogloss.reports.change import change_report

    study = runtime.cache.load(StoredChange, stored.id, change.ChangeStudy.load)
    return change_report(study, options)


add_change_views(router)
add_report(router, StoredChange, _report, ChangeReportOptions)
