"""Learning the amounts of `alignment.traits` from gold alignments.

The model is a conditional random field: an alignment's probability p falls exponentially with its
cost. The amounts maximise the sum of log(1 + p) over the gold alignments, less a penalty on their
squares. With log(p), the few gold alignments that follow morphology and not sound would rule the
fit. Every constant was chosen by leaving groups of languages out of the tuning half.
"""

from dataclasses import replace

import numpy as np
from numba import njit
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from benchmarks import bdpa
from isogloss.phonetics import CostTable, segment
from isogloss.phonetics.alignment import traits
from isogloss.phonetics.alignment.costs import sensible_pairs
from isogloss.phonetics.sounds import symbols
from isogloss.phonetics.sounds.articulation import chart_distances

SHARPNESS = 8
"""Nats to a unit of cost."""
PENALTIES = {
    "kind": 20,
    "manner": 100,
    "kind_before": 100,
    "manner_before": 150,
    "place": 200,
    "shape": 200,
    "letter": 200,
    "context": 300,
}
SHARED_PENALTY = 50 / 9
"""On one more amount for each trait, which all its pairs of equal values share."""


def learn(files):
    """A cost table with traits, from some `bdpa.Gold` alignments."""
    segments, lattices, paths, weights = _examples(files)
    keys, cells = np.unique(np.concatenate(lattices, axis=None), return_inverse=True)
    first, second = np.divmod(keys, len(segments))
    shapes = np.array([lattice.shape for lattice in lattices])
    steps = np.searchsorted(keys, np.concatenate(paths))
    owners = np.repeat(np.arange(len(paths)), [*map(len, paths)])
    golden = csr_array((np.ones(len(steps)), (owners, steps)), (len(paths), len(keys)))

    names, blocks, penalty = {}, [], []
    for trait in traits.TRAITS:
        names[trait], rows = np.unique(traits.values_of(trait, segments), return_inverse=True)
        size, own = len(names[trait]), _key(rows[first], rows[second], len(names[trait]))
        blocks.append(
            csr_array((np.ones(len(own)), (np.arange(len(own)), own)), (len(own), size**2))
        )
        blocks.append(csr_array((rows[first] == rows[second])[:, None]))
        penalty += [PENALTIES[trait]] * size**2 + [SHARED_PENALTY]
    design, penalty = hstack(blocks, format="csr"), np.array(penalty)
    written = np.array([each.text for each in segments])
    differ = written[first] != written[second]
    chart, allowed = (
        chart_distances(segments)[first, second],
        sensible_pairs(segments)[first, second],
    )

    def loss(amounts):
        above = 30 * (chart + design @ amounts - traits.LEAST)  # a smooth floor
        costs = differ * (traits.LEAST + np.logaddexp(0, above) / 30)
        gold, odds = np.exp(-SHARPNESS * (golden @ costs)), np.exp(-SHARPNESS * costs) * allowed
        pull, expected = weights.copy(), np.zeros(len(keys))
        total = _expect(odds, cells, shapes, gold, pull, expected)
        slope = design.T @ (SHARPNESS * (pull @ golden - expected) * differ * expit(above))
        return total + penalty @ amounts**2, slope + 2 * penalty * amounts

    fit = minimize(
        loss, np.zeros(len(penalty)), jac=True, method="L-BFGS-B", options={"ftol": 1e-6}
    )
    parts = np.split(fit.x, np.cumsum([len(own) ** 2 + 1 for own in names.values()]))
    learned = {}
    for (trait, own), part in zip(names.items(), parts, strict=False):
        upper = part[:-1].reshape(len(own), -1)
        amounts = upper + np.triu(upper, 1).T + part[-1] * np.eye(len(own))
        learned[trait] = traits.Trait(own.tolist(), np.pad(amounts.round(3), (0, 1)))
    return _table(learned)


def _key(first, second, count):
    return np.minimum(first, second) * count + np.maximum(first, second)


def _examples(files):
    """The segments, and for each pair its table of codes, its gold path and its weight."""
    texts = list({bdpa.form(row): 0 for gold in files for row in gold.rows})
    forms = segment(texts, bdpa.MARKS, segmented=True).in_context()
    codes = {text: np.append(0, forms[k]) for k, text in enumerate(texts)}
    count, allowed = len(forms.segments), sensible_pairs(forms.segments)
    lattices, paths, weights = [], [], []
    for pairs in (gold.pairs() for gold in files):
        for pair in pairs:
            a, b = (codes[bdpa.form(row)] for row in pair)
            filled = np.array(bdpa.gold_shape(*pair))
            i, j = (filled.cumsum(axis=0) * filled).T
            if (i.max() + 1, j.max() + 1) == (len(a), len(b)) and allowed[a[i], b[j]].all():
                lattices.append(_key(a[:, None], b, count))
                paths.append(_key(a[i], b[j], count))
                weights.append(len(pairs) ** -0.5)  # pairs of one word are not independent
    return forms.segments, lattices, paths, np.array(weights)


def _table(learned):
    """With the costs of bare letters out of context, for people to look at."""
    letters = segment(list(symbols.VOWELS + symbols.CONSONANTS)).segments
    allowed, values = sensible_pairs(letters), traits.trait_costs(letters, learned).round(3)
    np.fill_diagonal(values, 0)
    texts, values = [each.text for each in letters[1:]], np.where(allowed, values, np.nan)
    return replace(CostTable.of(texts, values, allowed, source="phonetic"), traits=learned)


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
