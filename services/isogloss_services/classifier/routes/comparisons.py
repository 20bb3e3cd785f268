"""Ranking feature sets and groupings."""

from isogloss.schemas.models.comparison_requests import FeatureComparisonRequest, StoredComparison
from isogloss.schemas.models.groupings import GroupingRequest
from isogloss.schemas.operations import Operation
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.schemas.text.grammar_requests import StoredGrammar, StoredTagger
from isogloss_services.classifier.reports import of_comparison
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.reports import add_report

router = resource_router(StoredComparison)
add_report(router, StoredComparison, of_comparison)


@router.post("/feature-sets", status_code=202)
def compare_feature_sets(request: FeatureComparisonRequest, submit: Submit) -> Operation:
    """The paper's Table 3: its six feature sets on one corpus, with cross-validation."""
    stored = {
        "corpus": StoredCorpus,
        "tagger": StoredTagger,
        "cxg1": StoredGrammar,
        "cxg2": StoredGrammar,
    }
    return submit("classifier.compare_features", request, uploads=request.uploads, stored=stored)


@router.post("/groupings", status_code=202)
def rank_groupings(request: GroupingRequest, submit: Submit) -> Operation:
    """Rank ways to group places into varieties, by cross-validated F1 against chance."""
    uploads, stored = [*request.uploads, request.table], {"corpus": StoredCorpus}
    return submit("classifier.groupings", request, uploads=uploads, stored=stored)
