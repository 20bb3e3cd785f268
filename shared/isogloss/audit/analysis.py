"""Chooses the method that the rows allow, and gathers what it finds."""

from dataclasses import replace
from typing import Any

import numpy as np

from isogloss.arrays import Codes
from isogloss.audit import caveats
from isogloss.audit.doubts import Doubts
from isogloss.audit.examples import examples
from isogloss.audit.glossary import FAULT
from isogloss.audit.inputs.varieties import chosen_varieties
from isogloss.audit.rows import STATUSES, Rows, places_by_code
from isogloss.audit.statistics import pairs
from isogloss.audit.statistics.correction import Corrector
from isogloss.audit.statistics.known import Measured, Measurer
from isogloss.audit.statistics.metrics import Metric, chosen_metrics
from isogloss.audit.statistics.power import Forecast
from isogloss.audit.statistics.rating import RatedMeasurer, rated
from isogloss.audit.statistics.sampling import FEWEST_SAMPLED, SAMPLE_SIZE, Draw
from isogloss.audit.statistics.sensitivity import sensitivity_gaps
from isogloss.audit.statistics.verdicts import Level, overall
from isogloss.audit.stress import stresses
from isogloss.errors import InputError
from isogloss.progress import Progress
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.audits.results import AuditInput, AuditResult, Gap, Inference, VarietyRows


def analyse(rows: Rows, read: AuditInput, progress: Progress) -> AuditResult:
    options = read.options
    reference, compared = chosen_varieties(rows, options)
    metrics = chosen_metrics(rows, options)
    if not options.raw and (rows.register is None or rows.probabilities is not None):
        raise InputError(
            "register_needed", "Turning `raw` off needs registers, and known varieties."
        )
    if rows.probabilities is None:
        found = _known(rows, metrics, reference, compared, options, progress)
    else:
        found = _inferred(rows, metrics, reference, compared, options, progress)
    if rows.opinion is not None:
        sample = rated(rows, options.seed, at_random=options.random_labels)
        found["rated"] = 0 if sample is None else int(sample.sum())
    doubts = Doubts(rows, options, found.get("flips", []), found.get("rated"))
    for kind in ("gaps", "standardised_gaps", "gaps_by"):
        found[kind] = doubts.applied(found.get(kind, []))
    result = AuditResult(
        **dict(read),
        **found,
        verdict=None,
        reference=rows.varieties[reference],
        rows=len(rows),
        digest=rows.digest(),
        varieties=_counts(rows),
        examples=list(examples(rows, metrics, [*compared, reference], found["gaps_by"])),
        telltales=rows.telltales,
        assumptions=[],
    )
    gaps = [gap for gap, _ in result.judged_gaps()]
    said: dict[str, Any] = {"verdict": overall(gaps)}
    measured = [gap for gap in gaps if not gap.reason]
    if said["verdict"] == "inconclusive" and overall(measured) == "inconclusive":
        forecast = Forecast.of(measured, 1 - options.confidence, result.comparisons)
        said["rows_needed"] = forecast.rows_needed(result.given_rows)
    said |= {"assumptions": caveats.assumptions(result, rows), "notes": caveats.notes(result, rows)}
    return result.model_copy(update=said)


def measurers(
    rows: Rows,
    metrics: list[Metric],
    reference: int,
    options: AuditOptions,
    *,
    by_row: bool = False,
) -> list[Measurer]:
    """Rows are clustered by author, or else by pair, or else, if `by_row`, each by itself."""
    clusters: Codes | None = rows.author
    alone = np.arange(len(rows), dtype=np.int32)
    if clusters is None and rows.pair is not None:
        clusters = np.where(rows.pair >= 0, rows.pair, alone + rows.pair.max() + 1)
    elif clusters is None and by_row:
        clusters = alone
    members = places_by_code(rows.variety, len(rows.varieties))
    sample = rated(rows, options.seed, at_random=options.random_labels)
    return [
        RatedMeasurer(rows, metric, members, reference, clusters, sample=sample)
        if metric.name == FAULT and sample is not None
        else Measurer(rows, metric, members, reference, clusters)
        for metric in metrics
    ]


def measured_by_part(each: list[Measurer], compared: list[int], *, raw: bool) -> list[Measured]:
    """The gaps within each part of the table that has the rows for them."""
    rows, found = each[0].rows, []
    for code, name in enumerate(rows.parts):
        assert rows.part is not None
        members = [places[rows.part[places] == code] for places in each[0].members]
        within = [
            replace(one, metric=replace(one.metric, within=name), members=members) for one in each
        ]
        for variety in compared:
            found += [one.gap(variety) if raw else one.standardised(variety) for one in within]
    return [gap for gap in found if gap.contrast]


