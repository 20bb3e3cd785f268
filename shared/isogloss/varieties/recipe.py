"""The way back from a model to the experiment that made it."""

from isogloss.corpus import Corpus
from isogloss.errors import InputError
from isogloss.varieties.design import Design
from isogloss.varieties.model import Model


def own_design(model: Model, corpus: Corpus) -> Design:
    """The design that a model was trained by, which only its own corpus can give."""
    if corpus.summary.digest != model.card.corpus_digest:
        raise InputError("other_corpus", "This needs the corpus that the model was trained on.")
    return Design.of(corpus, model.card.options, model.features)
