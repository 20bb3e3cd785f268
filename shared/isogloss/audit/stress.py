"""What rewritten text shows beyond its gaps: flips beside typos, and the rules behind them."""

from collections.abc import Iterator, Sequence

import numpy as np

from isogloss.arrays import Flags, Floats
from isogloss.audit.rows import CONTROL, Places, Rows, edits_in, places_by_code
from isogloss.audit.statistics import pairs
from isogloss.schemas.audits.results import RuleEffect, Stress, TypoControl, Value

_ROUNDS = 200


def stresses(
    rows: Rows, reference: int, compared: Sequence[int], values: Sequence[Value]
) -> Iterator[Stress]:
    members = places_by_code(rows.variety, len(rows.varieties))
    for variety in compared:
        name = rows.varieties[variety]
        own, other = pairs.match(rows, members[variety], members[reference])
        flipped, moved = pairs.flipped(rows, own, other)
        typos = rows.varieties.index(name + CONTROL) if name + CONTROL in rows.varieties else None
        yield Stress(
            variety=name,
            texts=len(members[variety]),
            changed=len(own),
            flipped=int(flipped.sum()),
            control=None if typos is None else _control(rows, own, other, members[typos]),
            over_all_texts=dict(_diluted(name, rows.varieties[reference], values)),
            rules=_effects(rows, own, other, flipped, moved),
        )


def _diluted(variety: str, reference: str, values: Sequence[Value]) -> Iterator[tuple[str, float]]:
    whole = [each for each in values if each.positive is None and each.value is not None]
    base = {each.metric: each.value or 0 for each in whole if each.variety == reference}
    for each in whole:
        if each.variety == variety and each.metric in base:
            yield each.metric, (each.value or 0) - base[each.metric]


def _control(rows: Rows, own: Places, other: Places, typos: Places) -> TypoControl:
    assert rows.pair is not None
    slipped, base = pairs.match(rows, typos, other)
    rewritten = pairs.match(rows, base, own)[1]
    by_edits, by_typos = (pairs.flipped(rows, side, base)[0] for side in (rewritten, slipped))
    clusters = (rows.pair if rows.author is None else rows.author)[base]
    return TypoControl(
        pairs=len(base),
        flipped=int(by_typos.sum()),
        p_value=pairs.p_value(by_edits * 1.0 - by_typos, clusters, signs_only=True) or 0,
    )


def blame(used: Flags, flipped: Flags) -> Floats:
    """Each rule's chance of flipping a text, if the rules in a text act independently.

    `used` has shape (texts, rules). This is the noisy-OR model, fitted by expectation and
    maximisation, so a rule is cleared of flips that its companions explain.
    """
    chances, culprits = np.full(used.shape[1], 0.1), used[flipped].astype(np.float64)
    texts = used.sum(axis=0)
    for _ in range(_ROUNDS):
        flipping = -np.expm1(culprits @ np.log1p(-np.minimum(chances, 1 - 1e-12)))
        chances = chances * (1 / flipping @ culprits) / texts
    return chances.clip(max=1)


def _effects(
    rows: Rows, own: Places, other: Places, flipped: Flags, moved: Floats
) -> list[RuleEffect]:
    edits = [edits_in(rows.cells["edits"][at]) for at in own]
    rules = [{edit.rule for edit in each} for each in edits]
    if not all(rules) or not (names := sorted(set[str]().union(*rules))):
        return []
    used = np.array([[name in each for name in names] for each in rules])
    chances, found = blame(used, flipped), []
    for column, name in enumerate(names):
        flips = np.flatnonzero(used[:, column] & flipped).tolist()
        shown = min(flips, key=lambda at: (len(edits[at]), -moved[at]), default=None)
        found.append(
            RuleEffect(
                rule=name,
                texts=int(used[:, column].sum()),
                flipped=len(flips),
                chance=round(float(chances[column]), 4),
                example=None if shown is None else pairs.flip(rows, own[shown], other[shown]),
            )
        )
    return sorted(found, key=lambda each: (-round(each.chance * each.texts), -each.chance))
