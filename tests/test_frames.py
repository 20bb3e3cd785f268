"""Series and DataFrames go in, and DataFrames come out. The texts are invented."""

import gc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from isogloss.corpus import read_corpus
from isogloss.errors import InputError
from isogloss.files import as_source
from isogloss.tables import open_table
from isogloss.varieties import predict_any_language, starter

EXAMPLES = Path(__file__).parents[1] / "examples"
TEXTS = [
    "A equipa apanhou o comboio para o Porto.",
    "Der Zug fährt heute leider nicht nach Hause.",
    "Você pegou o ônibus para o trabalho?",
    "The children walked down to the river this morning.",
]


@pytest.fixture(params=["library", "auto", "client"])
def predict(request, client):
    return {
        "library": starter("pt").predict,
        "auto": predict_any_language,
        "client": lambda texts, **options: client.models.predict("pt", texts, **options),
    }[request.param]


def test_texts_are_taken_by_position(predict):
    expected = predict(TEXTS)
    for index in ([3, 2, 0, 1], [10, 20, 30, 40]):
        series = pd.Series(TEXTS, index)
        for texts in (series, series.to_frame(), series.astype("category"), iter(TEXTS)):
            assert predict(texts) == expected
        assert list(predict(series).to_frame().index) == index
    assert predict(np.array(TEXTS)) == predict(np.array(TEXTS)[:, None]) == expected


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("one text", "Give a list"),
        ({"a": "text"}, "not as a dict"),
        ({"a", "b"}, "not as a set"),
        (None, "not as a NoneType"),
        (pd.DataFrame({"text": ["a"], "id": [1]}), "2 columns"),
        (pd.Series(["a", None]), "position 1, counting from 0, is missing"),
        ([b"a"], "of type bytes"),
    ],
)
def test_anything_else_is_refused(predict, texts, message):
    with pytest.raises(InputError, match=message):
        predict(texts)


def test_options_are_keywords(predict):
    assert predict(TEXTS[:1], explain=True)[0].spans
    with pytest.raises(InputError, match="levle"):
        predict(TEXTS, levle=0.95)


def test_cells_read_as_they_look():
    frame = pd.DataFrame(
        {
            "score": np.array([0.7, np.nan], np.float32),
            "count": pd.array([1, None], "Int64"),
            "text": ['a,\n"b"', None],
            2010: [["GB", "US"], np.array(["GB"])],
        },
        index=pd.Index([7, 8], name="id"),
    )
    with open_table(frame) as table:
        assert table.columns == ["id", "score", "count", "text", "2010"]
        assert [row for _, row in table] == [
            ["7", "0.7", "1", 'a,\n"b"', '["GB", "US"]'],
            ["8", "", "", "", '["GB"]'],
        ]


def test_no_copy_of_a_frame_stays_on_disk():
    path = as_source(pd.DataFrame({"text": ["a"]})).path
    gc.collect()
    assert not path.exists()


def test_a_frame_is_the_corpus_of_its_file(client):
    file = EXAMPLES / "town_notes.csv"
    digest, frame = read_corpus(file).summary.digest, pd.read_csv(file)
    assert read_corpus(frame).summary.digest == digest
    assert client.corpora.create(frame).wait().digest == digest
