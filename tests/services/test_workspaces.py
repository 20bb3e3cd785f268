"""Workspaces in the store, in backups and on the command line."""

import hashlib
import json

import pytest

from isogloss.errors import ConflictError, InputError, NotFoundError
from isogloss.store.keys import Keys
from isogloss.store.ledger import Ledger, Spec
from isogloss.store.objects import Store
from isogloss.store.tidying import tidy
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client


@pytest.fixture(scope="module")
def key(cli, invented_corpus):
    cli("corpus", invented_corpus, "--name", "theirs", "--workspace", "shop")
    cli("corpus", invented_corpus, "--name", "ours")
    return cli("keys", "create", "shop", "--scope", "write", "--workspace", "shop", "--json")


def names(client):
    return {
        workspace: [corpus.name for corpus in client.within(workspace).corpora.list()]
        for workspace in ("default", "shop")
    }


@pytest.mark.parametrize(
    ("backed_up", "restored", "ours"),
    [((), None, ["ours"]), (("--workspace", "shop"), None, []), ((), "shop", [])],
)
def test_a_backup_covers_all_workspaces_or_one(cli, key, tmp_path, backed_up, restored, ours):
    cli("backup", tmp_path / "backup.zip", *backed_up)
    with local_client(Settings(home=tmp_path / "new")) as new:
        (new.within(restored) if restored else new).backup.restore(
            tmp_path / "backup.zip", keys=True
        )
        assert names(new) == {"default": ours, "shop": ["theirs"]}
        with pytest.raises(NotFoundError, match="nothing of the workspace 'shpo'"):
            new.within("shpo").backup.restore(tmp_path / "backup.zip")
        with pytest.raises(ConflictError, match="'shpo' holds no results"):
            new.within("shpo").backup.save(tmp_path / "none.zip")
    assert Keys(Store(tmp_path / "new")).verify(key["key"]).workspace == "shop"


def test_a_release_without_workspaces_refuses_the_store_and_the_key(home, key):
    assert json.loads((home / "format").read_bytes()) == {"format": 2}
    stored = json.loads((home / "keys" / key["id"]).read_bytes())
    assert stored["sha256"] != hashlib.sha256(key["key"].encode()).hexdigest()


def test_a_store_keeps_its_format_until_a_workspace_writes(tmp_path, invented_corpus):
    with local_client(Settings(home=tmp_path)) as client:
        client.keys.create("plain")
        client.corpora.create(invented_corpus).wait()
        assert list(client.within("idle").corpora.list()) == []
    assert json.loads((tmp_path / "format").read_bytes()) == {"format": 1}


@pytest.mark.parametrize("name", ["..", "a/b", "Shop", "é", "shop\n"])
def test_a_workspaces_name_cannot_be_a_path(client, name):
    with pytest.raises(InputError, match="workspace's name"):
        list(client.within(name).corpora.list())


def test_an_admin_key_is_not_passed_off_as_one_workspaces(client):
    with pytest.raises(InputError, match="every workspace"):
        client.keys.create("boss", scopes=["admin"], workspace="shop")


def test_one_sweep_finds_every_workspaces_jobs_and_their_keys_are_apart(tmp_path):
    store = Store(tmp_path)
    ledger = Ledger(store, 15)
    specs = [
        ledger.within(name).submit(Spec(task="t", queue="long", request={}, idempotency="same"))
        for name in ("default", "shop")
    ]
    assert ledger.waiting() == specs
    assert specs[0].id != specs[1].id
    store.within("shop").write(f"files/{specs[0].id}", b"left by a broken upload")
    tidy(store, ledger, keep_seconds=-1, grace_seconds=-1)
    assert store.within("shop").names("files") == []
