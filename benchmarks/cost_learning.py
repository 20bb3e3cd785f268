"""Learning the bundled phonetic costs, and their guide, from gold alignments.

The costs of letters come from how often they meet in gold columns. The guide is a conditional
random field on top: an alignment's probability p falls exponentially with its cost, and the amounts
maximise the sum of log(1 + p) over the gold alignments, less a penalty on their squares. With
log(p), the few gold alignments that follow morphology and not sound would rule the fit. Every
constant was chosen by cross-validation within the tuning half.
"""

from dataclasses import replace

import numpy as np
from numba import njit
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from benchmarks import bdpa
from isogloss.phonetics import CostTable, segment
from isogloss.phonetics.alignment.costs import corrected_chart, sensible_pairs
from isogloss.phonetics.alignment.guide import LEAST, SHAPE, trait_values
from isogloss.phonetics.atlas.pmi import pmi_costs
from isogloss.phonetics.sounds import symbols
from isogloss.phonetics.sounds.articulation import chart_distances

EVIDENCE, CHART_SHARE = 0.3, 0.25
"""What a gold column counts for against the chart, and the chart's own share of each cost."""
SHARPNESS = 8
"""Nats to a unit of cost."""
PENALTIES = (20, 100, 200, 200, 100, 150, 300, 150, 150, 150)
SHARED_PENALTY = 5
"""For each trait's amounts, and for one more that all its pairs of equal values share."""


def learn(files):
    """A cost table with a guide, from some `bdpa.Gold` alignments."""
    forms, lattices, paths, weights = _examples(files)
    codes = np.append(0, forms.codes)
    keys, cells = np.unique(np.concatenate(lattices, axis=None), return_inverse=True)
    first, second = np.divmod(keys, len(codes))
    shapes = np.array([lattice.shape for lattice in lattices])
    steps = np.searchsorted(keys, np.concatenate(paths))
    owners = np.repeat(np.arange(len(paths)), [*map(len, paths)])
    golden = csr_array((np.ones(len(steps)), (owners, steps)), (len(paths), len(keys)))

    pairs = codes[first], codes[second]
    table = _letter_costs(forms.segments, *pairs, weights @ golden)
    plain = corrected_chart(forms.segments, table)[pairs]
    allowed, differ = sensible_pairs(forms.segments)[pairs], pairs[0] != pairs[1]

    size, blocks, penalty = SHAPE[1], [], []
    values = np.pad(trait_values(forms), ((1, 0), (0, 0))).astype(int)
    for own, weight in zip(values.T, PENALTIES, strict=True):
        entries = np.arange(len(keys)), _key(own[first], own[second], size)
        blocks.append(csr_array((np.ones(len(keys)), entries), (len(keys), size**2)))
        blocks.append(csr_array((own[first] == own[second])[:, None]))
        penalty += [weight] * size**2 + [SHARED_PENALTY]
    design, penalty = hstack(blocks, format="csr"), np.array(penalty)

    def loss(amounts):
        above = 30 * (plain + design @ amounts - LEAST)  # a smooth floor
        costs = differ * (LEAST + np.logaddexp(0, above) / 30)
        gold, odds = np.exp(-SHARPNESS * (golden @ costs)), np.exp(-SHARPNESS * costs) * allowed
        pull, expected = weights.copy(), np.zeros(len(keys))
        total = _expect(odds, cells, shapes, gold, pull, expected)
        slope = design.T @ (SHARPNESS * (pull @ golden - expected) * differ * expit(above))
        return total + penalty @ amounts**2, slope + 2 * penalty * amounts

    fit = minimize(loss, 0.0 * penalty, jac=True, method="L-BFGS-B", options={"ftol": 1e-5})
    parts = fit.x.reshape(len(PENALTIES), -1)
    upper, shared = parts[:, :-1].reshape(SHAPE), parts[:, -1, None, None]
    amounts = upper + np.triu(upper, 1).transpose(0, 2, 1) + shared * np.eye(size)
    return replace(table, guide=amounts.round(3))


def _key(first, second, count):
    return np.minimum(first, second) * count + np.maximum(first, second)


