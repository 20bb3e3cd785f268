"""Two models side by side, such as those of two registers (Dunn 2019, figure 4)."""

import numpy as np
from matplotlib.figure import Figure as Canvas

from isogloss.reports import charts, palette
from isogloss.reports.content import Block, Figure, Note, Table
from isogloss.reports.wording import quoted, short, shown
from isogloss.schemas.models.similarity import Agreement

NAMES = "first model", "second model"
_PAIRS_SHOWN = 20


def finding(found: Agreement) -> str:
    test = found.errors
    if test.r is None or test.p_value is None:
        return f"The two models' errors cannot be compared. {test.reason}"
    figures = (
        f"over the {len(found.varieties)} varieties that they share "
        f"(r = {shown(test.r, '.2f')}, p = {test.p_value:.2g})"
    )
    if test.p_value < 0.05:
        return f"The two models tend to confuse the same pairs, {figures}."
    return f"There is no clear sign that the two models confuse the same pairs, {figures}."


def blocks(found: Agreement, names: tuple[str, str]) -> list[Block | None]:
    tests = found.correlations()
    rows = [(name, test.r, test.p_value) for name, test in tests.items() if test.r is not None]
    caption = f"Correlations over pairs, with p from {found.permutations:,} relabellings"
    reasons = dict.fromkeys(t.reason for t in tests.values() if t.reason != found.errors.reason)
    return [
        f"{quoted(names[0])} against {quoted(names[1])}. {finding(found)}",
        _errors(found, names),
        Table(["measure", "r", "p"], rows, caption, {"r": ".2f", "p": ".2g"}) if rows else None,
        *(Note(reason, "muted") for reason in reasons if reason),
    ]


def _errors(found: Agreement, names: tuple[str, str]) -> Figure | None:
    if found.counts is None or len(found.varieties) < 3 or not np.any(found.counts):
        return None
    first, second = np.triu_indices(len(found.varieties), 1)
    counts = np.array(found.counts)[:, first, second]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    order = np.argsort(-shares.sum(axis=0), kind="stable")
    drawn = order[: min(np.count_nonzero(counts.any(axis=0)), _PAIRS_SHOWN)]
    pairs = [(found.varieties[i], found.varieties[j]) for i, j in zip(first, second, strict=True)]

    def draw(canvas: Canvas) -> None:
        axes, rows, keys = canvas.subplots(), np.arange(len(drawn)), {}
        for side, colour in enumerate((palette.BLUE, palette.ORANGE)):
            axes.barh(rows + (side - 0.5) * 0.38, shares[side, drawn], 0.36, color=colour)
            key = f"{short(names[side], 20)} ({counts[side].sum():,} errors)"
            keys[key + " " * side] = colour
        # The marks keep right-to-left labels from swapping places.
        labels = [f"{short(a, 12)}\u200e – {short(b, 12)}" for a, b in (pairs[at] for at in drawn)]
        charts.label_rows(axes, labels)
        axes.xaxis.set_major_formatter("{x:.0%}")
        axes.set_xlabel("Share of the model's errors among the shared varieties")
        charts.legend(canvas, keys)

    numbers = Table(
        ["first variety", "second variety", "errors of the first model", "errors of the second"],
        [(*pairs[at], *counts[:, at].tolist()) for at in order],
    )
    caption = "The pairs that are confused most. Bars of equal length mean that the models agree."
    width, height = charts.rows_size(len(drawn), 0.27)
    return Figure(
        "registers", "Errors of two models", caption, draw, numbers, (width, height + 0.3)
    )
