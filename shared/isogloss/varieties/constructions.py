"""A model of constructions, read as a linguist would read it."""

import numpy as np

from isogloss.corpus import Corpus
from isogloss.errors import InputError
from isogloss.grammar import Grammar
from isogloss.grammar.families import families
from isogloss.schemas.text.grammars import Family
from isogloss.varieties.prediction.model import Model
from isogloss.varieties.training.sampling import at_most
from isogloss.varieties.training.trainer import own_design

_WORDS = 4_000_000
"""Rates are measured on at most this many words, shared equally among the varieties."""


def construction_families(model: Model, corpus: Corpus, top: int = 20) -> list[Family]:
    """The families that mark each variety of a model's own corpus, `top` of each at most."""
    if not isinstance(grammar := own_design(model, corpus).features, Grammar):
        raise InputError("no_constructions", "Families need a model of constructions.")
    documents = at_most(corpus, corpus.all, _WORDS // len(corpus.varieties), model.card.seed)
    favoured = (model.weights() > 0) & np.array(model.card.compared)[:, None]
    return families(grammar, corpus, documents, favoured, top)