def _examples(files):
    """The forms, and for each pair its table of places, its gold path and its weight."""
    texts = list({bdpa.form(row): 0 for gold in files for row in gold.distinct()})
    forms = segment(texts, bdpa.MARKS, segmented=True)
    spans = zip(texts, np.split(np.arange(len(forms.codes)) + 1, forms.offsets[1:-1]), strict=True)
    places = {text: np.append(0, span) for text, span in spans}
    codes, allowed = np.append(0, forms.codes), sensible_pairs(forms.segments)
    lattices, paths, weights = [], [], []
    for pairs in (gold.pairs() for gold in files):
        for pair in pairs:
            a, b = (places[bdpa.form(row)] for row in pair)
            filled = np.array(bdpa.gold_shape(*pair))
            i, j = (filled.cumsum(axis=0) * filled).T
            whole = (i.max() + 1, j.max() + 1) == (len(a), len(b))
            if whole and allowed[codes[a[i]], codes[b[j]]].all():
                lattices.append(_key(a[:, None], b, len(codes)))
                paths.append(_key(a[i], b[j], len(codes)))
                weights.append(len(pairs) ** -0.5)  # pairs of one word are not independent
    return forms, lattices, paths, np.array(weights)


def _letter_costs(segments, first, second, met):
    """A table of the IPA's letters, where segments `first[k]` and `second[k]` `met[k]` times."""
    every = segment(list(symbols.VOWELS + symbols.CONSONANTS)).segments
    letters = [each for each in every if each.text == each.base or not each.base]
    rows = {each.base: row for row, each in enumerate(letters)}
    own = np.array([rows.get(each.base[:1], -1) for each in segments])
    counts = np.zeros((len(letters) + 1,) * 2)
    np.add.at(counts, (own[first], own[second]), EVIDENCE * met)
    counts = (counts + counts.T)[:-1, :-1]
    values = (1 - CHART_SHARE) * pmi_costs(counts, letters) + CHART_SHARE * chart_distances(letters)
    np.fill_diagonal(values, 0)
    values = np.where(sensible_pairs(letters), values.round(3), np.nan)
    return CostTable.of([each.text for each in letters[1:]], values, counts > 1, source="phonetic")


@njit
def _expect(odds, cells, shapes, gold, weights, expected):
    """Return the loss. Add up how often each pair of codes is expected, and scale `weights` by how
    hard each pair of forms pulls.

    A deletion never follows an insertion, so that each alignment is counted once.
    """
    total, start = 0.0, 0
    for pair in range(len(shapes)):
        n, m = shapes[pair]
        own = cells[start : start + n * m].reshape(n, m)
        start += n * m
        free, every = np.zeros((n, m)), np.zeros((n, m))  # paths that end in no insertion; all
        free[0, 0] = 1
        for i in range(n):
            for j in range(m):
                if i:
                    free[i, j] = free[i - 1, j] * odds[own[i, 0]]
                    free[i, j] += every[i - 1, j - 1] * odds[own[i, j]] if j else 0
                every[i, j] = free[i, j] + (every[i, j - 1] * odds[own[0, j]] if j else 0)
        chance = gold[pair] / every[-1, -1]
        total -= weights[pair] * np.log1p(chance)
        weights[pair] *= chance / (1 + chance)
        to_free, to_every = np.zeros((n, m)), np.zeros((n, m))  # the slopes of that sum
        to_every[-1, -1] = weights[pair] / every[-1, -1]
        for i in range(n - 1, -1, -1):
            for j in range(m - 1, -1, -1):
                to_free[i, j] += to_every[i, j]
                if j:
                    flow = to_every[i, j] * odds[own[0, j]]
                    to_every[i, j - 1] += flow
                    expected[own[0, j]] += flow * every[i, j - 1]
                if i:
                    flow = to_free[i, j] * odds[own[i, 0]]
                    to_free[i - 1, j] += flow
                    expected[own[i, 0]] += flow * free[i - 1, j]
                if i and j:
                    flow = to_free[i, j] * odds[own[i, j]]
                    to_every[i - 1, j - 1] += flow
                    expected[own[i, j]] += flow * every[i - 1, j - 1]
    return total
