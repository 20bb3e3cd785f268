"""Which way of grouping places into varieties their text bears out best (Dunn 2019, 4.1)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from isogloss.corpus import Corpus, Documents, folds
from isogloss.errors import InputError
from isogloss.progress import Progress, part, silent
from isogloss.schemas.models.classification import CrossValidation, Groups, Score, TrainOptions
from isogloss.schemas.models.comparisons import Candidate, Comparison
from isogloss.schemas.models.groupings import GroupingOptions
from isogloss.similarity.groups import group_of
from isogloss.tables.labels import fold
from isogloss.varieties import Design, metrics

_DEFAULTS = GroupingOptions()
_FOLDS = 5
_HELD_OUT = {
    "places": "Whole places were held out, so a score says how well a grouping carries over to a "
    "place that the classifier has not seen.",
    "documents": "Documents were held out and every place was seen in training, so even an "
    "arbitrary grouping can beat chance. Compare the groupings with each other.",
}


def rank_groupings(
    corpus: Corpus,
    groupings: Mapping[str, Groups],
    options: GroupingOptions = _DEFAULTS,
    progress: Progress = silent,
) -> Comparison:
    """Cross-validate a classifier for each grouping of the corpus's varieties, on the same text.

    A place that no grouping names is left out. One that only some name stands alone in the others.
    """
    if corpus.summary.label_lists:
        raise InputError("label_lists", "Groupings need one place for each text, not a list.")
    assignments, notes = _assignments(corpus.varieties, groupings)
    sizes = [size for own in assignments.values() for size in Counter(own.values()).values()]
    hold_out = options.hold_out or ("places" if min(sizes, default=0) > 1 else "documents")
    base = Design.of(corpus, TrainOptions(**options.model_dump(exclude={"hold_out"})))
    candidates = []
    for done, (name, assignment) in enumerate(assignments.items()):
        own = part(progress, done / len(assignments), (done + 1) / len(assignments))
        k = options.folds or _FOLDS
        candidates.append(_candidate(name, assignment, base, k, hold_out == "places", own))
    candidates.sort(key=lambda c: np.inf if c.above_chance is None else -c.above_chance)
    return Comparison(
        of="groupings",
        candidates=candidates,
        language=corpus.language,
        sample_words=base.options.sample_words or 0,
        sampling=base.options.sampling or "consecutive",
        seed=options.seed,
        feature_set=base.features.spec.name,
        hold_out=hold_out,
        corpus_digest=corpus.summary.digest,
        notes=[_HELD_OUT[hold_out], *notes],
    )


def _assignments(
    places: list[str], groupings: Mapping[str, Groups]
) -> tuple[dict[str, dict[str, str]], list[str]]:
    """For each grouping, the group of each place that takes part."""
    spellings, found, unknown = {fold(place): place for place in places}, {}, set()
    for name, groups in groupings.items():
        groups = {g: [spellings.get(fold(p), p) for p in members] for g, members in groups.items()}
        named = {place for members in groups.values() for place in members}
        if named >= set(places):  # What else it names is then no slip for one of them.
            unknown |= named - set(places)
            groups = {g: [p for p in members if p in places] for g, members in groups.items()}
        found[name] = group_of(groups, places, f"the grouping {name!r}")
    used = [place for place in places if any(place in own for own in found.values())]
    if not used:
        raise InputError("no_groupings", "No grouping names any place.")
    notes = [
        f"{cause}: {', '.join(sorted(names)[:30])}{', …' if len(names) > 30 else ''}."
        for cause, names in (
            ("Left out, since no grouping names them", set(places) - set(used)),
            ("Named, but without text in the corpus", unknown),
        )
        if names
    ]
    return {name: {p: own.get(p, p) for p in used} for name, own in found.items()}, notes


def _candidate(
    name: str, assignment: dict[str, str], base: Design, k: int, by_place: bool, progress: Progress
) -> Candidate:
    sizes = Counter(assignment.values())
    classes = sorted(sizes)
    groups = {group: [p for p in assignment if assignment[p] == group] for group in classes}
    blank = Candidate(name=name, varieties=classes, groups=groups, cross_validation=None)
    if len(classes) < 2:
        return blank.model_copy(update={"reason": "It has only one group."})
    if by_place and min(sizes.values()) < 2:
        return blank.model_copy(update={"reason": "A group of one place has none to hold out."})

    places, seed = base.corpus, base.options.seed
    codes = [classes.index(assignment[p]) if p in assignment else -1 for p in places.varieties]
    corpus = places.relabel(classes, np.array(codes, np.int32)[places.labels])
    documents = np.flatnonzero(corpus.labels >= 0)
    if by_place:
        whole_places = replace(corpus, index=corpus.index._replace(groups=places.labels))
        parts = folds(whole_places, documents, min(k, *sizes.values()), seed)
    else:
        parts = folds(places, documents, k, seed)
    split = replace(base.split, train=documents, dev=documents[:0], test=documents[:0])
    design = replace(base, corpus=corpus, split=split).tuned(part(progress, 0, 0))

    scores = []
    for done, (rest, held) in enumerate(parts):
        own = part(progress, done / len(parts), (done + 1) / len(parts))
        own(0, f"Fold {done + 1} of {len(parts)}")
        found = _fold(replace(design, features=base.learned_from(rest).features), rest, held, own)
        scores += [found] if found else []
    if len(scores) < 2:
        return blank.model_copy(update={"reason": "There is too little text for two folds."})
    (weighted, macro), (weighted_chance, macro_chance) = np.transpose(scores, (1, 2, 0)).tolist()
    validation = CrossValidation(
        folds=len(scores), weighted_f1=metrics.spread(weighted), macro_f1=metrics.spread(macro)
    )
    chance = Score(weighted_f1=np.mean(weighted_chance), macro_f1=np.mean(macro_chance))
    gain = (validation.macro_f1.mean - chance.macro_f1) / (1 - chance.macro_f1)
    return blank.model_copy(
        update={"cross_validation": validation, "chance": chance, "above_chance": gain}
    )


def _fold(
    design: Design, rest: Documents, held: Documents, progress: Progress
) -> list[list[float]] | None:
    """Weighted and macro F1, then those of guessing each group as often as it occurs."""
    test = design.test_samples(held)
    shares = test.truth.sum(axis=0) / max(len(test), 1)
    if np.count_nonzero(shares) < 2:
        return None
    score = metrics.score(test.truth, metrics.likeliest(design.margins(rest, test, progress)))
    return [[score.weighted_f1, score.macro_f1], [shares @ shares, 1 / np.count_nonzero(shares)]]
