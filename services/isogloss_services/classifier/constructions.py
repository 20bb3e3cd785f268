"""The grammar behind a model's features: a stored one, or one learned from the training split."""

from typing import NamedTuple

from isogloss.corpus import Corpus, split
from isogloss.grammar import Grammar, Tagger, leak_notes, learn_features
from isogloss.progress import Progress
from isogloss.schemas.base import narrowed
from isogloss.schemas.models.requests import TrainRequest
from isogloss.schemas.text.grammar_requests import StoredGrammar, StoredTagger
from isogloss.schemas.text.grammars import GrammarOptions
from isogloss_services.kit.jobs.job import Job


class Chosen(NamedTuple):
    features: Grammar | None
    """Without its examples, so that the model's copy holds no running text."""
    id: str | None
    notes: list[str]


def chosen_grammar(request: TrainRequest, corpus: Corpus, job: Job, progress: Progress) -> Chosen:
    """The grammar that a request asks for, if any. One that is learned is stored, with no name."""
    if not request.wants_grammar and request.features != "constructions":
        return Chosen(None, None, [])
    if request.grammar:
        grammar = job.load(StoredGrammar, request.grammar, Grammar.load)
        notes = leak_notes(grammar, corpus, split(corpus, request.seed).fitted)
        return Chosen(grammar.without_examples(), request.grammar, notes)
    tagger = job.load(StoredTagger, request.tagger, Tagger.load) if request.tagger else None
    grammar = learn_features(corpus, narrowed(request, GrammarOptions), progress, tagger=tagger)
    identifier = job.publish(StoredGrammar, grammar.card, name=None, files=grammar.save, main=False)
    return Chosen(grammar.without_examples(), identifier, grammar.card.notes)
