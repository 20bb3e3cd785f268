from pathlib import Path

import pytest

from isogloss.phonetics import read_wordlist
from isogloss.schemas.phonetics.wordlists import WordListOptions

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def valley():
    """The files of an invented atlas of three areas: its word list and its KML."""
    return EXAMPLES / "valley.tsv", EXAMPLES / "valley.kml"


@pytest.fixture
def written(tmp_path):
    def write(text, name="list.tsv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return write


@pytest.fixture
def read(written):
    """Read text as a word list. `|` stands for a tab."""
    return lambda text, **options: read_wordlist(
        written(text.replace("|", "\t")), options=WordListOptions(**options)
    )
