"""The tuned parts, against slow and obvious ones."""

import math
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.grammar.lookup import Lookup, frequent
from isogloss.grammar.search import mdl
from isogloss.grammar.search.association import UNSEEN, Association, delta_p
from isogloss.grammar.search.candidates import _best_kinds, _best_paths
from isogloss.grammar.search.matcher import Matcher
from isogloss.grammar.slots.neighbours import BREAK, neighbours
from isogloss.grammar.slots.word_classes import word_classes
from isogloss.grammar.warm_up import warm_up
from isogloss.progress import silent

word = st.tuples(st.sampled_from([1, 2]), st.sampled_from([0, 3, 4]), st.sampled_from([0, 5, 6, 9]))
texts = st.lists(st.lists(st.lists(word, min_size=1, max_size=90), max_size=3), max_size=3)
construction = st.lists(st.sampled_from([1, 1, 2, 2, 3, 4, 5, 6]), min_size=3, max_size=6)
grammars = st.lists(construction.map(tuple), max_size=40, unique=True)
seeds = st.integers(0, 10_000)


def as_fillers(sentences):
    return np.array([w for s in sentences for w in (*s, (0, 0, 0))], np.int32).reshape(-1, 3)


def as_slots(grammar):
    return np.array([c + (0,) * (6 - len(c)) for c in grammar], np.int32).reshape(-1, 6)


def slow_matches(grammar, fillers):
    rows = fillers.tolist()
    return [
        (start, number)
        for start in range(len(rows))
        for number, slots in enumerate(grammar)
        if all(slot in rows[start + at] for at, slot in enumerate(slots))
    ]


@given(grammars, texts)
def test_the_matcher_finds_and_counts_what_a_slow_one_does(grammar, batch):
    matcher, fillers = Matcher(as_slots(grammar)), as_fillers([s for text in batch for s in text])
    assert sorted(zip(*matcher.find(fillers), strict=True)) == slow_matches(grammar, fillers)
    bounds = np.cumsum([0, *(len(as_fillers(text)) for text in batch)])
    offsets, columns, counts = matcher.count(fillers, bounds)
    for text, (start, end) in zip(batch, pairwise(offsets), strict=True):
        expected = Counter(number for _, number in slow_matches(grammar, as_fillers(text)))
        found = zip(columns[start:end], counts[start:end], strict=True)
        assert sorted(found) == sorted(expected.items())


def test_the_matcher_has_room_for_every_path_at_once():
    grammar = [c for length in range(3, 7) for c in product([1, 2, 3], repeat=length)]
    matcher, fillers = Matcher(as_slots(grammar)), as_fillers([[(1, 2, 3)] * 300] * 9)
    expected = [9 * (301 - len(c)) for c in grammar]
    assert np.bincount(matcher.find(fillers)[1]).tolist() == expected
    _, columns, counts = matcher.count(fillers, np.arange(10) * 301)
    assert np.bincount(columns, counts).tolist() == expected


def test_delta_p_gives_the_worked_values():
    assert delta_p(30, 100, 50, 1000) == pytest.approx((0.5263, 0.2778), abs=5e-5)


def test_mdl_gives_the_worked_values():
    assert mdl.match_bits(100, 500_000) / 100 == pytest.approx(12.29, abs=0.005)
    assert mdl.slot_bits(16) == pytest.approx(math.log2(3) + 4)
    assert mdl.regret_bits(1000, 24) == 20_000


@given(seeds)
def test_transitions_are_the_larger_delta_p_of_common_pairs(seed):
    rng = np.random.default_rng(seed)
    options = ([1, 2], [0, 3, 4], [0, 5, 6, 7])
    rows = np.stack([rng.choice(own, 120) for own in options], axis=1).reshape(10, 12, 3).tolist()
    fillers = as_fillers(rows)
    singles = Counter(fillers.ravel().tolist())
    pairs = Counter(p for a, b in pairwise(fillers.tolist()) for p in product(a, b) if all(p))
    found = Association(fillers).transitions(fillers)
    for at, one, other in product(range(20), range(3), range(3)):
        x, y = fillers[at, one], fillers[at + 1, other]
        both = delta_p(pairs[x, y], singles[x], singles[y], 120) if pairs[x, y] >= 10 else [UNSEEN]
        assert found[at, one, other] == pytest.approx(max(both), abs=1e-6)


