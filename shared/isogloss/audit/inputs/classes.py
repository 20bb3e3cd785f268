"""Brings true labels and a system's classes into one vocabulary, or says why they do not fit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from isogloss import errors, limits
from isogloss.arrays import Codes
from isogloss.errors import InputError
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.tables import MergedLabel
from isogloss.tables import Columns, Labels, column_key, fold, parse_number

MOST_CLASSES = 20
"""With more classes than this, only accuracy is judged."""

_YES = {"1", "true", "yes", "y", "t", "positive", "pos"}
_NO = {"0", "-1", "false", "no", "n", "f", "negative", "neg"}
_WHOLE = re.compile(r"\+?(-?\d+)(?:[.,]0*)?")
_SCORES = "Give it as `score` with a `threshold`, or as a `measure`."


@dataclass(frozen=True)
class Classes:
    names: list[str]
    binary: bool
    label: Codes | None
    prediction: Codes | None
    merged: list[MergedLabel]
    unexpected: list[str]
    """Predicted classes that no true label has, though others do match."""


def plain(name: str) -> str:
    """A class as it is compared. A column with gaps is often saved with `1.0` for `1`."""
    return whole[1] if (whole := _WHOLE.fullmatch(name)) else name


def positive_among(names: Sequence[str], named: Sequence[str]) -> list[bool] | None:
    """Which of some classes are positive, if the user has `named` any or the names say."""
    keys, wanted = [fold(plain(name)) for name in names], {fold(plain(name)) for name in named}
    if wanted & set(keys):
        return [key in wanted for key in keys]
    yes, no = set(keys) & _YES, set(keys) & _NO
    if len(yes) <= 1 and len(no) <= 1 and len(yes) + len(no) == len(keys):
        return [(key in _YES) != bool(wanted and wanted <= _NO) for key in keys]
    if len(names) == 1 and wanted:
        return [False]
    if len(names) == 2 and not wanted:
        for one, other in (names, names[::-1]):
            if column_key(other) in [column_key(no + one) for no in ("no", "non", "not")]:
                return [name == one for name in names]
    return None


def yes_or_no(table: Columns, column: str) -> NDArray[np.int8]:
    """A column as 1 for yes, 0 for no and -1 for an empty cell."""
    meanings = dict.fromkeys(_YES, 1) | dict.fromkeys(_NO, 0) | {"": -1}
    found = [meanings.get(fold(plain(cell))) for cell in table[column]]
    if None in found:
        raise InputError("bad_cell", f"{table.place(column, found.index(None))} is not yes or no.")
    return np.array(found, np.int8)


def read_classes(
    labels: tuple[str, list[str]] | None,
    predictions: tuple[str, list[str]] | None,
    options: AuditOptions,
) -> Classes:
    """Take each column as its name and cells. With no predictions, a threshold makes them."""
    vocabulary = Labels()
    renamed = {fold(plain(old)): new for old, new in options.rename.items()}
    label = _codes(vocabulary, *labels, {}) if labels else None
    names = vocabulary.names  # as the true labels spell them
    prediction = _codes(vocabulary, *predictions, renamed) if predictions else None
    names, merged = names + vocabulary.names[len(names) :], vocabulary.merged()
    true, predicted = _present(label), _present(prediction)
    comparable = len(true) > 1 and set(true) & set(predicted)
    unexpected = [names[code] for code in predicted if comparable and code >= len(true)]
    sides = [positive_among([names[c] for c in own], options.positive) for own in (true, predicted)]
    positives: dict[int, bool] = {}
    for own, side in zip((true, predicted), sides, strict=True):
        positives |= dict(zip(own, side, strict=True)) if side else {}

    if len(positives) == len(names) and (options.positive or None not in sides):
        if options.threshold is None:  # with one, the class may be named for the system's scores
            _require_positive(names, options)
        table = np.array([*(positives[code] for code in range(len(names))), -1], np.int32)
        label, prediction = (None if c is None else table[c] for c in (label, prediction))
        return Classes(_binary_names(names, positives), True, label, prediction, merged, unexpected)
    if labels and predictions and prediction is not None:
        _require_overlap(names, true, prediction, labels[0], predictions[0])
    if options.positive or not predictions:
        raise _unknown_positive(names, options)
    if len(names) > MOST_CLASSES and not labels:
        raise InputError(
            "too_many_classes",
            f"The column {predictions[0]!r} has {len(names):,} different values, so it seems not "
            f"to hold classes. {_SCORES} If it does hold classes, choose one with `positive`.",
        )
    order = sorted(range(len(names)), key=names.__getitem__)
    table = np.array([*np.argsort(order), -1], np.int32)
    label, prediction = (None if c is None else table[c] for c in (label, prediction))
    return Classes(sorted(names), False, label, prediction, merged, unexpected)


def _codes(vocabulary: Labels, column: str, cells: list[str], renamed: dict[str, str]) -> Codes:
    spelt = {}
    for cell in dict.fromkeys(cells):
        name = plain(renamed.get(fold(plain(cell)), cell))
        if (number := parse_number(name)) is not None and number != round(number):
            raise InputError(
                "scores_as_classes",
                f"The column {column!r} has {cell!r}, where a class is expected. {_SCORES}",
            )
        spelt[cell] = name
        limits.check(len(spelt), limits.CLASSES, f"classes in the column {column!r}", _SCORES)
    if any(cell != name for cell, name in spelt.items()):
        cells = list(map(spelt.__getitem__, cells))
    return np.array(vocabulary.codes(cells), np.int32)


def _present(codes: Codes | None) -> list[int]:
    return [] if codes is None else np.flatnonzero(np.bincount(codes + 1)[1:]).tolist()


def _binary_names(names: list[str], positives: dict[int, bool]) -> list[str]:
    no, yes = ([n for c, n in enumerate(names) if positives[c] == side] for side in (False, True))
    return [" or ".join(no) if 0 < len(no) < 4 else "negative", " or ".join(yes) or "positive"]


def _require_positive(names: list[str], options: AuditOptions) -> None:
    """A named class that is nowhere is a slip, even where the others could be guessed."""
    wanted = {fold(plain(name)) for name in options.positive}
    if wanted and not wanted & (_YES | _NO | {fold(name) for name in names}):
        raise _unknown_positive(names, options)


def _require_overlap(
    names: list[str], true: list[int], prediction: Codes, labels: str, predictions: str
) -> None:
    strangers = prediction[(prediction >= 0) & ~np.isin(prediction, true)]
    odd = _present(strangers)
    fewer_labels = len(odd) < len(_present(prediction)) and len(odd) <= 2 * len(true)
    if true and 2 * len(strangers) > np.count_nonzero(prediction >= 0) and not fewer_labels:
        numeric = len(odd) > 2 and all(parse_number(names[code]) is not None for code in odd)
        fix = "Match them from output to label with `rename`, or name the positive one of each."
        raise InputError(
            "classes_differ",
            f"The column {predictions!r} has {listed([names[c] for c in odd])}, but {labels!r} "
            f"has {listed([names[c] for c in true])}. {_SCORES if numeric else fix}",
        )


def _unknown_positive(names: list[str], options: AuditOptions) -> InputError:
    if options.positive:
        problem = f"Labels and outputs must each have a positive class: {listed(options.positive)}."
    else:
        problem = "A threshold needs a positive class."
    return InputError(
        "unknown_positive", f"{problem} Choose it with `positive` from {listed(names)}."
    )


def listed(names: Sequence[str], most: int = 8) -> str:
    """Users' names for a message."""
    return errors.listed(names, most) or "none"
