"""Groups of varieties compared by t-tests (Dunn 2019, 3.5)."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from isogloss.arrays import Floats
from isogloss.errors import InputError
from isogloss.schemas.models.classification import Groups
from isogloss.schemas.models.similarity import GroupTest, VarietyMeasure


def group_of(groups: Groups, varieties: Sequence[str], where: str = "the groups") -> dict[str, str]:
    """The group of each variety that has one. An unknown or twice-listed variety is refused."""
    found: dict[str, str] = {}
    for group, members in groups.items():
        for member in members:
            if member not in varieties:
                known = ", ".join(map(repr, varieties[:30])) + ("…" if len(varieties) > 30 else "")
                raise InputError(
                    "unknown_variety",
                    f"{member!r} in {where} is not one of the varieties: {known}.",
                )
            if found.setdefault(member, group) != group:
                raise InputError(
                    "overlapping_groups",
                    f"{member!r} is in both {found[member]!r} and {group!r} in {where}. "
                    "Keep it in one.",
                )
    return found


def group_tests(
    groups: Groups, measures: Mapping[VarietyMeasure, Mapping[str, float | None]]
) -> list[GroupTest]:
    """Test each pair of groups on each measure, which has a value or None for each variety."""
    tests = []
    for names in combinations(groups, 2):
        for measure, values in measures.items():
            first, second = (
                np.array([values[v] for v in dict.fromkeys(groups[name]) if values[v] is not None])
                for name in names
            )
            tests.append(_t_test(measure, names, first, second))
    return tests


def _t_test(
    measure: VarietyMeasure, names: tuple[str, str], first: Floats, second: Floats
) -> GroupTest:
    sizes = len(first), len(second)
    means = tuple(float(values.mean()) if len(values) else None for values in (first, second))
    test = GroupTest.model_validate(
        {"measure": measure, "groups": names, "sizes": sizes, "means": means}
    )
    if min(sizes) < 2:
        return test.model_copy(update={"reason": "Each group needs two varieties with a value."})
    freedom = sum(sizes) - 2
    spread = np.sqrt((first.var() * sizes[0] + second.var() * sizes[1]) / freedom)
    if spread < 1e-12:
        return test.model_copy(update={"reason": "The values do not vary within the groups."})
    from scipy.special import gammaln, stdtr

    difference = float((first.mean() - second.mean()) / spread)
    t = difference / (1 / sizes[0] + 1 / sizes[1]) ** 0.5
    correction = np.exp(gammaln(freedom / 2) - gammaln((freedom - 1) / 2)) / np.sqrt(freedom / 2)
    found = {
        "t": t,
        "degrees_of_freedom": freedom,
        "p_value": float(2 * stdtr(freedom, -abs(t))),
        "effect_size": float(difference * correction),
    }
    return test.model_copy(update=found)
