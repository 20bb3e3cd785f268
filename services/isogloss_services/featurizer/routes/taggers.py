"""Training part-of-speech taggers, and asking them."""

from pathlib import Path

from isogloss import grammar
from isogloss.schemas.operations import Operation
from isogloss.schemas.text.grammar_requests import StoredTagger, TaggerRequest, Tags, TextsRequest
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.routing import CurrentRuntime, needs
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.http.weight import Weight


def _load(folder: Path) -> "grammar.Tagger":
    return grammar.Tagger.load(folder)


router = resource_router(StoredTagger, verify=_load)


@router.post("", status_code=202)
def train(request: TaggerRequest, submit: Submit) -> Operation:
    """Train a tagger on treebanks, and score it on a held-out tenth."""
    return submit("featurizer.tagger", request, uploads=request.uploads)


@router.post("/{name}/tag", openapi_extra=needs("predict"))
@Weight(over=4096)
def tag(name: str, request: TextsRequest, runtime: CurrentRuntime) -> Tags:
    """Give each word of each text a Universal POS tag."""
    return Tags(words=runtime.cache.load(StoredTagger, name, _load).tag(request.inputs))
