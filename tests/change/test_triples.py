"""Three-way alignment."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.change import align_three, align_triples
from isogloss.errors import InputError, LimitError
from isogloss.phonetics import UNIT, Costs, cost_matrix, segment
from isogloss.schemas.phonetics.alignments import AlignOptions

SOUNDS = "aəitnk"


def triples(longest):
    return st.tuples(*[st.text(SOUNDS, min_size=1, max_size=longest)] * 3)


def setting(words, seed):
    """Unit costs for the seed 0, and otherwise a few whole costs, so that ties are common."""
    forms = segment([*words, SOUNDS])
    costs = cost_matrix(forms.segments)
    if seed:
        values = np.triu(np.random.default_rng(seed).integers(1, 4, costs.values.shape), 1) * UNIT
        costs = Costs(values + values.T, costs.allowed)
    return forms, costs


def outcomes(forms, costs):
    """The cost, length, convergence and divergence of every alignment there is."""

    @cache
    def after(*left):
        found = set() if any(left) else {(0, 0, 0, 0)}
        for move in product((0, 1), repeat=3):
            if not any(move) or any(m and not form for m, form in zip(move, left, strict=True)):
                continue
            x, y, z = (form[0] if m else 0 for m, form in zip(move, left, strict=True))
            if costs.allowed[[x, x, y], [y, z, z]].all():
                xy, xz, yz = (costs.values[[x, x, y], [y, z, z]] // UNIT).tolist()
                found |= {
                    (cost + xy + xz + yz, length + 1, near + max(xz - yz, 0), far + max(yz - xz, 0))
                    for cost, length, near, far in after(
                        *(f[m:] for m, f in zip(move, left, strict=True))
                    )
                }
        return found

    return after(*(tuple(forms[i].tolist()) for i in range(3)))


def test_table_6():
    found = align_three("strodə", "strɔɐt", "strat")
    assert [(c.older, c.newer, c.standard, c.direction) for c in found.columns] == [
        ("s", "s", "s", "stable"),
        ("t", "t", "t", "stable"),
        ("r", "r", "r", "stable"),
        ("o", "ɔ", "a", "neutral"),
        (None, "ɐ", None, "divergent"),
        ("d", "t", "t", "convergent"),
        ("ə", None, None, "convergent"),
    ]
    assert [c.amount for c in found.columns] == [0, 0, 0, 1, 1, 1, 1]
    assert (found.cost, found.length) == (9, 7)
    assert (found.convergence, found.divergence, found.neutral) == (2 / 7, 1 / 7, 1 / 7)
    assert found.two_way == pytest.approx(2 / 6 - 3 / 6)


@given(triples(4), st.integers(0, 3))
def test_the_kernel_equals_brute_force(words, seed):
    forms, costs = setting(words, seed)
    (found,) = align_triples(forms, costs, [0], [1], [2])
    everything = outcomes(forms, costs)

    def merit(outcome):
        return outcome[0], -outcome[1], outcome[2] + outcome[3]

    sums = (round(share * found.length) for share in (found.convergence, found.divergence))
    own = found.cost, found.length, *sums
    assert own in everything
    assert merit(own) == min(map(merit, everything))
    for role, word in zip(("older", "newer", "standard"), words, strict=True):
        assert "".join(getattr(column, role) or "" for column in found.columns) == word


@given(st.lists(triples(7), min_size=5, max_size=20), st.integers(0, 3))
def test_swapping_the_recordings_swaps_the_directions(batch, seed):
    forms, costs = setting([word for triple in batch for word in triple], seed)
    x, y, z = np.arange(3 * len(batch)).reshape(-1, 3).T
    both = align_triples(forms, costs, x, y, z), align_triples(forms, costs, y, x, z)
    for on, back in zip(*both, strict=True):
        assert (on.convergence, on.divergence) == (back.divergence, back.convergence)
        assert (on.neutral, on.cost, on.two_way) == (back.neutral, back.cost, -back.two_way)


@given(st.lists(triples(6), min_size=2, max_size=6))
def test_a_triple_does_not_depend_on_its_batch(batch):
    forms = segment([word for triple in batch for word in triple])
    places = np.arange(len(forms)).reshape(-1, 3).T
    together = align_triples(forms, cost_matrix(forms.segments), *places)
    assert together == [align_three(*triple) for triple in batch]


def test_vowels_align_with_consonants_only_if_asked():
    assert align_three("a", "t", "t").length == 2
    assert align_three("a", "t", "t", AlignOptions(method="plain")).length == 1
    assert align_three("ə", "n", "n").length == 1


def test_an_unchanged_form_is_stable_however_it_is_spelt():
    found = align_three("gaːt", "ɡa:t", "xut")
    assert {column.direction for column in found.columns} == {"stable"}


def test_long_forms_align_and_too_many_are_refused():
    forms = segment(["ta" * 60, "ta" * 59 + "ti", "ti" * 60, "-"])
    costs = cost_matrix(forms.segments)
    with pytest.raises(InputError, match="no segments"):
        align_triples(forms, costs, [0], [1], [3])
    forms = segment(forms.forms[:3])
    assert align_triples(forms, costs, [0], [1], [2])[0].convergence == 1 / 120
    with pytest.raises(LimitError):
        align_triples(forms, costs, [0] * 200, [1] * 200, [2] * 200)
