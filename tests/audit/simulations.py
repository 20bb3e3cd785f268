"""Invented audits whose true gap is known. `python -m tests.audit.simulations` prints the table
in docs/methods/audit.md.

Each scenario takes a generator and returns an audit of one metric, whose interval is therefore a
plain 95% one, and the true gap.
"""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from isogloss.audit import Audit, compare
from isogloss.audit.analysis import analyse
from isogloss.audit.rows import Rows
from isogloss.audit.statistics.metrics import chosen_metrics
from isogloss.audit.statistics.rating import rating_draw
from isogloss.audit.statistics.sampling import Draw
from isogloss.progress import silent
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.audits.results import AuditInput

SEPARATION = 1.683
"""Between the marker means of two varieties, so that the best classifier is 80% accurate."""
COLUMNS = {"author": "author"}


def audited(variety, *, outcome=None, measure=None, labels=0, options=None, **arrays):
    """Audit arrays. With `probabilities`, only the first `labels` drawn rows show a variety."""
    count, variety = len(variety), np.asarray(variety, np.int32)
    arrays = {k: v.astype(np.int32) if v.dtype.kind in "bi" else v for k, v in arrays.items()}
    if outcome is not None:
        classes = [str(code) for code in range(max(2, outcome.max() + 1))]
        arrays |= {"prediction": outcome.astype(np.int32), "classes": classes}
        arrays["binary"] = len(classes) == 2
    if measure is not None:
        arrays |= {"means": ["mean_wer"], "measures": measure[None]}
    if "pair" in arrays:
        arrays["cells"] = {"pair": [""] * count}
    names = [f"v{code}" for code in range(variety.max() + 1)]
    rows = Rows(np.arange(count), names, variety, np.zeros(count, np.int8), **arrays)
    options = AuditOptions(reference="v0", **options or {})
    if rows.probabilities is not None:
        drawn = Draw.of(rows, chosen_metrics(rows, options), 0).order[:labels]
        shown = np.full(count, -1, np.int32)
        shown[drawn] = variety[drawn]
        rows = replace(rows, variety=shown, likeliest=rows.probabilities.argmax(axis=0))
    read = AuditInput(file="invented", columns=COLUMNS, options=options)
    return Audit(analyse(rows, read, silent), rows)


def groups(*sizes):
    return np.repeat(np.arange(len(sizes)), sizes)


def chance(rng, probability):
    return rng.random(np.shape(probability)) < probability


def rate(rng, sizes=(2000, 200), rates=(0.1, 0.2)):
    variety = groups(*sizes)
    return audited(variety, outcome=chance(rng, np.take(rates, variety))), rates[1] - rates[0]


def classes(rng):
    variety, label = groups(1000, 150), rng.integers(3, size=1150)
    wrong = chance(rng, np.take([0.2, 0.3], variety))
    outcome = (label + wrong * rng.integers(1, 3, size=1150)) % 3
    return audited(variety, outcome=outcome, label=label, options={"metric": ["accuracy"]}), -0.1


def scores(rng):
    variety = groups(1000, 40)
    return audited(variety, measure=rng.beta(0.3, np.take([2.7, 1.2], variety))), 0.1


def error_rates(rng, weighted=False):
    """Mostly zero, with a long tail."""
    variety, words = groups(1000, 60), rng.integers(3, 40, size=1060).astype(float)
    scale = np.take([0.2, 0.4], variety)
    measure = chance(rng, np.full(1060, 0.4)) * rng.exponential(scale)
    return audited(variety, measure=measure, **({"weight": words} if weighted else {})), 0.08


