"""What the models may explain change by."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

import numpy as np

from isogloss.arrays import Flags
from isogloss.change.inputs.site_facts import Categories, SiteFacts
from isogloss.change.regression.designs import Predictor
from isogloss.errors import InputError, listed
from isogloss.schemas.changes.studies import ChangeOptions
from isogloss.tables import fold

_MOST_LEVELS = 50


def find_predictors(
    facts: SiteFacts, sites: Sequence[str], present: Flags, options: ChangeOptions, notes: list[str]
) -> list[Predictor]:
    """Geography, groups, contrasts and covariates, as far as the sites that are `present` allow."""
    found: list[Predictor | None] = []
    if (placed := present & ~np.isnan(facts.points[:, 0])).any():
        found.append(Predictor("geography", placed, "geography", points=_unwrapped(facts, placed)))
    groups = [group if here else None for group, here in zip(facts.groups, present, strict=True)]
    if any(groups):
        if lacking := [sites[i] for i in np.flatnonzero(present).tolist() if groups[i] is None]:
            notes.append(f"Sites without a group are in no model of groups: {listed(lacking)}.")
        found.append(_category("group", groups, "groups", notes))
    for text in dict.fromkeys(options.contrast):
        members = contrasted(text, facts.groups)
        inside = np.array([group in members for group in groups])
        known = np.array([group is not None for group in groups])
        name = "+".join(members)
        if min(inside.sum(), (known & ~inside).sum()) < 2:
            notes.append(f"The contrast {name!r} needs two sites on each side, so it has no model.")
            continue
        columns = {f"is{name}": inside.astype(float)}
        found.append(Predictor(f"is{name}", known, "contrast", columns, ["others", name], members))
    for name, values in facts.covariates.items():
        if isinstance(values, list):
            own = [value if here else None for value, here in zip(values, present, strict=True)]
            found.append(_category(name, own, "covariate", notes))
        else:
            found.append(Predictor(name, ~np.isnan(values), "covariate", {name: values}))
    return [each for each in found if each]


def contrasted(text: str, groups: Categories) -> list[str]:
    """The groups that a contrast names."""
    known = {fold(group): group for group in groups if group}
    names = [text] if fold(text) in known else text.split(",")
    if absent := [name for name in names if fold(name) not in known]:
        there = f"The groups are {listed(sorted(known.values()))}." if known else "None has one."
        raise InputError("unknown_group", f"No site is in the group {absent[0]!r}. {there}")
    return list(dict.fromkeys(known[fold(name)] for name in names))


def _unwrapped(facts: SiteFacts, placed: Flags) -> np.typing.NDArray[np.float64]:
    """The points, with longitudes that run on across the 180th meridian."""
    longitude, latitude = facts.points.T
    centre = np.angle(np.exp(1j * np.radians(longitude[placed])).sum(), deg=True)
    return np.column_stack([longitude - 360 * np.round((longitude - centre) / 360), latitude])


def _category(
    name: str, values: Categories, kind: Literal["groups", "covariate"], notes: list[str]
) -> Predictor | None:
    counts = Counter(value for value in values if value is not None)
    if lone := sorted(level for level, count in counts.items() if count == 1):
        notes.append(
            f"A {name} with one site cannot be told from that site, so it is described and not "
            f"modelled: {listed(lone)}."
        )
    levels = sorted(level for level, count in counts.items() if count > 1)
    if not 2 <= len(levels) <= _MOST_LEVELS:
        notes.append(
            f"A model of {name} needs from 2 to {_MOST_LEVELS} kinds with two sites or more, "
            f"and there are {len(levels):,}."
        )
        return None
    columns = {
        f"{name}[{level}]": np.array([value == level for value in values], float)
        for level in levels[1:]
    }
    known = np.array([counts[value] > 1 if value else False for value in values])
    return Predictor(name, known, kind, columns, levels)
