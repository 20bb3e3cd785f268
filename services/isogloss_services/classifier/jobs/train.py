"""Trains a model."""

from isogloss.progress import part
from isogloss.schemas.base import narrowed
from isogloss.schemas.models.classification import TrainOptions
from isogloss.schemas.models.requests import StoredModel, TrainedModel, TrainRequest
from isogloss.varieties import train
from isogloss_services.classifier.constructions import chosen_grammar
from isogloss_services.kit.jobs.corpora import corpus_of
from isogloss_services.kit.jobs.job import Job


def run(request: TrainRequest, job: Job) -> None:
    corpus, corpus_id = corpus_of(request, job, store=True, name=request.name)
    grammar = chosen_grammar(request, corpus, job, part(job.progress, 0.1, 0.3))
    progress = part(job.progress, 0.3 if grammar.features else 0.1, 1)
    model = train(
        corpus, narrowed(request, TrainOptions), progress, features=grammar.features, team=job.team
    )
    card = dict(model.card) | {"notes": [*model.card.notes, *grammar.notes]}
    result = TrainedModel(
        **card, corpus=corpus_id, corpus_summary=corpus.summary, grammar=grammar.id
    )
    job.publish(StoredModel, result, name=request.name, files=model.save)
