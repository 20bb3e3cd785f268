"""An import checks the whole result, keeps only its files, and takes no starter's name."""

import zipfile
from pathlib import Path

import pytest

from isogloss.errors import InputError
from tests.support.archives import halved, rezipped

RELEASED = Path(__file__).parents[1] / "frozen" / "0.1.0" / "exports"


@pytest.fixture(params=["released", "today's"])
def export(request, client, tmp_path):
    def of(name):
        file, results = RELEASED / f"{name}.zip", client.results(name.partition(".")[0])
        if request.param == "released":
            return file
        return results.export(results.import_(file).id, tmp_path / "again.zip")

    return of


@pytest.mark.parametrize(
    ("name", "file", "change"),
    [
        ("corpora.towns", "text.bin", halved),
        ("corpora.towns", "text.bin", lambda text: text + bytes(1000)),
        ("corpora.towns", "text.bin", bytes.upper),
        ("predictions.texts", "predictions.jsonl", halved),
        ("language-maps.posts", "en.jsonl", halved),
        ("models.ngrams", "model.npz", halved),
    ],
)
def test_a_changed_file_is_refused(client, home, export, tmp_path, name, file, change):
    changed = rezipped(export(name), tmp_path / "changed.zip", {file: change})
    before = set(home.rglob("*.json"))
    with pytest.raises(InputError, match="damaged"):
        client.results(name.partition(".")[0]).import_(changed)
    assert set(home.rglob("*.json")) == before


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*.zip")), ids=lambda file: file.stem)
def test_a_result_keeps_all_its_files_and_no_others(client, home, export, tmp_path, file):
    extra = {"padding.bin": bytes(1000), "more/model.npz": b"", "../outside": b""}
    padded = rezipped(export(file.stem), tmp_path / "padded.zip", extra=extra)
    stored = client.results(file.name.partition(".")[0]).import_(padded)
    with zipfile.ZipFile(file) as archive:
        expected = set(archive.namelist()) - {"record.json"}
    assert {path.name for path in (home / "artifacts" / stored.id).glob("*/*/*")} == expected


@pytest.mark.parametrize("name", ["pt", "auto", "starter-en"])
def test_a_new_model_cannot_take_a_starters_name(client, invented_corpus, name):
    with pytest.raises(InputError, match="starter"):
        client.models.train(invented_corpus, name=name)
    with pytest.raises(InputError, match="starter"):
        client.models.import_(RELEASED / "models.ngrams.zip", name=name)
    assert client.corpora.create(invented_corpus, name=name).wait().name == name
