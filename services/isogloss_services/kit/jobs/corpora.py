"""The corpus of a job, whether it is stored already or comes as files."""

from pathlib import Path

from isogloss.corpus import Corpus, read_corpus
from isogloss.progress import Progress, part
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.schemas.text.corpus_requests import CorpusFiles, OptionalCorpusInput
from isogloss_services.kit.jobs.job import Job


def read_files(
    request: CorpusFiles, job: Job, progress: Progress, *, labelled: bool
) -> tuple[Corpus, Path]:
    """The corpus in a request's files, and the scratch folder that it is saved in."""
    folder = job.scratch()
    sources = map(job.source, request.uploads)
    corpus = read_corpus(
        *sources, options=request.reading, progress=progress, folder=folder, labelled=labelled
    )
    return corpus, folder


def corpus_of(
    request: OptionalCorpusInput,
    job: Job,
    *,
    store: bool = False,
    name: str | None = None,
    labelled: bool = True,
) -> tuple[Corpus, str | None]:
    """The corpus and its id. One read from files has an id only if it is to be stored as well.

    Reading takes the first tenth of the job's progress.
    """
    if request.corpus is not None:
        identifier = job.runtime.catalog.resolve(StoredCorpus, request.corpus)
        return job.load(StoredCorpus, identifier, Corpus.load), identifier
    corpus, folder = read_files(request, job, part(job.progress, 0, 0.1), labelled=labelled)
    if not store:
        return corpus, None
    return corpus, job.publish(StoredCorpus, corpus.summary, name=name, files=folder, main=False)
