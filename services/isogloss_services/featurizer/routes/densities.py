"""How well grammars fit varieties."""

from isogloss.schemas.operations import Operation
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.schemas.text.grammar_requests import DensityRequest, StoredDensity, StoredGrammar
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.submission import Submit

router = resource_router(StoredDensity)


@router.post("", status_code=202)
def measure(request: DensityRequest, submit: Submit) -> Operation:
    """Count a grammar's matches in each variety of labelled text."""
    stored = {"grammar": StoredGrammar, "corpus": StoredCorpus}
    return submit("featurizer.density", request, uploads=request.uploads, stored=stored)
