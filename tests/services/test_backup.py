import errno
import zipfile

import pytest

from isogloss.errors import ConflictError, InputError, UnavailableError
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client
from tests.support.archives import halved, rezipped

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
    added = empty.backup.restore(backup, keys=True)
    assert (added.results, added.api_keys, added.keys[0].name) == (4, 1, "shop")
    assert list(empty.models.list()) == list(client.models.list())
    assert empty.models.predict("kept", TEXTS) == client.models.predict("kept", TEXTS)
    assert list(empty.keys.list()) == list(client.keys.list())


def test_restoring_again_changes_nothing_and_revives_no_key(cli, backup):
    cli("keys", "revoke", "shop")
    assert not any(cli("restore", backup, "--keys", "--json").values())
    assert cli("keys", "list", "--json")[0]["revoked"]


def test_a_backup_with_a_file_missing_restores_nothing(backup, empty, tmp_path):
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(tmp_path / "part.zip", "w") as part:
        lost = [name for name in whole.namelist() if name.endswith("result.json")][-1]
        for name in set(whole.namelist()) - {lost}:
            part.writestr(name, whole.read(name))
    with pytest.raises(InputError, match="damaged"):
        empty.backup.restore(tmp_path / "part.zip")
    assert list(empty.corpora.list()) == list(empty.keys.list()) == []


def test_keys_come_back_only_when_asked_for(backup, empty):
    added = empty.backup.restore(backup)
    assert (added.results, added.keys, added.keys_left_out[0].name) == (4, [], "shop")
    assert list(empty.keys.list()) == []


def test_an_empty_store_cannot_replace_a_good_backup(backup, empty):
    before = backup.read_bytes()
    with pytest.raises(ConflictError, match="ISOGLOSS_HOME"):
        empty.backup.save(backup)
    assert backup.read_bytes() == before


def test_backups_and_exports_are_for_their_owner_alone(client, backup, tmp_path):
    for path in (backup, client.corpora.export("kept", tmp_path / "corpus.zip")):
        assert path.stat().st_mode & 0o777 == 0o600


def test_a_backup_with_half_a_text_restores_nothing(backup, empty, tmp_path):
    cut = rezipped(backup, tmp_path / "cut.zip", {"text.bin": halved})
    with pytest.raises(InputError, match="damaged"):
        empty.backup.restore(cut)
    assert list(empty.corpora.list()) == []


def test_a_full_temporary_folder_is_not_taken_for_damage(
    client, invented_corpus, empty, tmp_path, monkeypatch
):
    exported = client.corpora.export(
        client.corpora.create(invented_corpus).wait().id, tmp_path / "a.zip"
    )

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(zipfile.ZipFile, "extractall", full)
    with pytest.raises(UnavailableError, match=r"temporary folder.*No space left"):
        empty.corpora.import_(exported)


def test_a_backup_past_the_limits_on_files_is_restored(
    client, invented_corpus, tmp_path, monkeypatch
):
    stored = client.corpora.create(invented_corpus).wait()
    backup = client.backup.save(tmp_path / "backup.zip")
    monkeypatch.setattr("isogloss.limits.UPLOAD_BYTES", 100)
    monkeypatch.setattr("isogloss.limits.DECOMPRESSED_BYTES", 100)
    monkeypatch.setattr("isogloss.store.objects._part_bytes", lambda size: 1000)
    with local_client(Settings(home=tmp_path / "new")) as new:
        new.backup.restore(backup)
        assert new.corpora.get(stored.id) == stored
