"""How well a model does on held-out text: by variety, by length, and in its probabilities."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure as Canvas

from isogloss.reports import charts, palette
from isogloss.reports.content import Block, Figure, Section, Table
from isogloss.reports.report import Report
from isogloss.reports.varieties.shapes import grid, named, samples_of
from isogloss.reports.wording import quoted
from isogloss.schemas.models.classification import Evaluation, LengthScore, VarietyScore

METHOD = (
    "F1 is the harmonic mean of precision and recall, from 0 to 1. Weighted F1 counts each variety "
    "by its samples, and macro F1 counts all alike. Every sample gets its likeliest variety, and "
    "no document is on both sides of a split."
)
_FEW_SAMPLES = 20
_THIN_BIN = 10


def evaluation_report(scores: Evaluation, data: Mapping[str, object] | None = None) -> Report:
    """`data` says what was scored, such as the model's id."""
    asked = {"split", "sample_words", "sampling", "prior", "groups", "centre", "seed", "options"}
    return Report(
        title=f"Evaluation on {named([own.variety for own in scores.varieties if own.samples])}",
        finding=finding(scores),
        headlines=headlines(scores),
        notes=scores.notes,
        sections=sections(scores),
        method=[METHOD],
        settings=scores.model_dump(include=asked),
        data={"samples": scores.samples, **(data or {})},
    )


def finding(scores: Evaluation) -> str:
    lead, unit = scores.rows or scores, samples_of(scores.sample_words)
    rows = scores.rows and f"rows, which typically have {scores.rows.median_words:,} words"
    text = (
        f"The model gives the right answer for {lead.accuracy:.0%} of {lead.samples:,} "
        f"{rows or unit}, for a weighted F1 of {lead.weighted_f1:.2f} where a "
        f"constant answer scores {lead.constant.weighted_f1:.2f}."
    )
    f1 = {own.variety: own.f1 for own in scores.varieties if own.f1 is not None}
    if scores.rows:
        f1 = {variety: scores.rows.f1[variety] for variety in f1 if variety in scores.rows.f1}
    ranked = sorted(f1, key=lambda variety: -f1[variety])
    if len(ranked) > 2 and f1[ranked[0]] - f1[ranked[-1]] >= 0.01:
        text += (
            f" It knows {quoted(ranked[0])} best (F1 {f1[ranked[0]]:.2f}) and "
            f"{quoted(ranked[-1])} least ({f1[ranked[-1]]:.2f})."
        )
    if rows and scores.sample_words:
        text += f" On {unit}, it is right for {scores.accuracy:.0%}."
    return text


def headlines(scores: Evaluation) -> dict[str, str]:
    if (rows := scores.rows) and scores.sample_words:
        return {
            "Right on your own rows": f"{rows.accuracy:.0%}",
            "Macro F1 on those rows": f"{rows.macro_f1:.2f}",
            "Macro F1 of a constant answer": f"{rows.constant.macro_f1:.2f}",
            f"Macro F1 on {samples_of(scores.sample_words)}": f"{scores.macro_f1:.2f}",
        }
    found = {"Weighted F1": scores.weighted_f1, "Macro F1": scores.macro_f1}
    if scores.masked:
        found["Weighted F1 without names and numbers"] = scores.masked.weighted_f1
    found["Weighted F1 of a constant answer"] = scores.constant.weighted_f1
    return {name: f"{value:.2f}" for name, value in found.items()}


def sections(scores: Evaluation) -> list[Section]:
    return [
        Section("Scores by variety", [*_by_variety(scores), _masked(scores), _folds(scores)]),
        Section("Scores by length", _by_length(_lengths(scores))),
        Section("Confusions", [_confusions(scores)]),
        Section("Calibration", [_calibration(_lengths(scores))]),
    ]


def _lengths(scores: Evaluation) -> list[LengthScore]:
    listed = any(own.length == "document" for own in scores.by_length)
    return [*([scores.rows] if scores.rows and not listed else []), *scores.by_length]


def _masked(scores: Evaluation) -> str | None:
    if scores.masked is None:
        return None
    return (
        f"On {samples_of(scores.sample_words)}, the weighted F1 is {scores.weighted_f1:.2f}, and "
        f"{scores.masked.weighted_f1:.2f} once names and numbers are taken out."
    )


def _ranked(scores: Evaluation) -> list[VarietyScore]:
    return sorted(scores.varieties, key=lambda own: 1 if own.f1 is None else -own.f1)


