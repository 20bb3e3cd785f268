"""Predictions, explanations and whole files, through the client and the command line."""

import csv
import json

import pytest

from isogloss.errors import IsoglossError
from tests.support.invented import MARKERS, text


@pytest.fixture(scope="module", autouse=True)
def stored(client, invented_corpus):
    return client.models.train(invented_corpus, name="own").wait()


@pytest.fixture
def posts(tmp_path):
    path = tmp_path / "posts.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = [[f"=id{n}", text(variety, 24, -n)] for n in range(10) for variety in MARKERS]
        csv.writer(file).writerows([["id", "body"], *rows, ["blank", ""]])
    return path


def test_the_service_answers_as_the_library_does(client, model):
    texts = [text("Hill"), "the", ""]
    assert client.models.predict("own", texts) == model.predict(texts)


def test_options_on_the_command_line(cli):
    words = ["--groups", "High=Hill,Moor", "--prior", "Hill=1", "--prior", "Lake=2", "--explain"]
    answer = cli("predict", "own", text("Hill"), *words, "--json")
    assert (answer["variety"], list(answer["probabilities"])) == ("High", ["High", "Lake"])
    assert answer["spans"][0]["text"].lower() in MARKERS["Hill"]
    assert "too little evidence" in cli("predict", "own", "the")


def test_a_file_is_judged_as_a_job(cli, client, posts, tmp_path):
    words = ["predict", "own", "--input", posts, "--text", "body", "--centre-on", posts, "--json"]
    result = cli(*words, "--keep", "id", "--output", tmp_path / "out.csv", "--name", "posts")
    assert result["varieties"] == dict.fromkeys(MARKERS, 10)
    assert (result["texts"], result["declined"]) == (31, {"no_words": 1})
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["row"], rows[0]["id"], rows[0]["variety"]) == ("2", "'=id0", "Hill")
    saved = client.predictions.save("posts", tmp_path / "out.jsonl").read_text().splitlines()
    assert [json.loads(line)["probabilities"] for line in saved] == [
        answer["probabilities"] for answer in cli(*words)
    ]


def test_each_line_of_a_text_file_gets_an_answer(cli, client, tmp_path):
    (path := tmp_path / "lines.txt").write_text(
        f"{text('Lake')}\r\n\r\n{text('Moor')}\r\n", "utf-16"
    )
    found = cli("predict", "own", "--input", path, "--json")
    assert [answer["variety"] for answer in found] == ["Lake", None, "Moor"]
    assert client.predictions.create("auto", path).wait().texts == 3


def test_a_missing_column_fails_the_job_by_name(client, posts):
    with pytest.raises(IsoglossError, match="no column 'text'"):
        client.predictions.create("own", posts).wait()


@pytest.mark.parametrize(("name", "content"), [("a.txt", ""), ("a.csv", "id,text\n")])
def test_a_file_with_no_texts_is_refused(cli, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(IsoglossError, match="holds no texts"):
        cli("predict", "own", "--input", tmp_path / name)


def test_strongest_features(cli, client):
    found = cli("features", "own", "--top", 2, "--json")["varieties"]
    assert [len(features) for features in found.values()] == [2, 2, 2]
    assert found["Moor"][0]["name"] in MARKERS["Moor"]
    with pytest.raises(IsoglossError, match="starter model holds no text"):
        client.models.strongest("pt")


def test_starters_answer_with_nothing_stored(cli, client):
    sentence = "A equipa está a preparar o projecto desde a semana passada."
    assert cli("predict", "pt", sentence, "--json") == cli("predict", "auto", sentence, "--json")
    with pytest.raises(IsoglossError, match="without its corpus"):
        client.evaluations.create("pt").wait()
    with pytest.raises(IsoglossError, match="auto takes none"):
        client.models.predict("auto", [sentence], prior={"PT": 1})
    with pytest.raises(IsoglossError, match="Name one model"):
        client.unmaskings.create("auto")
