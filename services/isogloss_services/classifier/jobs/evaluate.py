"""Scores a model."""

from isogloss.progress import part
from isogloss.schemas.base import narrowed
from isogloss.schemas.models.classification import EvaluateOptions
from isogloss.schemas.models.requests import (
    EvaluateRequest,
    ModelEvaluation,
    StoredEvaluation,
    StoredModel,
)
from isogloss.varieties import Model, evaluate
from isogloss_services.classifier.training_text import own_corpus
from isogloss_services.kit.jobs.corpora import corpus_of
from isogloss_services.kit.jobs.job import Job


def run(request: EvaluateRequest, job: Job) -> None:
    model = job.load(StoredModel, request.model, Model.load)
    corpus = corpus_of(request, job)[0] if request.has_text else own_corpus(request.model, job)
    options = narrowed(request, EvaluateOptions)
    evaluation = evaluate(model, corpus, options, part(job.progress, 0.1, 1), team=job.team)
    result = ModelEvaluation(**dict(evaluation), model=request.model)
    job.publish(StoredEvaluation, result, name=request.name)
