"""Grammars for classifiers, which must not have seen the text that they are scored on."""

import hashlib
from dataclasses import replace

from isogloss.corpus import Corpus, Documents, split
from isogloss.features.base import FeatureSet
from isogloss.grammar.constructions import Grammar
from isogloss.grammar.learning import learn
from isogloss.grammar.tagging.tagger import Tagger
from isogloss.progress import Progress, silent
from isogloss.schemas.text.grammars import GrammarOptions


def learn_features(
    corpus: Corpus,
    options: GrammarOptions,
    progress: Progress = silent,
    *,
    tagger: Tagger | None = None,
    documents: Documents | None = None,
) -> Grammar:
    """Learn from training text alone: these documents, or the training split of `options.seed`."""
    chosen = split(corpus, options.seed).fitted if documents is None else documents
    grammar = learn(corpus, options, progress, tagger=tagger, documents=chosen)
    return replace(grammar, split_digest=_digest(chosen))


def features_for(features: FeatureSet, corpus: Corpus, documents: Documents) -> FeatureSet:
    """The features to fit to these documents, when the rest of the corpus is to be scored.

    A grammar from another training split of the corpus is learned again. Any other set is kept.
    """
    if not isinstance(features, Grammar) or features.corpus_digest != corpus.summary.digest:
        return features
    if features.split_digest in (None, _digest(documents)):
        return features
    tagger = features.lexicon.tagger
    return learn_features(corpus, features.card.options, tagger=tagger, documents=documents)


def leak_notes(grammar: Grammar, corpus: Corpus, training: Documents | None = None) -> list[str]:
    """A warning, if a grammar was learned from this corpus and not from its `training` alone."""
    if grammar.corpus_digest != corpus.summary.digest:
        return []
    if training is not None and grammar.split_digest == _digest(training):
        return []
    return [
        "The grammar was learned from this corpus, held-out text included, so scores may be a "
        "little high. Leave the grammar out to learn one from the training text alone."
    ]


def _digest(documents: Documents) -> str:
    return hashlib.sha256(documents.tobytes()).hexdigest()[:16]