def _by_variety(scores: Evaluation) -> list[Figure | Table]:
    ranked = _ranked(scores)
    thin = [own.samples < _FEW_SAMPLES for own in ranked]

    def draw(canvas: Canvas) -> None:
        axes = canvas.subplots()
        colours = [palette.FAINT if few else palette.BLUE for few in thin]
        charts.bars(axes, [v.variety for v in ranked], [v.f1 for v in ranked], colour=colours)
        axes.set(xlim=(0, 1.07), xlabel="F1")

    caption = f"On {samples_of(scores.sample_words)}. Higher is better."
    if any(own.f1 is not None and few for own, few in zip(ranked, thin, strict=True)):
        caption += f" A grey bar rests on fewer than {_FEW_SAMPLES} samples."
    if any(own.f1 is None for own in ranked):
        caption += " A dash marks a variety with no test sample."
    on_rows = scores.rows.f1 if scores.rows and scores.sample_words else None
    columns = ["variety", "samples", "precision", "recall", "F1", *["F1 on rows"] * bool(on_rows)]
    rows = [(v.variety, v.samples, v.precision, v.recall, v.f1) for v in ranked]
    table = Table(
        columns,
        [(*row, on_rows.get(row[0])) for row in rows] if on_rows else rows,
        "Samples, precision and recall",
        folded=len(ranked) > 8,
    )
    size = charts.rows_size(len(ranked))
    return [Figure("scores", "F1 of each variety", caption, draw, table, size), table]


def _folds(scores: Evaluation) -> Table | None:
    if (folds := scores.cross_validation) is None:
        return None
    return Table(
        ["score", "worst fold", "mean", "best fold"],
        [(name, own.minimum, own.mean, own.maximum) for name, own in folds.spreads.items()],
        f"Cross-validation with {folds.folds} folds",
    )


def _length(own: LengthScore) -> str:
    if own.length == "document":
        return "a row"
    return f"{int(own.length):,} words" if own.length.isdigit() else f"a {own.length}"


def _by_length(lengths: list[LengthScore]) -> list[Block]:
    if not lengths:
        return []

    def draw(canvas: Canvas) -> None:
        axes = canvas.subplots()
        charts.bars(axes, list(map(_length, lengths)), [own.macro_f1 for own in lengths])
        axes.set(xlim=(0, 1.07), xlabel="Macro F1")

    table = Table(
        ["length", "samples", "macro F1", "calibration error", "coverage", "candidates"],
        [
            (_length(s), s.samples, s.macro_f1, s.calibration_error, s.coverage, s.mean_candidates)
            for s in lengths
        ],
        "Scores and probabilities at each length",
        formats={"coverage": ".0%", "candidates": ".1f"},
    )
    coverage = (
        "Coverage is how often an answer's candidates at level 0.9 hold the true variety, and "
        "candidates is how many it lists on average."
    )
    caption = "Longer text gives more evidence. Go by the length that is nearest to your own texts."
    size = charts.rows_size(len(lengths))
    return [Figure("lengths", "F1 by length of text", caption, draw, table, size), table, coverage]


def _confusions(scores: Evaluation) -> Figure | None:
    sizes = np.array([own.samples or np.nan for own in scores.varieties])
    return grid(
        "confusions",
        "What each variety is taken for",
        "The percentage of a row's samples that got each answer. The diagonal is right answers, "
        "and a blank is less than half a per cent."
        + (" A grey row had no test sample." if np.isnan(sizes).any() else ""),
        [own.variety for own in scores.varieties],
        100 * np.array(scores.confusion) / sizes[:, None],
        label="% of the row's samples",
        number_format=".0f",
        blank_under=0.5,
        sides=("True variety", "Answer"),
    )


def _calibration(lengths: list[LengthScore]) -> Figure | None:
    curves = {_length(s): [b for b in s.reliability if b.samples >= _THIN_BIN] for s in lengths}
    if not any(curves.values()):
        return None

    def draw(canvas: Canvas) -> None:
        axes = canvas.subplots()
        axes.plot((0, 1), (0, 1), color=palette.MUTED, lw=0.8, linestyle="--")
        for number, (length, bins) in enumerate(curves.items()):
            if bins:
                points = [b.probability for b in bins], [b.accuracy for b in bins]
                axes.plot(*points, label=length, clip_on=False, **palette.line(number))
        axes.set(xlim=(0, 1), ylim=(0, 1), aspect=1)
        axes.set(
            xlabel="Probability that the model states", ylabel="Share of answers that are right"
        )
        axes.grid()
        axes.legend(loc="upper left")

    caption = (
        "On the dashed line, a probability means what it says. Below it, the model is too sure. "
        f"Points that would rest on fewer than {_THIN_BIN} samples are left out."
    )
    numbers = Table(
        ["length", "samples", "probability", "accuracy"],
        [
            (_length(s), b.samples, b.probability, b.accuracy)
            for s in lengths
            for b in s.reliability
        ],
    )
    return Figure("calibration", "Stated and actual accuracy", caption, draw, numbers, (4.5, 4.0))
