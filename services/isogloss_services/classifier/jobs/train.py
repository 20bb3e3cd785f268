"""Trains a model."""

from isogloss.progress import part
from isogloss.schemas.base import narrowed
from isogloss.schemas.model_requests import StoredModel, TrainedModel, TrainRequest
from isogloss.schemas.models import TrainOptions
from isogloss.varieties import train
from isogloss_services.kit.corpora import corpus_of
from isogloss_services.kit.job import Job


def run(request: TrainRequest, job: Job) -> None:
    corpus, corpus_id = corpus_of(request, job, store=True, name=request.name)
    model = train(corpus, narrowed(request, TrainOptions), part(job.progress, 0.1, 1))
    result = TrainedModel(**dict(model.card), corpus=corpus_id, corpus_summary=corpus.summary)
    job.publish(StoredModel, result, name=request.name, files=model.save)
