"""Rewriting files, through the library, HTTP, the client and the command. The text is invented."""

import json

import pytest

from isogloss.errors import InputError
from isogloss.rewriting import rewrite_file
from isogloss.schemas.text.rewrites import RewriteOptions
from isogloss.tables import open_table

AAE = RewriteOptions(into=["US-AAE"])


def records(tmp_path, *rows):
    path = tmp_path / "texts.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_every_interface_gives_the_same_rows(tmp_path, client, cli, http, remote):
    texts = ["She doesn't have any idea.", "Fine.", "=He bought a new car."]
    path = records(tmp_path, *({"text": text, "label": "x", "variety": "US"} for text in texts))
    rows = rewrite_file(path, RewriteOptions(into=["US-AAE", "IN"]))
    assert list(rows[0]) == [
        "pair",
        "variety",
        "text",
        "edits",
        "synthetic",
        "label",
        "source_variety",
    ]
    assert [(row["variety"], row["synthetic"]) for row in rows[:3]] == [
        ("original", False),
        ("US-AAE", True),
        ("IN", True),
    ]
    assert rows[1]["text"] == "She don't have no idea."
    assert client.rewrites.file(path, ["US-AAE", "IN"]) == rows
    assert cli("rewrite", path, "--into", "US-AAE", "--into", "IN", "--json") == rows
    answer = http.post("/v1/rewrites", json={"inputs": texts, "into": ["US-AAE"]}).json()
    assert answer["rewrites"][0][0]["edits"] == rows[1]["edits"]
    assert client.rewrites.texts(texts, ["IN"])[2][0].text == rows[8]["text"]

    said = cli("rewrite", path, "--into", "US-AAE", "--into", "IN", "--output", tmp_path / "p.csv")
    assert "synthetic" in said
    with open_table(tmp_path / "p.csv", guarded=True) as table:
        written = table.read("text", "edits")
    assert written["text"] == [row["text"] for row in rows]
    assert list(map(json.loads, written["edits"])) == [row["edits"] for row in rows]
    request = {"upload": remote.uploads.create(path).id, "into": ["US-AAE", "IN"]}
    assert (
        http.post("/v1/rewrites/table", json=request).content == (tmp_path / "p.csv").read_bytes()
    )
    assert "overwritten" in cli("rewrite", path, "--into", "IN", "--output", path, status=2)


def test_the_varieties_and_their_rules_are_listed(cli):
    assert "CC BY-SA" in cli("rewrite", "--list")
    [indian] = cli("rewrite", "--list", "--into", "in", "--json")["varieties"]
    assert indian["name"] == "Indian English"
    assert "You are coming?" in cli("rewrite", "--list", "--into", "IN")


def test_labels_move_with_the_text(tmp_path):
    text = "It does not stop in New York"
    row = {
        "text": text,
        "tokens": text.split(),
        "tags": "O O O O O B-LOC I-LOC",
        "entities": [{"start": 20, "end": 28, "label": "LOC"}],
        "triples": [[20, 28, "LOC"]],
        "answer": "New York",
        "answer_start": 20,
    }
    found = rewrite_file(records(tmp_path, row), AAE)[1]
    assert found["text"] == "It don't stop in New York"
    assert json.loads(found["tokens"]) == found["text"].split()
    assert found["tags"] == "O O O O B-LOC I-LOC"
    assert json.loads(found["entities"]) == [{"start": 17, "end": 25, "label": "LOC"}]
    assert json.loads(found["triples"]) == [[17, 25, "LOC"]]
    assert found["answer_start"] == "17"
    with pytest.raises(InputError, match=r"2 tags in row 1 of texts\.jsonl, where the text has 7"):
        rewrite_file(records(tmp_path, {"text": text, "tags": "O B-LOC"}), AAE)


def test_a_language_column_decides_and_no_row_is_lost(tmp_path):
    rows = [
        {"text": "It doesn't fit.", "language": code} for code in ("en-GB", "nl", "", "English")
    ]
    found = rewrite_file(records(tmp_path, *rows), AAE)
    assert [row["pair"] for row in found] == [1, 1, 2, 3, 3, 4, 4]
    assert "the first in row 2" in found.notes[0]
    with pytest.raises(InputError, match="No text is in the language"):
        rewrite_file(records(tmp_path, rows[1]), AAE)
