"""Puts a starter model together: the linear model, the stack, the calibration and the card."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from isogloss.features.lexicon import place_names
from isogloss.schemas.models.classification import Credit, Groups, Marker, ModelCard, Transfer
from isogloss.varieties import Model, evaluate, metrics
from isogloss.varieties.linear.weights import Scores
from isogloss.varieties.prediction.classifier import Classifier
from isogloss.varieties.prediction.novelty import NoveltyDetector
from isogloss.varieties.prediction.stacking import Stack
from isogloss.varieties.training.sampling import variety_words
from scripts.starters.left_out import FEATURES, Fit, Fold, left_out, varieties_in
from scripts.starters.markers import marker_scorer, users
from scripts.starters.recipes import RECIPES, Recipe
from scripts.starters.slopes import (
    KNOTS,
    Answers,
    Held,
    answers,
    calibration_of,
    fitted,
    held_of,
    learned_from,
    unseen_scores,
)
from scripts.starters.sources import SOURCES
from scripts.starters.texts import TEST_WORDS, cells, corpus_of

_NOTES = [
    "`unseen` and `transfer` are scores on sources that were each left out of training and "
    "calibration, and are the nearest to what you will get. `evaluation` is on other text of the "
    "training sources, and is higher. The model itself was trained on all of those.",
    "Much of the evidence in running text is names and topics, as the scores without names show. "
    "A label is where a text was published or posted. It says nothing of who wrote it.",
    "The lexicon is model-labelled: a language model wrote it, and no speaker has checked it.",
]
_AAE = "US-AAE is African American English as a way of writing, and never a claim about a person."


class Trial(NamedTuple):
    """A starter's parts, and its answers for each source when that was left out."""

    whole: Fit
    folds: list[Fold]
    stack: Stack
    markers: list[Marker]
    held: Held
    answers: Answers


def trial(language: str, words: int | None = None) -> Trial:
    """`words` is how many each cell gives to training, if not the recipe's number."""
    recipe = RECIPES[language]
    whole, folds = left_out(language, recipe, words or recipe.words)
    lexicon, markers = marker_scorer(language, recipe)
    shares, rates, names = learned_from(recipe.trained_on.split(), language, recipe)
    fields = [marker and marker.model_dump() for marker in markers]
    stack = Stack(shares, lexicon, fields, rates, names, KNOTS, np.zeros(0))
    held = held_of(stack, language, recipe, folds)
    found = answers(stack, held, recipe.varieties.split())
    return Trial(whole, folds, fitted(stack, held), list(filter(None, markers)), held, found)


def regions_of(recipe: Recipe, markers: list[Marker]) -> Groups:
    """The named regions, and the places of any strong entry that no narrow region holds."""
    regions = {name: own.split() for name, own in recipe.regions.items()}
    half = len(recipe.varieties.split()) / 2
    narrow = [set(own) for own in regions.values() if len(own) <= half]
    for marker in markers:
        own = sorted(marker.varieties)
        if marker.strength == 3 and 1 < len(own) <= half:
            own = sorted(users(marker, recipe)) if len(users(marker, recipe)) <= half else own
            if not any(region.issuperset(own) for region in narrow):
                *others, last = (place_names()[variety] for variety in own)
                regions[f"{', '.join(others)} or {last}"] = own
    return regions


def _transfer(own: Trial, varieties: list[str]) -> list[Transfer]:
    scores, held = [], own.held
    for source, fold in enumerate(own.folds):
        rows = (held.sources == source) & (held.lengths == "100")
        truth = held.truth[rows]
        scores.append(
            Transfer(
                **dict(metrics.score(truth, metrics.likeliest(own.answers.p[rows]))),
                source=fold.samples[0].source,
                varieties=np.array(varieties)[truth.any(axis=0)].tolist(),
                sample_words=100,
                samples=len(truth),
            )
        )
    return scores


def _credits(language: str, recipe: Recipe) -> list[Credit]:
    """Of all that gave weights. A source that only scores may still have weakened an entry."""
    varieties = recipe.varieties.split()
    names = [*recipe.trained_on.split(), *recipe.scored_on.split(), recipe.counts]
    return [
        Credit(
            name=name,
            credit=SOURCES[name].credit,
            licence=SOURCES[name].licence,
            text_register=SOURCES[name].register,
            varieties=[]
            if name == recipe.counts
            else sorted(cells(name, language).keys() & varieties),
        )
        for name in names
        if name in SOURCES
    ]


def _notes(language: str, recipe: Recipe, own: Trial) -> list[str]:
    varieties, trained = recipe.varieties.split(), recipe.trained_on.split()
    everyday = varieties_in(trained, language, official=False)
    lists = {
        "Known mainly by the lexicon or by word counts, for want of everyday text": [
            variety for variety in varieties if variety not in everyday
        ],
        "Never scored on an unseen source": np.array(varieties)[
            ~own.held.truth.any(axis=0)
        ].tolist(),
        "Sources that gave scores and calibration, but no weights": [
            name for name in recipe.scored_on.split() if name not in SOURCES
        ],
    }
    notes = [f"{label}: {', '.join(items)}." for label, items in lists.items() if items]
    return [*_NOTES, *notes, *([_AAE] if "US-AAE" in varieties else [])]


def build(language: str) -> Model:
    recipe, own = RECIPES[language], trial(language)
    varieties, (design, linear) = recipe.varieties.split(), own.whole
    corpus = design.corpus
    words = dict(zip(corpus.varieties, variety_words(corpus, corpus.all).tolist(), strict=True))
    card = ModelCard(
        varieties=varieties,
        language=language,
        unseen=unseen_scores(own.held, own.answers),
        regions=regions_of(recipe, own.markers),
        features=FEATURES.spec,
        options=design.options,
        seed=design.options.seed,
        corpus_digest=corpus.summary.digest,
        training_words={variety: words.get(variety, 0) for variety in varieties},
        evaluation=None,
        sources=_credits(language, recipe),
        transfer=_transfer(own, varieties),
        notes=_notes(language, recipe, own),
    )
    calibration = calibration_of(own.stack, own.held)
    novelty = NoveltyDetector.fit(Scores.join([fold.scores for fold in own.folds]), sharp=True)
    parts = FEATURES, linear, calibration, novelty, None, own.stack, card.regions
    model = Model(card, Classifier(varieties, language, *parts), None)
    dev = corpus_of(recipe.trained_on.split(), language, varieties, TEST_WORDS, "dev")
    evaluation = evaluate(model, dev).model_copy(update={"split": "dev"})
    return replace(model, card=card.model_copy(update={"evaluation": evaluation}))
