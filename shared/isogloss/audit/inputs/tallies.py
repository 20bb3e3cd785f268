"""Reads outputs and correct answers that are text or tags, and counts what they share."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import orjson

from isogloss.audit.inputs.classes import MOST_CLASSES
from isogloss.audit.rows import STATUSES, Rows
from isogloss.audit.tasks.counting import normalised
from isogloss.audit.tasks.scores import TASKS, named_tasks
from isogloss.errors import InputError
from isogloss.rewriting.labels import read_tags
from isogloss.schemas.audits.options import AuditOptions
from isogloss.tables import Columns


def chosen_tasks(labels: Sequence[str], options: AuditOptions) -> list[str]:
    """The task metrics that were named or, for labels that are rows of tags, span F1."""
    if options.metric or options.positive or options.threshold is not None:
        return named_tasks(options.metric)
    sample = [label for label in labels[:: len(labels) // 500 + 1] if label]
    tagged = [tags for label in sample if (tags := read_tags(label))]
    if len(tagged) > 0.9 * len(sample) and any(tags[1:] for tags in tagged):
        return ["span_f1"]
    return []


def refuse_sentences(labels: Sequence[str], column: str) -> None:
    """Transcripts and translations are no classes: hardly any would count as right."""
    sample = [label for label in labels[:2000] if label]
    wordy = sum(label.count(" ") >= 3 for label in sample)
    if 2 * wordy > len(sample) and len(set(sample)) > max(MOST_CLASSES, len(sample) / 5):
        raise InputError(
            "text_labels",
            f"The column {column!r} holds sentences, not classes. Choose a `metric` for text: wer, "
            "cer, chrf, token_f1 or exact_match. For classes all the same, choose accuracy.",
        )


def with_tallies(
    rows: Rows, table: Columns, columns: dict[str, str], tasks: list[str], normalise: bool
) -> Rows:
    """An empty output is no failure: it is all deletions, or no spans, or a wrong answer."""
    labels, outputs = table[columns["label"]], table[columns["prediction"]]
    if not any(labels):
        raise InputError("no_labels", f"The column {columns['label']!r} is empty.")
    status, tallies = rows.status.copy(), []
    truths, given = list(map(_alternatives, labels)), outputs
    if normalise:
        truths, given = [list(map(normalised, own)) for own in truths], list(map(normalised, given))
    for name in tasks:
        if name == "span_f1":
            pairs = [_tags(table, columns, at) for at in range(len(labels))]
            unfit = np.array([output is None for output, _ in pairs]) & (status == 0)
            status[unfit] = STATUSES.index("unparseable")
            tallies.append(TASKS[name].count([p[0] or "" for p in pairs], [p[1] for p in pairs]))
        else:
            tallies.append(TASKS[name].counts(given, truths))
    if status.all() or not any(outputs):
        raise InputError("no_outputs", f"No row of {table.file} has an output that fits its label.")
    cells = rows.cells | {"label": labels, "prediction": outputs}
    counts = np.hstack(tallies, dtype=np.float64)
    return replace(rows, status=status, tasks=tasks, tallies=counts, cells=cells)


def _alternatives(label: str) -> list[str]:
    """Several correct answers are a JSON list."""
    if label.startswith("["):
        with suppress(orjson.JSONDecodeError):
            return [str(each) for each in orjson.loads(label)] or [""]
    return [label]


def _tags(table: Columns, columns: dict[str, str], at: int) -> tuple[str | None, str]:
    """The output is None unless it is empty, or has a tag for each of the label's."""
    label, output = table[columns["label"]][at], table[columns["prediction"]][at]
    if (truth := read_tags(label)) is None:
        place = table.place(columns["label"], at)
        raise InputError("bad_cell", f"{place} is not a row of tags such as O B-PER I-PER.")
    tags = read_tags(output) or []
    return " ".join(tags) if len(tags) == len(truth) or not output else None, " ".join(truth)
