"""Stored word lists."""

from isogloss import phonetics
from isogloss.schemas.operations import Operation
from isogloss.schemas.phonetics.alignments import Inventory, SegmentOptions
from isogloss.schemas.phonetics.atlas_requests import WordListRequest
from isogloss.schemas.phonetics.wordlists import StoredWordList
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime, needs
from isogloss_services.kit.http.submission import Submit

router = resource_router(StoredWordList, verify=lambda folder: phonetics.WordList.load(folder))


@router.post("", status_code=202)
def create_wordlist(request: WordListRequest, submit: Submit) -> Operation:
    """Read an uploaded table, CLDF dataset or zip of sound, and report what it holds."""
    return submit("phonetic.wordlist", request, queue="by size", uploads=request.files)


@router.post("/{name}/inventory", openapi_extra=needs("read"))
def get_inventory(name: str, options: SegmentOptions, runtime: CurrentRuntime) -> Inventory:
    """Its symbols, with their counts and classes, under other options than the default ones."""
    return runtime.cache.load(StoredWordList, name, phonetics.WordList.load).inventory(options)
