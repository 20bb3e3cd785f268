"""Learns a construction grammar."""

from isogloss.corpus import Corpus, read_corpus
from isogloss.grammar import Tagger, learn, with_tags
from isogloss.progress import part
from isogloss.schemas.base import narrowed
from isogloss.schemas.text.grammar_requests import GrammarRequest, StoredGrammar, StoredTagger
from isogloss.schemas.text.grammars import GrammarOptions
from isogloss_services.kit.jobs.corpora import corpus_of
from isogloss_services.kit.jobs.job import Job


def run(request: GrammarRequest, job: Job) -> None:
    tagger = job.load(StoredTagger, request.tagger, Tagger.load) if request.tagger else None
    options, progress = narrowed(request, GrammarOptions), part(job.progress, 0.1, 1)
    grammar = learn(_text(request, job), options, progress, tagger=tagger)
    job.publish(StoredGrammar, grammar.card, name=request.name, files=grammar.save)


def _text(request: GrammarRequest, job: Job) -> Corpus:
    if request.corpus or not request.tags:
        return corpus_of(request, job, labelled=False)[0]
    reading, progress = request.reading, part(job.progress, 0, 0.1)
    files = with_tags(map(job.source, request.uploads), job.scratch(), reading.encoding)
    return read_corpus(
        *files, options=reading, progress=progress, folder=job.scratch(), labelled=False
    )
