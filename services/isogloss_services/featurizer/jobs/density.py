"""Measures how well a grammar fits each variety."""

from isogloss.grammar import Grammar, density
from isogloss.progress import part
from isogloss.schemas.text.grammar_requests import (
    DensityRequest,
    GrammarDensity,
    StoredDensity,
    StoredGrammar,
)
from isogloss_services.kit.jobs.corpora import corpus_of
from isogloss_services.kit.jobs.job import Job


def run(request: DensityRequest, job: Job) -> None:
    grammar = job.load(StoredGrammar, request.grammar, Grammar.load)
    found = density(grammar, corpus_of(request, job)[0], progress=part(job.progress, 0.1, 1))
    result = GrammarDensity(**dict(found), grammar=request.grammar)
    job.publish(StoredDensity, result, name=request.name)
