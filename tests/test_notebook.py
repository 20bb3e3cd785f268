"""The example notebook runs, and results show themselves as a notebook would ask."""

import ast
import json
from pathlib import Path

import pandas as pd
import pytest

from isogloss.corpus import read_corpus
from isogloss.errors import NotFoundError
from isogloss.phonetics import measure, read_wordlist

EXAMPLES = Path(__file__).parents[1] / "examples"


def shown(value):
    for method in ("_repr_svg_", "_repr_html_", "__repr__"):
        if hasattr(value, method):
            return getattr(value, method)()
    return None


def test_the_example_notebook_runs(monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    names, outputs = {}, []
    for cell in json.loads(Path("notebook.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = map(ast.unparse, ast.parse("".join(cell["source"])).body)
            exec("\n".join(statements), names)
            outputs.append(eval(last, names))
    _, model, joined, scores, audit, gaps, figure = outputs
    assert "<td>Ashby</td>" in shown(model)
    assert joined["predicted"].tolist() == model.judge(joined["text"]).varieties
    assert scores.min() > 2 / 6
    assert "selection_rate" in shown(audit)
    assert "gap" in gaps["verdict"].tolist()
    assert "<svg" in shown(figure)
    assert figure.to_frame().shape == (6, 7)
    assert shown(names["report"]).startswith("<iframe")


def test_a_users_text_is_shown_as_text():
    corpus = read_corpus({"text": ["One text", "Another"], "variety": ["<img src=x>", "B"]})
    assert "&lt;img src=x&gt;" in shown(corpus)
    assert "<img" not in shown(corpus)
    with pytest.raises(NotFoundError, match="It has: 'varieties'"):
        corpus.to_frame("gaps")


def test_a_word_list_goes_in_and_a_matrix_comes_out(client):
    file = EXAMPLES / "valley.tsv"
    frame = pd.read_csv(file, sep="\t", comment="#", index_col=0)
    expected = measure(read_wordlist(file)).to_frame()
    assert list(expected.index) == list(expected.columns) == list(frame.index)
    pd.testing.assert_frame_equal(measure(read_wordlist(frame)).to_frame(), expected)
    stored = client.distance_matrices.create(frame, costs="unit").wait()
    found = client.distance_matrices.distances(stored.id).to_frame()
    assert list(found.index) == list(frame.index)
    assert "<svg" in shown(client.distance_matrices.show(stored.id, "dendrogram"))


def test_every_table_of_a_change_study_may_be_a_frame(client):
    files = EXAMPLES / "coast_recordings.tsv", EXAMPLES / "coast_sites.csv"
    frames = pd.read_csv(files[0], sep="\t", index_col=0), pd.read_csv(files[1])
    options = {"older": "1985", "newer": "2010", "models": False}
    from_files, from_frames = (
        client.changes.create(forms, sites=sites, **options).wait().to_frame()
        for forms, sites in (files, frames)
    )
    pd.testing.assert_frame_equal(from_frames, from_files)


def test_the_answers_for_a_file_are_a_frame(client):
    texts = pd.DataFrame({"text": ["A equipa apanhou o comboio.", ""], "id": [7, 8]})
    stored = client.predictions.create("pt", texts, keep=["id"]).wait()
    assert client.predictions.rows(stored.id).to_frame()["kept.id"].tolist() == ["7", "8"]
