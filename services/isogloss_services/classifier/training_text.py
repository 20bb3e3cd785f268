"""The corpus that a stored model was trained on."""

from isogloss.corpus import Corpus
from isogloss.errors import ConflictError, NotFoundError
from isogloss.schemas.models.requests import StoredModel
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss_services.kit.jobs.job import Job


def own_corpus(model: str, job: Job) -> Corpus:
    stored = job.runtime.catalog.get(StoredModel, model)
    label = stored.name or stored.id
    if stored.corpus is None:
        raise ConflictError(
            "corpus_needed",
            f"The starter model {label!r} comes without its corpus, which this needs. "
            "Give labelled text, or train a model of your own.",
        )
    try:
        return job.load(StoredCorpus, stored.corpus, Corpus.load)
    except NotFoundError:
        raise ConflictError(
            "corpus_needed",
            f"The corpus of the model {label!r} is not in this store, and this needs it. "
            "Train the model again.",
        ) from None