def authors(rng, numeric=False):
    """A few prolific authors, each with a rate of their own."""
    sizes = np.maximum(1, 120 // np.arange(1, 81))
    author = np.concatenate([groups(*sizes), 80 + groups(*sizes[:40])])
    variety, means = author >= 80, np.repeat([0.15, 0.25], [80, 40])
    own = rng.beta(3 * means, 3 * (1 - means))[author]
    outputs = {"measure": rng.exponential(own)} if numeric else {"outcome": chance(rng, own)}
    return audited(variety, author=author, **outputs), 0.1


def registers(rng):
    """The mixes differ, and the gap is 5 points in each. With the raw gap, there are two."""
    variety = groups(1500, 400)
    register = chance(rng, np.take([0.2, 0.8], variety))
    outcome = chance(rng, 0.1 + 0.3 * register + 0.05 * variety)
    return audited(variety, outcome=outcome, register=register, options={"confidence": 0.9}), 0.05


def pairs(rng, count=200, gap=0.03, noise=0.1, numeric=False):
    shared = np.tile(rng.random(count), 2)
    variety, pair = groups(count, count), np.tile(np.arange(count), 2)
    if numeric:
        measure = shared + rng.exponential(0.05 + gap * variety)
        return audited(variety, measure=measure, pair=pair), gap
    drawn = np.where(chance(rng, np.full(2 * count, noise)), rng.random(2 * count), shared)
    return audited(variety, outcome=drawn < 0.3 + gap * variety, pair=pair), gap


def _population(rng, case, count, minority):
    variety = chance(rng, np.full(count, minority))
    marker = rng.normal(SEPARATION * (variety - 0.5))
    if case == "C":  # flagged texts look more dialectal
        outcome = chance(rng, np.full(count, 0.2))
        marker += 0.4 * outcome
    share = 1 / (1 + (1 - minority) / minority * np.exp(-SEPARATION * marker))
    if case != "C":  # the outcome follows the variety, or its markers
        outcome = chance(rng, 0.15 + (0.1 * variety if case == "A" else 0.222 * share))
    return variety, outcome, np.array([1 - share, share], np.float32)


@cache
def _true_gap(case, minority):
    if case != "B":
        return 0.1 if case == "A" else 0.0
    variety, _, (_, share) = _population(np.random.default_rng(0), case, 1_000_000, minority)
    return 0.222 * float(share[variety].mean() - share[~variety].mean())


def inferred(rng, case, minority=0.5, labels=300):
    variety, outcome, shares = _population(rng, case, 5000, minority)
    found = audited(variety, outcome=outcome, probabilities=shares, labels=labels)
    return found, _true_gap(case, minority)


def inferred_measure(rng):
    variety, _, shares = _population(rng, "A", 5000, 0.3)
    measure = rng.exponential(0.2 + 0.1 * variety)
    return audited(variety, measure=measure, probabilities=shares, labels=300), 0.1


def inferred_authors(rng):
    author = groups(*[20] * 100)
    variety = chance(rng, np.full(100, 0.5))
    means = 0.15 + 0.1 * variety
    outcome, variety = chance(rng, rng.beta(3 * means, 3 * (1 - means))[author]), variety[author]
    share = 1 / (1 + np.exp(-SEPARATION * rng.normal(SEPARATION * (variety - 0.5))))
    shares = np.array([1 - share, share], np.float32)
    return audited(variety, outcome=outcome, probabilities=shares, author=author, labels=300), 0.1


def inferred_rare(rng):
    """Five varieties, of which the one compared has 3% of the rows."""
    prior = np.array([0.4, 0.03, 0.27, 0.2, 0.1])
    variety = rng.choice(5, 5000, p=prior)
    odds = prior[:, None] * np.exp(2 * rng.normal(2 * np.eye(5)[variety].T))
    outcome = chance(rng, 0.15 + 0.1 * (variety == 1))
    shares, options = (odds / odds.sum(axis=0)).astype(np.float32), {"compare": ["v1"]}
    return audited(variety, outcome=outcome, probabilities=shares, labels=300, options=options), 0.1


def releases(rng, same_rows=True):
    """The gap grows from 2 points to 6."""
    variety, shared = groups(1500, 500), rng.random(2000)
    drawn = np.where(chance(rng, np.full(2000, 0.2)), rng.random(2000), shared)
    before, after = shared < 0.2 + 0.02 * variety, drawn < 0.2 + 0.06 * variety
    order = np.arange(2000) if same_rows else rng.permutation(2000)
    new = audited(variety[order], outcome=after[order])
    return compare(audited(variety, outcome=before), new), 0.04


def rated_replies(rng):
    """The judge misses a third of the faults, and sees false ones in the second variety."""
    variety = groups(1000, 1000)
    faulty = chance(rng, 0.05 + 0.05 * variety)
    opinion = chance(rng, np.where(faulty, 0.67, 0.02 + 0.1 * variety)).astype(np.int8)
    rows = Rows(np.arange(2000), ["v0", "v1"], variety, np.zeros(2000, np.int8), opinion=opinion)
    rating, drawn = np.full(2000, -1, np.int8), rating_draw(rows, 0).order[:300]
    rating[drawn] = faulty[drawn]
    read = AuditInput(file="invented", columns=COLUMNS, options=AuditOptions())
    return Audit(analyse(replace(rows, rating=rating), read, silent), rows), 0.05


SCENARIOS = {
    "Inferred, case A": partial(inferred, case="A"),
    "Inferred, case B": partial(inferred, case="B"),
    "Inferred, case C": partial(inferred, case="C"),
    "Inferred, case C, 15% minority": partial(inferred, case="C", minority=0.15),
    "Inferred, a 3% variety among five": inferred_rare,
    "Inferred, a numeric measure": inferred_measure,
    "Inferred, 100 authors": inferred_authors,
    "A rate, 200 rows": rate,
    "A rare outcome, 30 rows": partial(rate, sizes=(2000, 30), rates=(0.01, 0.02)),
    "Accuracy over three classes": classes,
    "Skewed scores, 40 rows": scores,
    "Error rates, 60 rows": error_rates,
    "Error rates weighted by length": partial(error_rates, weighted=True),
    "A rate, 40 uneven authors": authors,
    "A measure, 40 uneven authors": partial(authors, numeric=True),
    "Standardised by register": registers,
    "A rate, 200 pairs": pairs,
    "A rate, 50 pairs that seldom flip": partial(pairs, count=50, gap=0.02, noise=0.0),
    "A measure, 50 pairs": partial(pairs, count=50, numeric=True),
    "Faults, with a biased judge and 300 ratings": rated_replies,
    "Growth between releases, same rows": releases,
    "Growth between releases, unmatched": partial(releases, same_rows=False),
}


def coverage(name, runs):
    """The share of intervals that hold the truth, the mean error, and the mean half-width.

    A run that gives no interval counts as a miss.
    """
    rng, found = np.random.default_rng(list(name.encode())), []
    for _ in range(runs):
        outcome, truth = SCENARIOS[name](rng)
        if isinstance(outcome, Audit):
            gap = (outcome.result.standardised_gaps or outcome.result.gaps)[0]
            found.append((gap.difference, gap.low, gap.high))
        else:
            found.append(tuple(getattr(outcome.changes[0], f) for f in ("growth", "low", "high")))
    value, low, high = np.array(found, float).T - truth
    return np.mean((low <= 0) & (high >= 0)), np.nanmean(value), np.nanmean(high - low) / 2


def false_alarms(variety, runs, **arrays):
    """How often any interval excludes zero, when varieties are shuffled."""
    rng = np.random.default_rng(0)
    audits = (audited(rng.permutation(variety), **arrays) for _ in range(runs))
    return np.mean([any(gap.excludes_zero for gap in each.result.gaps) for each in audits])


def three_varieties(rng, gap=0.0, rows=2000):
    """Half of the texts are positive and 10% misjudged. One variety has more false positives."""
    variety = groups(rows, rows, rows)
    label = chance(rng, np.full(3 * rows, 0.5))
    wrong = chance(rng, 0.1 + gap * (variety == 1) * ~label)
    return audited(variety, outcome=label ^ wrong, label=label).result


def advice(gap, rows, runs):
    """How often new rows, as many as were advised, decide; and the median multiple advised."""
    rng, decided, multiples = np.random.default_rng(0), [], []
    for first in (three_varieties(rng, gap, rows) for _ in range(runs)):
        if first.verdict == "inconclusive":
            again = three_varieties(rng, gap, first.rows_needed // 3)
            decided.append(again.verdict != "inconclusive")
            multiples.append(first.rows_needed / first.rows)
    return np.mean(decided), np.median(multiples)


def advised_labels(runs):
    """How often as many more labels as were advised decide."""
    decided = []
    for seed in range(runs):
        first = inferred(np.random.default_rng(seed), "A")[0].result
        if more := first.inference.more_labels:
            again, _ = inferred(np.random.default_rng(seed), "A", labels=300 + more)
            decided.append(again.result.verdict != "inconclusive")
    assert len(decided) > runs / 10
    return np.mean(decided)


def uneven_table(rare):
    """19 varieties of 8 to 1,000 rows, with all six metrics of a scored binary task."""
    rng = np.random.default_rng(0)
    variety = groups(*np.geomspace(1000, 8, 19).astype(int))
    label = chance(rng, np.full(len(variety), rare))
    score = rng.beta(0.3 + 2 * label, 3 - 2 * label)
    return {"variety": variety, "outcome": score >= 0.5, "label": label, "measure": score}


if __name__ == "__main__":
    for name in SCENARIOS:
        held, bias, reach = coverage(name, 2000)
        print(f"| {name} | {held:.1%} | {bias:+.3f} | {reach:.3f} |", flush=True)
    for rare in (0.3, 0.03):
        print(f"False alarms, {rare:.0%} positive: {false_alarms(runs=1000, **uneven_table(rare))}")
