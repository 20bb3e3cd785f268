"""Compares a model's varieties, with intervals from refits if they are wanted."""

from isogloss.corpus import Corpus
from isogloss.errors import ConflictError
from isogloss.progress import part
from isogloss.schemas.models.requests import StoredModel
from isogloss.schemas.models.similarity_requests import SimilarityRequest, StoredSimilarity
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.similarity import resample
from isogloss.varieties import Model
from isogloss_services.kit.jobs.job import Job
from isogloss_services.similarity.measuring import measure


def run(request: SimilarityRequest, job: Job) -> None:
    classifier = job.runtime.peer("classifier")
    job.progress(0, "Comparing")
    result = measure(job.runtime, request)  # first, so that a slip is found before the refits
    if request.resamples:
        if result.resemblance is None:
            raise ConflictError(
                "corpus_needed",
                "Intervals come from refits on the model's corpus, which is not in this store. "
                "Leave out resamples, or train a model of your own.",
            )
        model = job.load(StoredModel, result.model, Model.load)
        corpus = job.load(
            StoredCorpus, str(classifier.models.get(result.model).corpus), Corpus.load
        )
        refits = resample(
            model, corpus, request.resamples, request.seed, part(job.progress, 0.05, 1)
        )
        result = measure(job.runtime, request, refits)
    job.publish(StoredSimilarity, result, name=request.name)
