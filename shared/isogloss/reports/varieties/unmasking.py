"""The curve of an unmasking, and the features that it removed."""

from collections.abc import Mapping
from typing import Any

from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator

from isogloss.reports import palette
from isogloss.reports.content import Block, Figure, Section, Table
from isogloss.reports.report import Report
from isogloss.reports.varieties.shapes import named, samples_of
from isogloss.reports.wording import counted, quoted
from isogloss.schemas.models.unmasking import Unmasking

METHOD = (
    "Unmasking (Dunn 2019, 3.2) fits a linear SVM, scores it on held-out text, removes each "
    "variety's highest- and lowest-weighted feature, and starts again. Samples are scaled once."
)
_FIRST_ROUNDS = 3
_MOST_LISTED = 5_000


def unmasking_report(result: Unmasking, data: Mapping[str, object] | None = None) -> Report:
    """`data` says what was unmasked, such as the model's id."""
    first, last = result.rounds[0], result.rounds[-1]
    sizes = result.model_dump(include={"train_samples", "test_samples", "corpus_digest"})
    return Report(
        title=f"Unmasking a model of {named(result.varieties)}",
        finding=finding(result),
        headlines={
            "F1 at first": f"{first.weighted_f1:.2f}",
            f"F1 in round {last.round:,}": f"{last.weighted_f1:.2f}",
            "F1 of a constant answer": f"{result.constant.weighted_f1:.2f}",
            "Features removed by then": f"{first.features - last.features:,}",
        },
        notes=result.notes,
        sections=[Section("The curve", [curve(result)]), Section("What went", _removed(result))],
        method=[METHOD],
        settings=result.model_dump(include={"feature_set", "cost", "sample_words", "seed"})
        | {"rounds": len(result.rounds)},
        data={**(data or {}), **sizes},
    )


def finding(result: Unmasking) -> str:
    first, last, floor = result.rounds[0], result.rounds[-1], result.constant.weighted_f1
    if first is last:
        return (
            f"With all its features, weighted F1 is {first.weighted_f1:.2f}. One round is no curve."
        )
    text = (
        f"Without the strongest {first.features - last.features:,} of its "
        f"{counted(first.features, 'feature')}, weighted F1 goes from {first.weighted_f1:.2f} to "
        f"{last.weighted_f1:.2f}."
    )
    lead = first.weighted_f1 - floor
    if lead < 0.05:
        return f"{text} It was hardly better than a constant answer ({floor:.2f}) to begin with."
    kept = (last.weighted_f1 - floor) / lead
    if kept >= 0.5:
        share = "all" if kept >= 0.995 else f"{kept:.0%}"
        return (
            f"{text} It keeps {share} of its lead over a constant answer, so others carry it too."
        )
    half = next(r for r in result.rounds if r.weighted_f1 - floor < lead / 2)
    return (
        f"{text} Half of its lead over a constant answer is gone by round {half.round:,}, with "
        f"{counted(first.features - half.features, 'feature')} removed."
    )


def curve(result: Unmasking) -> Figure:
    rounds = result.rounds

    def draw(canvas: Canvas) -> None:
        axes, numbers = canvas.subplots(), [r.round for r in rounds]
        style: dict[str, Any] = {
            "marker": "o" if len(rounds) <= 30 else "",
            "clip_on": False,
            "zorder": 3,
        }
        axes.plot(numbers, [r.weighted_f1 for r in rounds], label="Weighted F1", lw=1.8, **style)
        axes.plot(numbers, [r.macro_f1 for r in rounds], ls="--", label="Macro F1", lw=1, **style)
        floor: dict[str, Any] = {"color": palette.MUTED, "linestyle": ":", "lw": 1}
        axes.axhline(result.constant.weighted_f1, label="Weighted F1 of a constant answer", **floor)
        axes.set(ylim=(0, 1), xlim=(0.5, len(rounds) + 0.5), xlabel="Round", ylabel="F1")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        axes.grid(axis="y")
        canvas.legend(loc="outside lower center", ncols=3)

    caption = (
        f"Scores on {result.test_samples:,} held-out {samples_of(result.sample_words)}. A sudden "
        "fall means that a few features carried the model, and a slow one that many do."
    )
    numbers = Table(
        ["round", "features", "weighted F1", "macro F1"],
        [(r.round, r.features, r.weighted_f1, r.macro_f1) for r in rounds],
    )
    return Figure("unmasking", "Unmasking curve", caption, draw, numbers, (7.0, 3.4))


def _removed(result: Unmasking) -> list[Block]:
    first = result.rounds[:_FIRST_ROUNDS]
    listed = result.rounds[: max(_MOST_LISTED // (2 * len(result.varieties)), 1)]
    return [
        "If the first features to go are names or topics, the model began by learning those.",
        Table(
            ["variety", "spoke for it", "spoke against it"],
            [
                (
                    variety,
                    " ".join(quoted(r.positive[at]) for r in first),
                    " ".join(quoted(r.negative[at]) for r in first),
                )
                for at, variety in enumerate(result.varieties)
            ],
            f"Removed in the first {counted(len(first), 'round')}",
        ),
        Table(
            ["round", "weighted F1", "then removed"],
            [(r.round, r.weighted_f1, " ".join(map(quoted, r.removed))) for r in listed],
            "Every round"
            if len(listed) == len(result.rounds)
            else f"The first {len(listed)} rounds",
            folded=True,
        ),
    ]
