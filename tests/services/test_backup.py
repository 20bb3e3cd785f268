import zipfile

import pytest

from isogloss.errors import InputError
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client

TEXTS = ["The lorry had no petrol whilst it was there."]


@pytest.fixture(scope="module")
def backup(cli, invented_corpus, tmp_path_factory):
    cli("train", invented_corpus, "--name", "kept")
    cli("train", invented_corpus, "--name", "kept", "--features", "unigrams")
    cli("keys", "create", "shop")
    path = tmp_path_factory.mktemp("backup") / "backup.zip"
    cli("backup", path)
    return path


@pytest.fixture
def empty(tmp_path):
    with local_client(Settings(home=tmp_path / "empty")) as other:
        yield other


def test_a_restored_store_has_the_same_ids_names_and_keys(client, backup, empty):
    assert dict(empty.backup.restore(backup)) == {"results": 4, "api_keys": 1}
    assert list(empty.models.list()) == list(client.models.list())
    assert empty.models.predict("kept", TEXTS) == client.models.predict("kept", TEXTS)
    assert list(empty.keys.list()) == list(client.keys.list())


def test_restoring_again_changes_nothing_and_revives_no_key(cli, backup):
    cli("keys", "revoke", "shop")
    assert cli("restore", backup, "--json") == {"results": 0, "api_keys": 0}
    assert cli("keys", "list", "--json")[0]["revoked"]


def test_a_backup_with_a_file_missing_restores_nothing(backup, empty, tmp_path):
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(tmp_path / "part.zip", "w") as part:
        lost = [name for name in whole.namelist() if name.endswith("result.json")][-1]
        for name in set(whole.namelist()) - {lost}:
            part.writestr(name, whole.read(name))
    with pytest.raises(InputError, match="damaged"):
        empty.backup.restore(tmp_path / "part.zip")
    assert list(empty.corpora.list()) == list(empty.keys.list()) == []
