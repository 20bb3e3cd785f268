"""Reads files and stores them as a corpus."""

from isogloss.schemas.corpus_input import CorpusRequest, StoredCorpus
from isogloss_services.kit.corpora import read_files
from isogloss_services.kit.job import Job


def run(request: CorpusRequest, job: Job) -> None:
    corpus, folder = read_files(request, job, job.progress, labelled=request.labelled)
    job.publish(StoredCorpus, corpus.summary, name=request.name, files=folder)
