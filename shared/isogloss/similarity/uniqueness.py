"""Each variety against all the others (Dunn 2019, 3.4), and the measures that say nothing."""

import numpy as np

from isogloss.clustering.pairs import condensed, correlation, varies
from isogloss.errors import listed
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
    compared, meaningless = card.compared, _meaningless(evidence)
    summed = evidence.weights.summed(compared)
    ranked = [] if "uniqueness" in meaningless else np.flatnonzero(compared).tolist()
    ranks = {}
    if resamples and ranked:
        intervals = rank_intervals(summed[ranked], resamples.summed[:, ranked])
        ranks = dict(zip(ranked, intervals, strict=True))
    rows = []
    for at in sorted(range(len(summed)), key=lambda at: summed[at] if at in ranked else np.inf):
        total = float(summed[at]) if at in ranked else None
        apart = profiles.distinctness[at] if profiles else None
        rows.append(
            VarietyUniqueness(
                variety=card.varieties[at],
                rank=None if total is None else 1 + int(np.count_nonzero(summed[ranked] < total)),
                summed_correlation=total,
                distinctness=apart,
                f1=evaluation.varieties[at].f1 if evaluation else None,
                density=profiles.density[at]
                if profiles and profiles.density and compared[at]
                else None,
                words=card.training_words.get(card.varieties[at], 0),
                rank_interval=ranks.get(at),
                summed_correlation_interval=resamples
                and summed_interval(total, resamples.summed[:, at]),
                distinctness_interval=resamples
                and distinctness_interval(apart, resamples.distinctness[:, at]),
            )
        )
    left_out = [name for name, own in zip(card.varieties, compared, strict=True) if not own]
    cautions = _size_effect(rows[: len(ranked)])
    if left_out:
        cautions["unevaluated"] = (
            f"There is too little text to evaluate {listed(left_out)}, so that is left out of the "
            "ranking and the closest pairs."
        )
    return Uniqueness(
        uniqueness=rows, unevaluated=left_out, meaningless=meaningless, cautions=cautions
    )


def _meaningless(evidence: Evidence) -> dict[str, str]:
    found, profiles = {}, evidence.profiles
    if sum(evidence.card.compared) == 2:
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
    if len(rows) < 4 or np.ptp(sizes) < np.log(1.5):
        return {}
    r = correlation(sizes, np.array([row.summed_correlation for row in rows]))
    if r is None or r > -0.5:
        return {}
    caution = (
        f"The varieties with more training text rank as more unique (r = {-r:.2f}), as they would "
        "by size alone. Train with max_train_samples to make their sizes equal."
    )
    return {"uniqueness": caution}
