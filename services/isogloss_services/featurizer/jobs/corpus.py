"""Reads files and stores them as a corpus."""

from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.schemas.text.corpus_requests import CorpusRequest
from isogloss_services.kit.jobs.corpora import read_files
from isogloss_services.kit.jobs.job import Job


def run(request: CorpusRequest, job: Job) -> None:
    corpus, folder = read_files(request, job, job.progress, labelled=request.labelled)
    job.publish(StoredCorpus, corpus.summary, name=request.name, files=folder)
