"""The texts behind the numbers: those that the system fails on, in each variety."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from isogloss.audit.glossary import LENGTH, meaning
from isogloss.audit.rows import Places, Rows, places_by_code
from isogloss.audit.statistics.metrics import Metric
from isogloss.schemas.audits.results import Example, Gap, Subject

_EXAMPLES = 5


def examples(
    rows: Rows, metrics: Sequence[Metric], varieties: Sequence[int], gaps_by: Sequence[Gap]
) -> Iterator[Example]:
    """Up to five for each variety and kind of fault, and for each part that has a clear gap."""
    if not (rows.tasks or rows.cells.keys() & {"text", "reply"}) or rows.synthetic:
        return  # of rewrites, only the flips show what the features did
    variety = rows.variety if rows.likeliest is None else rows.likeliest
    members = places_by_code(variety, len(rows.varieties))
    # Errors are split by their kind if there are two classes, and shown together if not.
    repeats = {"unanswered_rate", "precision", LENGTH}
    if rows.binary and any(each.name == "false_positive_rate" for each in metrics):
        repeats.add("accuracy")
    expected = rows.cells.get("label" if rows.tasks else "expected")
    parts = dict.fromkeys(gap.within for gap in gaps_by if gap.excludes_zero)
    for part, code, metric in product([None, *parts], varieties, metrics):
        if not metric.judged or metric.positive is not None or metric.name in repeats:
            continue
        about = metric.about(rows.varieties[code]) | {"within": part}
        places = members[code][metric.counted[members[code]]]
        if part is not None and rows.part is not None:
            places = places[rows.part[places] == rows.parts.index(part)]
        for place in _worst(rows, metric, places, meaning(Subject(**about)).harm).tolist():
            label = -1 if rows.label is None else rows.label[place]
            truth = rows.classes[label] if label >= 0 else expected[place] if expected else None
            yield Example(**about, **dict(rows.version(place)), label=truth)


def _worst(rows: Rows, metric: Metric, places: Places, harm: int) -> Places:
    if metric.is_rate:
        places = places[metric.values[places] == (harm >= 0)]
    plainness = np.zeros(len(places))
    if not metric.is_rate:
        plainness = metric.values[places] * (harm or 1)
    elif rows.measures is not None and rows.prediction is not None:
        plainness = rows.measures[0, places] * np.where(rows.prediction[places] == 1, 1, -1)
    return places.take(np.argsort(-plainness, kind="stable")[:_EXAMPLES])
