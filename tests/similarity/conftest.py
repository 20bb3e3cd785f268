import pytest

from isogloss.corpus import read_corpus
from tests.support import planted


@pytest.fixture(scope="session")
def planted_file(tmp_path_factory):
    return planted.write_corpus(tmp_path_factory.mktemp("planted") / "planted.csv", documents=40)


@pytest.fixture(scope="session")
def planted_corpus(planted_file):
    return read_corpus(planted_file)
