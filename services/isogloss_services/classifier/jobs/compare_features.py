"""Scores the paper's six feature sets on one corpus."""

from isogloss.grammar import Grammar, Tagger
from isogloss.progress import part
from isogloss.schemas.base import narrowed
from isogloss.schemas.models.comparison_requests import FeatureComparisonRequest, StoredComparison
from isogloss.schemas.models.comparisons import FeatureComparisonOptions
from isogloss.schemas.text.grammar_requests import StoredGrammar, StoredTagger
from isogloss.varieties import compare_feature_sets
from isogloss_services.kit.jobs.corpora import corpus_of
from isogloss_services.kit.jobs.job import Job


def run(request: FeatureComparisonRequest, job: Job) -> None:
    comparison = compare_feature_sets(
        corpus_of(request, job)[0],
        narrowed(request, FeatureComparisonOptions),
        part(job.progress, 0.1, 1),
        tagger=job.load(StoredTagger, request.tagger, Tagger.load) if request.tagger else None,
        cxg1=job.load(StoredGrammar, request.cxg1, Grammar.load) if request.cxg1 else None,
        cxg2=job.load(StoredGrammar, request.cxg2, Grammar.load) if request.cxg2 else None,
        team=job.team,
    )
    job.publish(StoredComparison, comparison, name=request.name)