def _known(
    rows: Rows,
    metrics: list[Metric],
    reference: int,
    compared: list[int],
    options: AuditOptions,
    progress: Progress,
) -> dict[str, Any]:
    alpha, each = 1 - options.confidence, measurers(rows, metrics, reference, options)
    raw, standardised, values = [], [], []
    for done, variety in enumerate([reference, *compared]):
        progress(done / (len(compared) + 1), "measuring gaps")
        values += [measurer.value(variety, alpha) for measurer in each]
        if variety != reference:
            raw += [measurer.gap(variety) for measurer in each]
        if variety != reference and rows.register is not None:
            standardised += [measurer.standardised(variety) for measurer in each]
    judged = [measurer for measurer in each if measurer.metric.judged] or each
    parts = measured_by_part(judged, compared, raw=options.raw)
    level = Level(alpha, sum(bool(gap.contrast) for gap in raw + standardised + parts))
    paired = [] if rows.pair is None else compared
    return {
        "method": "paired" if paired else "known",
        "comparisons": level.comparisons,
        "gaps": [gap.judged(level) for gap in raw],
        "standardised_gaps": [gap.judged(level) for gap in standardised],
        "gaps_by": [gap.judged(level) for gap in parts],
        "values": values,
        "rewriting": list(stresses(rows, reference, compared, values)) if rows.synthetic else [],
        "flips": [pairs.flips(rows, variety, each[0].members, reference) for variety in paired],
    }


def _inferred(
    rows: Rows,
    metrics: list[Metric],
    reference: int,
    compared: list[int],
    options: AuditOptions,
    progress: Progress,
) -> dict[str, Any]:
    assert rows.probabilities is not None
    alpha, comparisons = 1 - options.confidence, len(metrics) * len(compared)
    draw, labelled = Draw.of(rows, metrics, options.seed), rows.variety >= 0
    sample = draw.sample(labelled, at_random=options.random_labels)
    enough = len(sample) >= max(1, min(FEWEST_SAMPLED, len(draw.order)))
    corrector = Corrector(rows, draw, sample, reference) if enough else None
    if corrector and not corrector.has_every_stratum:
        corrector = None
    values, gaps = [], []
    if corrector:
        for done, variety in enumerate([reference, *compared]):
            progress(done / (len(compared) + 1), "correcting gaps")
            measured = corrector.measure(variety, metrics, Level(alpha, comparisons))
            values += [value for value, _ in measured]
            gaps += [gap for _, gap in measured if variety != reference]
    else:
        for done, metric in enumerate(metrics):
            progress(done / len(metrics), "measuring gaps")
            gaps += sensitivity_gaps(rows, metric, compared, reference, alpha / comparisons)
        gaps.sort(key=lambda gap: rows.varieties.index(gap.variety))
    shares = rows.probabilities.mean(axis=1, dtype=np.float64).tolist()
    inference = Inference(
        shares=dict(zip(rows.varieties, shares, strict=False)),
        declined=rows.declined,
        labelled=len(sample) if corrector else 0,
        sample=rows.numbers[draw.next(labelled, SAMPLE_SIZE)].tolist(),
        more_labels=_more_labels(gaps) if corrector else None,
    )
    return {
        "method": "corrected" if corrector else "sensitivity",
        "comparisons": comparisons,
        "gaps": gaps,
        "values": values,
        "inference": inference,
    }


def _more_labels(gaps: list[Gap]) -> int | None:
    """One gap decides an audit. To pass, it needs them all."""
    if overall(gaps) != "inconclusive":
        return 0 if overall(gaps) else None
    open_gaps = [gap for gap in gaps if gap.verdict == "inconclusive"]
    outside = [gap for gap in open_gaps if abs(gap.difference or 0) > (gap.tolerance or 0)]
    if needs := [gap.more_labels for gap in outside if gap.more_labels]:
        return min(needs)
    needs = [gap.more_labels for gap in open_gaps if gap.more_labels]
    return max(needs) if needs and len(needs) == len(open_gaps) else None


def _counts(rows: Rows) -> list[VarietyRows]:
    """Rows with no variety come last, if there are any."""
    group = (rows.variety if rows.likeliest is None else rows.likeliest) + 1
    size = 1 + len(rows.varieties if rows.probabilities is None else rows.probabilities)
    statuses = np.bincount(group * len(STATUSES) + rows.status, minlength=size * len(STATUSES))

    def rates(codes: Codes | None, among: Any) -> list[float | None]:
        if codes is None or not rows.binary:
            return [None] * size
        counts = np.bincount(group * 3 + np.where(among, codes, -1) + 1, minlength=size * 3)
        return [yes / (no + yes) if no + yes else None for _, no, yes in counts.reshape(-1, 3)]

    found = [
        VarietyRows(
            variety=name,
            rows=sum(counts),
            **dict(zip(STATUSES, counts, strict=True)),
            base_rate=base,
            selection_rate=selected,
        )
        for name, counts, base, selected in zip(
            [None, *rows.varieties],
            statuses.reshape(size, -1).tolist(),
            rates(rows.label, True),
            rates(rows.prediction, rows.status == 0),
            strict=False,
        )
    ]
    return found[1:] + ([found[0]] if found[0].rows else [])
