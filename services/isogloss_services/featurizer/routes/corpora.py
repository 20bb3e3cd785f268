"""Stored text."""

from pathlib import Path

from isogloss import corpus
from isogloss.schemas.operations import Operation
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.schemas.text.corpus_requests import CorpusRequest
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.submission import Submit


def _verify(folder: Path) -> None:
    corpus.Corpus.load(folder).check()


router = resource_router(StoredCorpus, verify=_verify)


@router.post("", status_code=202)
def create_corpus(request: CorpusRequest, submit: Submit) -> Operation:
    """Read uploaded files as one corpus, to train several models on."""
    return submit("featurizer.corpus", request, queue="by size", uploads=request.uploads)
