"""Numbers an audit's varieties, pools them into groups, and chooses which are compared."""

from collections.abc import Mapping, Sequence

import numpy as np

from isogloss import limits
from isogloss.arrays import Codes
from isogloss.audit.inputs.classes import listed
from isogloss.audit.rows import Rows
from isogloss.errors import InputError
from isogloss.schemas.audits.options import Judging
from isogloss.schemas.tables import MergedLabel
from isogloss.tables import Columns, Labels, fold, label_key

UNPLACED = "unknown"
"""Inferred varieties that are too rare or too unsure to be compared."""
UNTOLD = (UNPLACED, "other")
"""What a labeller writes for a text that is in none of an audit's varieties."""
_STANDARD = ("standard", "original", "reference", "sae", "msa")
"""Of varieties that are equally common, as they are in pairs, one of these is the reference."""


def group_of(groups: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The group of each pooled variety, by its folded name."""
    found: dict[str, str] = {}
    for group, members in groups.items():
        for member in members:
            if found.setdefault(fold(member), group) != group:
                raise InputError("bad_groups", f"{member!r} is in more than one of the `groups`.")
    return found


def require_members(groups: Mapping[str, Sequence[str]], varieties: Sequence[str]) -> None:
    known = set(map(fold, varieties))
    if strays := [
        each for members in groups.values() for each in members if fold(each) not in known
    ]:
        raise InputError(
            "bad_groups",
            f"`groups` has {listed(strays)}, but the varieties are {listed(varieties, 20)}.",
        )


def pooled(cells: list[str], groups: Mapping[str, Sequence[str]]) -> list[str]:
    if not (group := group_of(groups)):
        return cells
    names = {cell: group.get(fold(cell)) or group.get(label_key(cell), cell) for cell in set(cells)}
    return list(map(names.__getitem__, cells))


def code_varieties(
    cells: list[str], first: Sequence[str], expected: Sequence[str], merged: list[MergedLabel]
) -> tuple[list[str], Codes]:
    """Number the varieties: those that come `first`, then the rest in sorted order."""
    labels = Labels()
    codes = np.array(labels.codes(cells), np.int32)
    merged += labels.merged()
    names: dict[str, str] = {}
    for name in (*first, *sorted(labels.names), *expected):
        if fold(name):
            names.setdefault(fold(name), name)
    if len({fold(name) for name in first} - {""}) < len(first):
        raise InputError("bad_varieties", f"{listed(first)} are not all different varieties.")
    limits.check(len(names), limits.VARIETIES, "varieties", "Check the column of varieties.")
    places = {key: place for place, key in enumerate(names)}
    table = np.array([*(places[fold(name)] for name in labels.names), -1], np.int32)
    return list(names.values()), table[codes]


def refuse_strays(table: Columns, column: str, cells: list[str], known: Sequence[str]) -> None:
    """A true variety that was never inferred is most likely a slip, such as UK for GB."""
    allowed = {"", *UNTOLD, *map(fold, known)}
    if strays := [cell for cell in dict.fromkeys(cells) if fold(cell) not in allowed]:
        others = f" Nor is {listed(strays[1:])}." if strays[1:] else ""
        raise InputError(
            "unknown_variety",
            f"{table.place(column, cells.index(strays[0]))} is not one of this audit's varieties: "
            f"{listed(known, 20)}.{others} Correct it, or write 'other' or 'unknown'.",
        )


def chosen_varieties(rows: Rows, options: Judging) -> tuple[int, list[int]]:
    """The reference, and the varieties to compare with it."""
    if rows.probabilities is None:
        sizes = np.bincount(rows.variety + 1, minlength=len(rows.varieties) + 1)[1:]
        present = np.flatnonzero(sizes).tolist()
    else:
        sizes = rows.probabilities.sum(axis=1, dtype=np.float64)
        sizes[[fold(name) == UNPLACED for name in rows.varieties[: len(sizes)]]] = -1
        present = np.flatnonzero(sizes >= 0).tolist()
    names = listed([rows.varieties[code] for code in present], 20)
    codes = {fold(name): code for code, name in enumerate(rows.varieties)}
    if not present:
        raise InputError("no_varieties", "No row has a variety.")
    commonest = np.flatnonzero(sizes == sizes.max()).tolist()
    usual = next((codes[name] for name in _STANDARD if codes.get(name) in commonest), commonest[0])
    reference = usual if options.reference is None else codes.get(fold(options.reference))
    if reference is None or reference not in present:
        raise InputError(
            "unknown_reference",
            f"No row has the variety {options.reference!r}. Choose a `reference` from {names}.",
        )
    undecided = {name for name in UNTOLD if codes.get(name) not in present}
    undecided |= {fold(rows.varieties[code]) for code in rows.controls}
    wanted = {fold(name) for name in options.compare} or codes.keys() - undecided
    compared = [code for key, code in codes.items() if key in wanted and code != reference]
    if not compared:
        raise InputError(
            "one_variety", f"There is no variety to compare with {rows.varieties[reference]!r}."
        )
    return int(reference), compared
