"""Costs learned from a word list, by pointwise mutual information (Wieling et al. 2012).

docs/methods/phonetic-distance.md gives the departures from that paper, and their effect.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Codes, Flags, Floats
from isogloss.errors import InputError
from isogloss.phonetics.alignment.cost_tables import CostTable
from isogloss.phonetics.alignment.costs import UNIT, Costs, sensible_pairs
from isogloss.phonetics.alignment.paths import count_columns
from isogloss.phonetics.atlas.words import Word, words_of
from isogloss.phonetics.sounds.alphabet import Segment
from isogloss.phonetics.sounds.articulation import chart_distances
from isogloss.phonetics.wordlists.wordlist import WordList
from isogloss.progress import Progress, silent
from isogloss.schemas.phonetics.costs import PmiOptions

_SHARPNESS = 5
"""Nats of mutual information to a unit of distance in the chart."""
_LETTER_PRIOR, _SEGMENT_PRIOR = 1, 2
"""How many observations the chart is worth for two letters, and their letters for two segments."""
_CHART_SHARE = 0.2
_GAP_PENALTY = 1
_SETTLED = 0.001
_MOST_PAIRS = 2_000_000
_ENOUGH_PER_LETTER = 50


def learn_costs(
    wordlist: WordList, options: PmiOptions | None = None, progress: Progress = silent
) -> CostTable:
    """Align the forms of each word, make frequent correspondences cheap, and repeat.

    Costs run from just over 0 to 1. Where a pair is rare, its cost leans on the IPA chart.
    """
    options = options or PmiOptions()
    wordlist.require_transcriptions("Learning costs")
    forms = wordlist.segment(options)
    words = words_of(wordlist, forms)
    if not words:
        raise InputError(
            "no_shared_words", "No two sites share a word, so no costs can be learned."
        )
    pairs, weights = _pairs(words)
    evidence = sum(int(forms.lengths[word.forms].sum()) for word in words)
    chart, allowed = chart_distances(forms.segments), sensible_pairs(forms.segments)
    letters = _letters(forms.segments)
    values, settled, rounds = _bounded(chart, allowed), False, 0
    while not settled and rounds < options.rounds:
        progress(1 - 0.7**rounds, f"learning costs, round {rounds + 1}")
        costs = Costs(np.rint(values * UNIT).astype(np.int64), allowed)
        counts = count_columns(forms, costs, pairs, weights)
        # Pairs of sites are not independent: a form is evidence once, however many sites use it.
        counts *= evidence / counts[1:].sum()
        learned = pmi_costs(counts, forms.segments)
        learned = _bounded((1 - _CHART_SHARE) * learned + _CHART_SHARE * chart, allowed)
        changed = counts - np.diag(np.diag(counts))
        settled = np.vdot(changed, np.abs(learned - values)) <= _SETTLED * changed.sum()
        values, rounds = learned, rounds + 1

    differences, wanted = round(changed[1:].sum()), _ENOUGH_PER_LETTER * int(letters.max())
    notes = []
    if differences < wanted:
        notes.append(
            f"There is too little data to learn costs well: {differences:,} differences between "
            f"forms, where {letters.max():,} sounds need {wanted:,}. The costs lean on the IPA "
            "chart. Use more sites or words, or costs learned from a larger atlas."
        )
    if not settled:
        notes.append(f"The costs were still changing after {rounds} rounds.")
    return CostTable.of(
        [segment.text for segment in forms.segments[1:]],
        values.round(6),
        changed > changed.sum() / 2000,
        source="pmi",
        options=options,
        wordlist_digest=wordlist.summary.digest,
        rounds=rounds,
        settled=settled,
        differences=differences,
        enough_data=differences >= wanted,
        notes=notes,
    )


def pmi_costs(counts: Floats, segments: Sequence[Segment]) -> Floats:
    """One round's costs, in the units of the IPA chart, from how often each two segments met."""
    prior = chart_distances(segments), sensible_pairs(segments), _letters(segments)
    return _costs(_information(counts, *prior), counts > 0)


def _pairs(words: Sequence[Word]) -> tuple[Codes, Floats]:
    """The pairs of forms of one word, each with the number of pairs of answers that it stands for.

    In a large atlas they are sampled, by that number, so that every common pair is kept.
    """
    share = _MOST_PAIRS / sum(len(word.forms) * (len(word.forms) + 1) / 2 for word in words)
    random, pairs, weights = np.random.default_rng(0), [], []
    for word in words:
        counts = np.bincount(word.answers).astype(np.float64)
        first, second = np.triu_indices(len(counts))
        weight = np.where(first == second, (counts[first] - 1) / 2, counts[second]) * counts[first]
        least = weight.mean() / share if share < 1 else 1
        kept = random.random(len(weight)) * least < weight
        pairs.append(word.forms.astype(np.int32)[np.column_stack([first[kept], second[kept]])])
        weights.append(np.maximum(weight[kept], least))
    return np.concatenate(pairs), np.concatenate(weights)


def _letters(segments: Sequence[Segment]) -> NDArray[np.intp]:
    """A number for each segment's first letter. The gap's is 0."""
    return np.unique([segment.base[:1] for segment in segments], return_inverse=True)[1]


def _information(
    counts: Floats, chart: Floats, allowed: Flags, letters: NDArray[np.intp]
) -> Floats:
    """log(observed / expected), shrunk towards the letters', and theirs towards the chart."""
    totals = counts.sum(axis=1) + 0.3
    expected = np.outer(totals, totals) / totals.sum()
    ratio = np.exp(-_SHARPNESS * chart) * allowed
    ratio[0, 0] = 0
    ratio *= totals.sum() / np.vdot(ratio, expected)
    cells = letters[:, None] * (letters.max() + 1) + letters
    seen, due = (np.bincount(cells.ravel(), side.ravel()) for side in (counts, ratio * expected))
    ratio *= ((seen + _LETTER_PRIOR) / (due + _LETTER_PRIOR))[cells]
    ratio *= (counts + _SEGMENT_PRIOR) / (ratio * expected + _SEGMENT_PRIOR)
    information: Floats = np.log(ratio + 1e-6)
    return information


def _costs(information: Floats, seen: Flags) -> Floats:
    """How far each pair falls short of the closest ones, which still cost a little."""
    different = ~np.eye(len(seen), dtype=bool)
    scores = information[different & seen]
    top = np.quantile(scores, 0.95) if len(scores) else information.max()
    costs: Floats = np.maximum(top - information, 0.05)
    costs[0] += _GAP_PENALTY
    costs[:, 0] += _GAP_PENALTY
    return costs / _SHARPNESS


def _bounded(costs: Floats, allowed: Flags) -> Floats:
    """Scale to 1. A substitution that is dearer than any two gaps is never made, so can be cut."""
    ceiling = min(2.01 * costs[0, 1:].max(), max(costs[allowed].max(), 1))
    bounded = np.where(allowed, np.minimum(costs / ceiling, 1), 1)
    np.fill_diagonal(bounded, 0)
    return bounded
