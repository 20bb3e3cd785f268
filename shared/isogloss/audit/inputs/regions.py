"""Keeps the varieties that a model finds in a table and can tell apart, and pools the others."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.audit.inputs.classes import listed
from isogloss.audit.inputs.probabilities import Inferred
from isogloss.audit.inputs.varieties import UNPLACED, group_of
from isogloss.errors import InputError
from isogloss.schemas.audits.options import AuditOptions
from isogloss.tables import fold

Groups = dict[str, list[str]]

_LEAST_SHARE = 0.03
_LEAST_RELIABILITY = 0.2
"""As for two equally common varieties that are told apart in about 70% of texts."""


def _reliability(one: NDArray[Any], other: NDArray[Any]) -> float:
    """1 if no text could be in both of two varieties, and 0 if the texts say nothing of which."""
    doubt = float((one * other / np.maximum(one + other, 1e-9)).sum())
    return 1 - doubt * float(1 / one.sum() + 1 / other.sum())


def _supported(inferred: Inferred, own: Groups) -> Groups:
    """Groups for all but the varieties that can stand alone. The user's `own` are kept.

    The narrowest varieties and regions that are common and reliable enough are taken first.
    """
    varieties, regions = inferred.varieties, inferred.regions
    taken, groups, placed = set(group_of(own)), dict(own), len(own)

    common = inferred.probabilities.mean(axis=1) >= _LEAST_SHARE

    def holds(members: Sequence[str]) -> bool:
        inside = np.isin(varieties, members)
        summed = inferred.probabilities[inside].sum(axis=0, dtype=float)
        rivals = [1 - summed, *inferred.probabilities[common & ~inside]]
        return _LEAST_SHARE <= float(summed.mean()) <= 1 - _LEAST_SHARE and all(
            _reliability(summed, rival) >= _LEAST_RELIABILITY for rival in rivals
        )

    candidates = [(name, [name]) for name in varieties]
    for name, members in [*candidates, *sorted(regions.items(), key=lambda each: len(each[1]))]:
        if taken.isdisjoint(map(fold, members)) and holds(members):
            groups |= {name: members} if len(members) > 1 else {}
            taken, placed = taken | set(map(fold, members)), placed + 1
    if rest := [name for name in varieties if fold(name) not in taken]:
        name = "other" if holds(rest) and "other" not in own else UNPLACED
        groups, placed = groups | {name: [*own.get(name, []), *rest]}, placed + (name != UNPLACED)
    if placed < 2:
        raise InputError(
            "varieties_not_told_apart",
            "The model cannot tell two varieties apart in these texts: they may be too short, or "
            "nearly all in one. Label a random sample of them, and audit that with its `variety`.",
        )
    return groups


def regrouped(options: AuditOptions, inferred: Inferred) -> AuditOptions:
    """The options with the groups that a model supports, in place of any variety that they pool."""
    groups = _supported(inferred, options.groups)
    group = group_of(groups)
    named = [name for name in (options.reference, *options.compare) if name]
    if lost := [
        name
        for name in named
        if group.get(fold(name)) in {UNPLACED, "other"} - options.groups.keys()
    ]:
        raise InputError(
            "varieties_not_told_apart",
            f"The model finds too little of {listed(lost)} in these texts, or cannot tell it from "
            "other varieties. To audit it even so, give it a group of its own in `groups`.",
        )
    reference = options.reference and group.get(fold(options.reference), options.reference)
    compare = [group.get(fold(name), name) for name in options.compare]
    return options.model_copy(update={"groups": groups, "reference": reference, "compare": compare})
