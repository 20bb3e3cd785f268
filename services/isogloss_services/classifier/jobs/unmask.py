"""Unmasks a model, from the last checkpoint if an earlier attempt left one."""

from functools import partial

from isogloss.schemas.base import narrowed
from isogloss.schemas.models.requests import StoredModel
from isogloss.schemas.models.unmasking import (
    ModelUnmasking,
    StoredUnmasking,
    Unmasking,
    UnmaskOptions,
    UnmaskRequest,
)
from isogloss.unmasking import unmask
from isogloss.varieties import Model
from isogloss_services.classifier.training_text import own_corpus
from isogloss_services.kit.jobs.job import Job

_CHECKPOINT = "rounds-1"
"""Its number changes with its layout, so that a job that spans an upgrade starts afresh."""


def run(request: UnmaskRequest, job: Job) -> None:
    def of_model(unmasking: Unmasking) -> ModelUnmasking:
        return ModelUnmasking(**dict(unmasking), model=request.model)

    result = unmask(
        job.load(StoredModel, request.model, Model.load),
        own_corpus(request.model, job),
        narrowed(request, UnmaskOptions),
        job.progress,
        show=lambda so_far: job.show(of_model(so_far)),
        save=partial(job.save_checkpoint, _CHECKPOINT),
        resume=job.checkpoints().get(_CHECKPOINT),
    )
    job.publish(StoredUnmasking, of_model(result), name=request.name)
