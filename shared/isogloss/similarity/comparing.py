"""Every measure of a model's varieties, in one result."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss import clustering
from isogloss.arrays import Floats
from isogloss.clustering.pairs import condensed, correlation
from isogloss.errors import InputError
from isogloss.schemas.models.classification import Groups
from isogloss.schemas.models.similarity import (
    GroupTest,
    PairMeasure,
    Similarity,
    SimilarityOptions,
    Uniqueness,
    VarietyMeasure,
)
from isogloss.similarity.agreement import agreement
from isogloss.similarity.circles import circles
from isogloss.similarity.evidence import Evidence
from isogloss.similarity.groups import group_of, group_tests
from isogloss.similarity.intervals import Resamples, square_interval
from isogloss.similarity.uniqueness import uniqueness

_DEFAULTS = SimilarityOptions()
_FIELDS: dict[VarietyMeasure, str] = {
    "f1": "f1",
    "uniqueness": "summed_correlation",
    "distinctness": "distinctness",
    "density": "density",
}


def compare(
    evidence: Evidence,
    other: Evidence | None = None,
    options: SimilarityOptions = _DEFAULTS,
    resamples: Resamples | None = None,
) -> Similarity:
    """Compare a model's varieties, and the model with an `other`. `resamples` add intervals."""
    card, weights, resemblance = evidence.card, evidence.weights, evidence.resemblance
    ranking, groups = uniqueness(evidence, resamples), _groups(evidence, options)
    meaningless = dict(ranking.meaningless)
    measure = options.cluster_by or ("errors" if resemblance is None else "resemblance")
    if measure in meaningless:
        meaningless.setdefault(
            "clustering", f"There is no {measure} to go by. {meaningless[measure]}"
        )
    tree = layout = None
    if "clustering" not in meaningless:
        distances, refits = _distances(evidence, measure, resamples)
        tree = clustering.dendrogram(card.varieties, distances, options.linkage, refits)
        layout = clustering.layout(card.varieties, distances)
    return Similarity(
        uniqueness=ranking.uniqueness,
        unevaluated=ranking.unevaluated,
        meaningless=meaningless,
        cautions=ranking.cautions | _cautions(evidence, resamples),
        varieties=card.varieties,
        feature_set=card.features.name,
        corpus_digest=card.corpus_digest,
        options=options.model_copy(update={"groups": groups, "cluster_by": measure}),
        resemblance=_listed(resemblance),
        cosine=weights.cosine.tolist(),
        spearman=weights.spearman.tolist(),
        errors=_listed(evidence.errors),
        error_shares=_listed(evidence.error_shares),
        error_rates=_listed(evidence.error_rates),
        dendrogram=tree,
        clusters=clustering.cut(tree, options.clusters) if tree and options.clusters else None,
        layout=layout,
        group_tests=_tests(groups, ranking) if groups else [],
        agreement=agreement(evidence, other, options.seed) if other else None,
        resamples=len(resamples.cosine) if resamples else 0,
        cosine_interval=resamples and square_interval(weights.cosine, resamples.cosine),
        resemblance_interval=(
            None
            if resemblance is None or resamples is None
            else square_interval(resemblance, resamples.resemblance)
        ),
    )


def _listed(square: NDArray[Any] | None) -> Any:
    return None if square is None else square.tolist()


def _groups(evidence: Evidence, options: SimilarityOptions) -> Groups | None:
    card = evidence.card
    if options.groups is None:
        english = (card.language or "").lower().replace("_", "-").split("-")[0] in ("en", "eng")
        return circles(card.varieties) if english else None
    grouped = group_of(options.groups, card.varieties)
    if len(options.groups) != 1:
        return options.groups
    if "the rest" in options.groups:
        raise InputError("too_few_groups", "Give a second group, or the first another name.")
    return options.groups | {"the rest": [v for v in card.varieties if v not in grouped]}


def _tests(groups: Groups, ranking: Uniqueness) -> list[GroupTest]:
    measures = {
        measure: {row.variety: getattr(row, field) for row in ranking.uniqueness}
        for measure, field in _FIELDS.items()
    }
    return [
        test.model_copy(update={"reason": ranking.meaningless.get(test.measure, test.reason)})
        for test in group_tests(groups, measures)
    ]


def _distances(
    evidence: Evidence, measure: PairMeasure, resamples: Resamples | None
) -> tuple[Floats, list[Floats]]:
    """Distances that grow as the measure shrinks, and those of each refit if there are any."""
    if measure == "errors":
        rates = np.array(evidence.error_rates)
        return 1 - np.sqrt(rates), []
    own = np.array(evidence.resemblance if measure == "resemblance" else evidence.weights.cosine)
    refits = getattr(resamples, measure) if resamples else []
    # The straight distance between two directions, which a layout can reproduce exactly.
    chords = [np.sqrt(2 - 2 * cosines) for cosines in (own, *refits)]
    return chords[0], chords[1:]


def _cautions(evidence: Evidence, resamples: Resamples | None) -> dict[str, str]:
    found = {}
    if evidence.profiles and evidence.profiles.confounded:
        found["resemblance"] = (
            "Some varieties share too few registers with the others to tell register from place, "
            "so their resemblance and distinctness reflect both."
        )
    if untested := ", ".join(evidence.untested):
        found["errors"] = f"These had no test sample, so their errors are undercounted: {untested}."
    if evidence.resemblance is not None and len(evidence.resemblance) > 2:
        r = correlation(condensed(evidence.weights.cosine), condensed(evidence.resemblance))
        if r is not None and r < 0.5:
            found["cosine"] = (
                f"The cosine of the weights does not follow resemblance here (r = {r:.2f}). "
                "Weights stress what separates close varieties, so read resemblance for which are "
                "related."
            )
    if resamples and (thin := ", ".join(resamples.thin)):
        found["intervals"] = f"These have few documents, so their intervals are too narrow: {thin}."
    return found
