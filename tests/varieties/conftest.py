"""Invented corpora, and a model of one."""

import json

import pytest

from isogloss.corpus import read_corpus
from isogloss.varieties import train


@pytest.fixture(scope="session")
def corpus(invented_corpus):
    return read_corpus(invented_corpus)


@pytest.fixture(scope="session")
def model(corpus):
    return train(corpus)


@pytest.fixture
def corpus_of(tmp_path):
    """Make a corpus of English rows."""

    def make(rows):
        path = tmp_path / "rows.jsonl"
        path.write_text("\n".join(json.dumps({"language": "en"} | row) for row in rows))
        return read_corpus(path)

    return make
