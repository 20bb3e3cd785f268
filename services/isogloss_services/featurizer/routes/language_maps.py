"""Words per country and language, and corpora, from web pages and posts."""

from pathlib import Path
from typing import Literal

from fastapi.responses import StreamingResponse

from isogloss import limits
from isogloss.errors import NotFoundError
from isogloss.reports import Report
from isogloss.schemas.operations import Operation
from isogloss.schemas.text.map_requests import MapRequest, StoredLanguageMap
from isogloss.schemas.text.mapping import MapSummary
from isogloss.store.catalog import read_result
from isogloss.store.packing import require_lines
from isogloss.store.uploads import INBOX
from isogloss_services.featurizer.map_corpora import whole_files
from isogloss_services.kit.downloads import download, file_route
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.http.weight import light
from isogloss_services.kit.reports import add_report
from isogloss_services.kit.runtime import Runtime


def _verify(folder: Path) -> None:
    summary = read_result(folder, MapSummary)
    for corpus in summary.corpora:
        require_lines(folder / summary.corpus_filename(corpus.language), corpus.texts)


router = resource_router(StoredLanguageMap, verify=_verify, completed=whole_files)


def _report(runtime: Runtime, stored: StoredLanguageMap) -> Report:
    from isogloss.reports.mapping.report import language_map_report

    return language_map_report(stored)


add_report(router, StoredLanguageMap, _report)


@router.post("", status_code=202)
def create_language_map(request: MapRequest, runtime: CurrentRuntime, submit: Submit) -> Operation:
    """Place texts, identify their languages and count their words. Workers share the files."""
    files = [*request.uploads, *_inbox(runtime, request.inbox)]
    limits.check(len(files), limits.BATCH_ITEMS, "files in one map", "Join some of them.")
    listed = request.model_copy(update={"uploads": files, "inbox": []})
    queue: Literal["long", "by size"] = "long" if request.inbox else "by size"
    return submit("featurizer.language_map", listed, queue=queue, uploads=request.uploads)


@router.get("/{name}/corpora/{language}", **file_route("jsonl"))
@light
def download_corpus(name: str, language: str, runtime: CurrentRuntime) -> StreamingResponse:
    """One language's corpus as JSON Lines, with each text's city, group and address."""
    record = runtime.catalog.find(StoredLanguageMap, name)
    filename = runtime.catalog.get(StoredLanguageMap, record.id).corpus_filename(language)
    return download(filename, whole_files(runtime, record)[filename])


def _inbox(runtime: Runtime, paths: list[str]) -> list[str]:
    """The files at or under these paths of the inbox, as the ids of uploads."""
    names = sorted(runtime.store.names(INBOX.rstrip("/"))) if paths else []
    found: list[str] = []
    for path in paths:
        wanted = path.removeprefix(INBOX).strip("/") + "/"
        own = [name for name in names if wanted == "/" or f"{name}/".startswith(wanted)]
        if not (own := [name for name in own if "/." not in f"/{name}"]):
            raise NotFoundError("unknown_upload", f"The store's inbox has nothing at {path!r}.")
        found += own
    return [INBOX + name for name in dict.fromkeys(found)]
