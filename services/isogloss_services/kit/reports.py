"""The routes of a kind of result that has a report."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse, StreamingResponse

from isogloss.reports import Report
from isogloss.schemas.reports import FigureFormat, FigureInfo, Figures, ReportOptions
from isogloss.schemas.resources import Resource
from isogloss_services.kit.downloads import download_written, file_route
from isogloss_services.kit.http.routing import CurrentRuntime
from isogloss_services.kit.http.weight import heavy, kept
from isogloss_services.kit.runtime import Runtime

_FRESH_SECONDS = 120
"""How long a report serves for its figures, which are saved one by one. It then goes stale, since
a model's report takes in results that may be stored later."""


def add_report(
    router: APIRouter,
    schema: type[Resource],
    build: Callable[..., Report],
    options: type[ReportOptions] | None = None,
    *,
    keep: bool = True,
) -> None:
    """Add `GET /NAME/report` and the routes of its figures.

    They call `build(runtime, stored)`. Given `options`, whose fields become query parameters,
    they call `build(runtime, stored, options)`. `build` imports the module that draws.
    A report that takes in other results than its own must not `keep` its answers.
    """
    noun, asked, weight = schema.noun, options or ReportOptions, kept if keep else heavy

    def built(name: str, runtime: CurrentRuntime, chosen: Any, request: Request) -> Report:
        stored = runtime.catalog.get(schema, name)
        key = "report", chosen.model_dump_json(), time.monotonic() // _FRESH_SECONDS
        make = partial(make_report, runtime, stored, chosen)
        if "figure" in request.path_params:
            return runtime.cache.derived(stored.id, key, make)
        return runtime.cache.keep(stored.id, key, make())

    def make_report(runtime: Runtime, stored: Resource, chosen: ReportOptions) -> Report:
        report = build(runtime, stored, chosen) if options else build(runtime, stored)
        known_as = f"“{stored.name}” ({stored.id})" if stored.name else stored.id
        subject = f"From the {noun} {known_as}, stored on {stored.created:%Y-%m-%d}."
        title = f"{stored.name}: {report.title}" if stored.name else report.title
        return replace(report, subject=subject, title=title)

    built.__annotations__["chosen"] = Annotated[asked, Query()]

    @router.get(
        "/{name}/report", summary=f"Get the report of one {noun}", response_class=HTMLResponse
    )
    @weight
    def get_report(report: Annotated[Report, Depends(built)]) -> HTMLResponse:
        """One HTML file that opens offline."""
        return HTMLResponse(report.html())

    @router.get("/{name}/report/figures", summary="List the report's figures")
    @weight
    def list_figures(report: Annotated[Report, Depends(built)]) -> Figures:
        found = [FigureInfo.model_validate(f, from_attributes=True) for f in report.figures()]
        return Figures(figures=found)

    @router.get("/{name}/report/figures/{figure}.{format}", **file_route(*get_args(FigureFormat)))
    @weight
    def get_figure(
        figure: str, format: FigureFormat, report: Annotated[Report, Depends(built)]
    ) -> StreamingResponse:
        """A figure fit for a paper or, as `csv` or `xlsx`, its numbers."""
        return download_written(f"{figure}.{format}", report.figure(figure).save)
