"""Each variety against all the others (Dunn 2019, 3.4), and the measures that say nothing."""

import numpy as np

from isogloss.clustering.pairs import condensed, correlation, varies
from isogloss.schemas.models.similarity import Uniqueness, VarietyUniqueness
from isogloss.similarity.evidence import Evidence
from isogloss.similarity.intervals import (
    Resamples,
    distinctness_interval,
    rank_intervals,
    summed_interval,
)

_NO_CORPUS = "It needs the model's corpus, which is not stored with this model."


def uniqueness(evidence: Evidence, resamples: Resamples | None = None) -> Uniqueness:
    """Rank the varieties by their summed rank correlations, lowest first."""
    card, profiles, evaluation = evidence.card, evidence.profiles, evidence.evaluation
    meaningless, summed = _meaningless(evidence), evidence.weights.summed
    ranked = "uniqueness" not in meaningless
    ranks = rank_intervals(summed, resamples.summed) if resamples and ranked else None
    rows = []
    for at in np.argsort(summed, kind="stable").tolist() if ranked else range(len(summed)):
        total = float(summed[at]) if ranked else None
        apart = profiles.distinctness[at] if profiles else None
        rows.append(
            VarietyUniqueness(
                variety=card.varieties[at],
                rank=1 + int(np.count_nonzero(summed < summed[at])) if ranked else None,
                summed_correlation=total,
                distinctness=apart,
                f1=evaluation.varieties[at].f1 if evaluation else None,
                density=profiles.density[at] if profiles and profiles.density else None,
                words=card.training_words.get(card.varieties[at], 0),
                rank_interval=ranks[at] if ranks else None,
                summed_correlation_interval=resamples
                and summed_interval(total, resamples.summed[:, at]),
                distinctness_interval=resamples
                and distinctness_interval(apart, resamples.distinctness[:, at]),
            )
        )
    return Uniqueness(uniqueness=rows, meaningless=meaningless, cautions=_size_effect(rows))


def _meaningless(evidence: Evidence) -> dict[str, str]:
    found, profiles = {}, evidence.profiles
    if len(evidence.card.varieties) == 2:
        single = "Two varieties have one weight vector between them, so they are opposites"
        found["cosine"] = f"{single} whatever their text."
        found["uniqueness"] = f"{single}, and neither is the more unique."
        found["resemblance"] = "Two varieties always depart from their average in opposite ways."
        found["clustering"] = "A tree and a layout need three varieties."
    elif not varies(condensed(evidence.weights.spearman)):
        found["cosine"] = found["uniqueness"] = "The weights are equally alike for every pair."
    if profiles is None:
        found |= dict.fromkeys(("resemblance", "distinctness"), _NO_CORPUS)
    elif not any(profiles.distinctness):
        found.setdefault("resemblance", "The varieties differ by no more than sampling noise.")
    if evidence.card.features.name not in ("constructions", "function-words"):
        found["density"] = "It needs a model of constructions or function words."
    elif profiles is None:
        found["density"] = _NO_CORPUS
    if evidence.errors is None:
        found["errors"] = "The model had too little text to be scored."
    elif evidence.card.label_lists:
        found["errors"] = "With label lists, a text that rightly fits both varieties counts too."
    elif not evidence.errors.any():
        found["errors"] = "The model made no errors. Evaluate it on shorter samples to get some."
    return found


def _size_effect(rows: list[VarietyUniqueness]) -> dict[str, str]:
    sizes = np.log1p([row.words for row in rows])
    if len(rows) < 4 or rows[0].rank is None or np.ptp(sizes) < np.log(1.5):
        return {}
    r = correlation(sizes, np.array([row.summed_correlation for row in rows]))
    if r is None or r > -0.5:
        return {}
    caution = (
        f"The varieties with more training text rank as more unique (r = {-r:.2f}), as they would "
        "by size alone. Train with max_train_samples to make their sizes equal."
    )
    return {"uniqueness": caution}
