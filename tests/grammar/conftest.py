from pathlib import Path

import pytest

from isogloss.corpus import read_corpus
from isogloss.grammar import learn, read_tagged, train_tagger

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def letters():
    """Invented varieties that share their words and differ in their grammar."""
    return EXAMPLES / "village_letters.csv"


@pytest.fixture(scope="session")
def treebank():
    return EXAMPLES / "village_tagged.conllu"


@pytest.fixture(scope="session")
def village(letters):
    return read_corpus(letters)


@pytest.fixture(scope="session")
def tagger(treebank):
    return train_tagger(read_tagged(treebank))


@pytest.fixture(scope="session")
def grammar(village):
    return learn(village)


@pytest.fixture(scope="session")
def tagged_grammar(village, tagger):
    return learn(village, tagger=tagger)
