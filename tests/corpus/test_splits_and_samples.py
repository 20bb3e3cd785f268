"""Splits keep groups whole, and samples have exactly their words. The texts are invented."""

import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isogloss.corpus import folds, hold_out, read_corpus, samples, split
from isogloss.tables import write_table

COLUMNS = ["text", "variety", "group", "split"]
PIECES = ["tea ", "Lorry ", "дом ", "كِتَاب ", "é. ", "(so) ", "12 ", "Why? ", "\n", "a,", "😀"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map(lambda parts: "".join(parts) + " end")
ROWS = st.lists(
    st.tuples(
        TEXTS,
        st.sampled_from(["GB", "US", "NA"]),
        st.sampled_from(["", *"abcdef"]),
        st.sampled_from(["train", "train", "dev", "test"]),
    ),
    min_size=1,
    max_size=25,
)


@pytest.fixture(scope="module")
def make(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "t.jsonl"

    def make(rows):
        write_table(path, COLUMNS[: len(rows[0])], rows)
        return read_corpus(path)

    return make


def words(*texts):
    return re.findall(r"(?:[^\W\d]|[\u064b-\u0652])+", " ".join(texts))


def assert_apart(corpus, train, held):
    assert not set(corpus.groups[train]) & set(corpus.groups[held])
    seen = {" ".join(text.lower().split()) for text in corpus.texts(train)}
    assert not seen & {" ".join(text.lower().split()) for text in corpus.texts(held)}
    assert set(corpus.labels[held]) <= set(corpus.labels[train])


@given(rows=ROWS, named=st.booleans(), seed=st.integers(0, 9))
def test_no_group_or_text_is_on_both_sides(make, rows, named, seed):
    corpus = make(rows if named else [row[:3] for row in rows])
    parts = split(corpus, seed)
    assert_apart(corpus, parts.fitted, parts.scored[1])
    assert_apart(corpus, parts.train, parts.dev)
    assert_apart(corpus, *hold_out(corpus, corpus.all, 0.3, seed))
    held = []
    for train, test in folds(corpus, corpus.all, 3, seed):
        assert_apart(corpus, train, test)
        held += test.tolist()
    assert len(held) == len(set(held))


def test_a_fifth_of_each_variety_is_held_out_by_seed(make):
    corpus = make([[f"text {i}", "GB" if i < 400 else "US"] for i in range(500)] + [["one", "NA"]])
    parts = split(corpus, 1)
    assert np.bincount(corpus.labels[parts.test]).tolist() == [80, 0, 20]
    assert parts.evaluated.tolist() == [True, False, True]
    assert parts.test.tolist() == split(corpus, 1).test.tolist() != split(corpus, 2).test.tolist()


def test_splits_that_divide_groups_are_made_afresh(make):
    rows = [[f"text {i}", "GB", f"site{i // 2}", ["train", "test"][i % 2]] for i in range(40)]
    parts = split(make(rows))
    assert not parts.given
    assert "afresh" in parts.warnings[0]


@given(rows=ROWS, length=st.integers(1, 12))
def test_samples_are_consecutive_runs_of_exactly_so_many_words(make, rows, length):
    corpus = make([row[:2] for row in rows])
    expected = []
    for label in range(len(corpus.varieties)):
        stream = words(*corpus.texts(np.flatnonzero(corpus.labels == label)))
        starts = range(0, len(stream) - length + 1, length)
        expected += [(label, stream[at : at + length]) for at in starts]
    made = samples(corpus, corpus.all, length)
    assert list(zip(made.labels, map(words, made.texts()), strict=True)) == expected
    assert [text for batch in made.batches(40) for text in batch.texts()] == made.texts()


@given(rows=ROWS, length=st.integers(1, 12))
def test_random_samples_use_each_word_once(make, rows, length):
    corpus = make(rows)
    made = samples(corpus, corpus.all, length, sampling="random", remainder=True)
    assert Counter(words(*made.texts())) == Counter(words(*corpus.texts()))
    assert [len(words(text)) for text in made.texts()] == made.words.tolist()
    capped = samples(corpus, corpus.all, length, sampling="random", cap=2)
    assert max(Counter(capped.labels).values(), default=0) <= 2


def test_sentences_end_where_a_reader_would_end_them(make):
    sentences = [
        "Dr. Okoro came to the house at 5 p.m. on Sunday.",
        'She asked, "Is anybody here at all?"',
        "Nobody gave her any answer. None.",
    ]
    corpus = make([[" ".join(sentences), "GB"]])
    assert samples(corpus, corpus.all, "sentence").texts() == sentences
