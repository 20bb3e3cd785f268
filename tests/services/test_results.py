"""What holds for everything stored, shown with corpora."""

import zipfile

import pytest

from isogloss.errors import ConflictError, InputError, NotFoundError
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client


def test_a_name_means_the_newest_version_and_ids_stay_valid(client, invented_corpus):
    first, second = (client.corpora.create(invented_corpus, name="twice").wait() for _ in range(2))
    assert client.corpora.get("twice").id == second.id
    assert client.corpora.get(first.id) == first
    client.corpora.delete(second.id)
    assert client.corpora.get("twice").id == first.id
    client.corpora.delete("twice")
    with pytest.raises(NotFoundError, match="no corpus"):
        client.corpora.get(first.id)


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "x" * 101, "line\nbreak"])
def test_a_name_that_could_pass_for_a_path_is_refused(client, invented_corpus, name):
    with pytest.raises(InputError, match="name"):
        client.corpora.create(invented_corpus, name=name)


def test_a_name_never_reaches_the_file_system(client, home, invented_corpus):
    client.corpora.create(invented_corpus, name="Grönnegs v1.2").wait()
    assert client.corpora.get("Gro\u0308nnegs v1.2").kept == 180
    assert not [path for path in home.rglob("*") if "nnegs" in path.name]


def test_a_model_moves_to_another_store_as_one_file(cli, client, invented_corpus, tmp_path):
    cli("train", invented_corpus, "--name", "moving")
    cli("export", "moving", "--output", tmp_path / "model.zip")
    with local_client(Settings(home=tmp_path / "other")) as other:
        assert other.models.import_(tmp_path / "model.zip").name == "moving"
        texts = ["The lorry had no petrol whilst it was there."]
        assert other.models.predict("moving", texts) == client.models.predict("moving", texts)
    assert cli("import", tmp_path / "model.zip", "--name", "copy", "--json")["name"] == "copy"
    assert {"moving", "copy"} <= {model["name"] for model in cli("list", "--json")}


def test_a_damaged_export_stores_nothing(client, invented_corpus, tmp_path):
    model = client.models.train(invented_corpus).wait()
    with (
        zipfile.ZipFile(client.models.export(model.id, tmp_path / "whole.zip")) as whole,
        zipfile.ZipFile(tmp_path / "part.zip", "w") as part,
    ):
        for name in ("record.json", "result.json"):
            part.writestr(name, whole.read(name))
    for file in (tmp_path / "part.zip", invented_corpus):
        with pytest.raises(InputError, match="damaged"):
            client.models.import_(file, name="damaged")
    with pytest.raises(NotFoundError):
        client.models.get("damaged")


def test_a_store_from_a_newer_release_is_refused(tmp_path):
    (tmp_path / "format").write_text('{"format": 99}')
    with pytest.raises(ConflictError, match=r"format version 99.*Upgrade"):
        local_client(Settings(home=tmp_path))