def random_transitions(seed, words):
    scores = np.random.default_rng(seed).uniform(-1, 1, (words, 3, 3)).astype(np.float32)
    scores[scores < -0.3], scores[-1] = UNSEEN, UNSEEN
    return scores


@given(seeds, st.sampled_from([0.05, 0.5]))
def test_the_association_search_finds_the_best_of_all_paths(seed, threshold):
    scores = random_transitions(seed, 7)
    table = scores.tolist()
    for start, shape in enumerate(_best_paths(scores, threshold)):
        best = 0, 0
        for length in range(3, min(6, 7 - start) + 1):
            for path in product(range(3), repeat=length):
                steps = [table[start + at][a][b] for at, (a, b) in enumerate(pairwise(path))]
                if min(steps) > threshold:
                    best = max(best, (sum(steps), sum(k + 1 << 2 * i for i, k in enumerate(path))))
        assert shape == best[1]


@given(seeds, st.integers(1, 25))
def test_the_frequency_search_fixes_the_best_transition_first(seed, words):
    scores, kinds = random_transitions(seed, words), {}
    for at, one, other in sorted(np.ndindex(scores.shape), key=lambda cell: -scores[cell]):
        fits = kinds.get(at, one) == one and kinds.get(at + 1, other) == other
        if fits and scores[at, one, other] > UNSEEN:
            kinds[at], kinds[at + 1] = one, other
    assert _best_kinds(scores).tolist() == [kinds.get(at, 0) for at in range(words)]


@given(grammars, st.lists(st.lists(word, min_size=5, max_size=30), min_size=1, max_size=3))
def test_pruning_agrees_with_recounting_the_whole_description(grammar, sentences):
    fillers, words = as_fillers(sentences), sum(map(len, sentences))
    matches = slow_matches(grammar, fillers)
    counts = Counter(number for _, number in matches)

    def bits(kept):
        covered = {s + at for s, c in matches if c in kept for at in range(len(grammar[c]))}
        uncovered = words - len(covered)
        pointers = sum(counts[c] * math.log2(words / counts[c]) for c in kept if counts[c])
        return 3.3 * len(kept) + pointers + 2 * uncovered * math.log2(max(uncovered + len(kept), 1))

    kept = everything = set(range(len(grammar)))
    for number in sorted(everything, key=counts.__getitem__):
        kept = min(kept, kept - {number}, key=bits)
    found = mdl.Encoding.of(as_slots(grammar), np.full(len(grammar), 3.3), fillers).prune()
    assert set(np.flatnonzero(found[0])) == kept
    for compression, chosen in zip(found[1:], (everything, kept), strict=True):
        assert compression.ratio == pytest.approx(bits(chosen) / (words * math.log2(words)))


@given(st.lists(st.integers(0, 6) | st.integers(0, 2**64 - 1)), st.integers(1, 4))
def test_frequent_keys_are_counted_and_found(keys, least):
    distinct, counts = frequent(np.array(keys, np.uint64), least)
    expected = {key: n for key, n in Counter(keys).items() if key and n >= least}
    assert dict(zip(distinct.tolist(), counts.tolist(), strict=True)) == expected
    places = Lookup(distinct).find(np.array(keys, np.uint64)).tolist()
    assert places == [distinct.tolist().index(k) if k in expected else -1 for k in keys]


@given(st.lists(st.lists(st.integers(-1, 3), min_size=1), min_size=1))
def test_neighbours_stay_inside_their_sentence(sentences):
    forms, expected = np.array([f for s in sentences for f in (*s, BREAK)], np.int32), Counter()
    for own in sentences:
        for (i, a), (j, b) in product(enumerate(own), repeat=2):
            expected[a, b] += 0 < abs(i - j) <= 2
    found = neighbours(forms, np.bincount(forms[forms >= 0], minlength=4), 3, 2, sided=False)
    assert found.toarray()[:, :3].tolist() == [[expected[a, b] for b in range(3)] for a in range(4)]


def test_induced_classes_never_mix_words_of_different_places():
    rng = np.random.default_rng(0)
    sentences = np.c_[rng.integers(0, 12, (2000, 3)) + np.array([0, 12, 24]), np.full(2000, BREAK)]
    forms = sentences.ravel().astype(np.int32)
    classes = word_classes(forms, np.bincount(forms[forms >= 0]), silent)
    assert len({(own, form // 12) for form, own in enumerate(classes)}) == len(set(classes)) == 9


def test_warming_up_compiles_the_kernels():
    warm_up()
    assert _best_paths.signatures
