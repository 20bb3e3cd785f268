"""Trains a part-of-speech tagger."""

from isogloss.grammar import read_tagged, train_tagger
from isogloss.schemas.base import narrowed
from isogloss.schemas.text.grammar_requests import StoredTagger, TaggerRequest
from isogloss.schemas.text.grammars import TaggerOptions
from isogloss_services.kit.jobs.job import Job


def run(request: TaggerRequest, job: Job) -> None:
    lines = read_tagged(*map(job.source, request.uploads), encoding=request.encoding)
    tagger = train_tagger(lines, narrowed(request, TaggerOptions), job.progress)
    job.publish(StoredTagger, tagger.card, name=request.name, files=tagger.save)
