"""Scores each source with a linear model that was fitted without it."""

from typing import NamedTuple

import numpy as np

from isogloss.arrays import Singles
from isogloss.corpus import Corpus
from isogloss.features import feature_set, pack
from isogloss.schemas.models.classification import TrainOptions
from isogloss.schemas.text.features import FeatureSpec
from isogloss.varieties import Design
from isogloss.varieties.linear.weights import LinearModel, Scores
from scripts.starters.recipes import Recipe
from scripts.starters.sources import SOURCES
from scripts.starters.texts import RIVAL, Sample, cells, corpus_of, family, test_samples

FEATURES = feature_set(FeatureSpec(version=2, words_only=True))

_BEHIND = 0.05


class Fit(NamedTuple):
    design: Design
    linear: LinearModel
    """With a row for every variety of the recipe, which is empty if it has no text."""


class Fold(NamedTuple):
    """The test samples of one source, the model that had not seen them, and its scores."""

    samples: list[Sample]
    sources: list[str]
    """Those that the model was fitted to."""
    linear: LinearModel
    scores: Scores


def fit(corpus: Corpus, recipe: Recipe) -> Fit:
    options = TrainOptions(sample_words=100, cost=recipe.cost, max_features=recipe.features)
    design = Design.of(corpus, options, FEATURES).tuned()
    linear = design.fit(corpus.all).rearranged(corpus.varieties, recipe.varieties.split())
    return Fit(design, linear)


def left_out(language: str, recipe: Recipe, words: int) -> tuple[Fit, list[Fold]]:
    """The fit to all sources, with so many words of each cell, and a fold for each source.

    Official text is never scored. Nor is a variety that has text in the left-out source alone.
    """
    varieties, trained = recipe.varieties.split(), recipe.trained_on.split()
    learned = [*varieties, RIVAL]
    whole, folds = fit(corpus_of(trained, language, learned, words), recipe), []
    everyday = [source for source in trained if SOURCES[source].register != "official"]
    for name in dict.fromkeys(map(family, everyday + recipe.scored_on.split())):
        own = [source for source in trained if family(source) == name]
        rest = [source for source in trained if source not in own]
        model = fit(corpus_of(rest, language, learned, words), recipe) if own else whole
        known = model.design.corpus.varieties
        lost = {variety for s in own for variety in cells(s, language)} - {*known}
        scored = [variety for variety in varieties if variety not in lost]
        samples = list(test_samples(own[0] if own else name, language, scored))
        if samples:
            scores = model.linear.read(FEATURES, pack([sample.text for sample in samples]))
            folds.append(Fold(samples, rest, model.linear, scores))
    return whole, folds


def varieties_in(sources: list[str], language: str, *, official: bool) -> set[str]:
    """Those that have everyday text in some sources or, with `official`, any text."""
    kept = [source for source in sources if official or SOURCES[source].register != "official"]
    return {variety for source in kept for variety in cells(source, language)}


def kinship(language: str, recipe: Recipe, sources: list[str]) -> Singles:
    """How much of each variety's margin (rows) goes to each (columns).

    Laws say little of how a variety's everyday text scores, so one that has only those shares half
    of its margin with its kin, or else with all that have everyday text. One with no text takes
    all of theirs. Its own margin is always -1, and a little of that puts it just behind them.
    """
    varieties = recipe.varieties.split()
    known, everyday = (
        np.isin(varieties, [*varieties_in(sources, language, official=official)])
        for official in (True, False)
    )
    kin = np.array([np.isin(varieties, recipe.kin.get(v, "").split()) for v in varieties]) & known
    kin[~kin.any(axis=1)] = everyday if everyday.any() else known
    borrowed = np.where(everyday, 0, np.where(known, 0.5, 1))
    shares = kin * (borrowed / kin.sum(axis=1))[:, None] + np.diag(1 - borrowed + ~known * _BEHIND)
    return np.ascontiguousarray(shares.T, np.float32)
