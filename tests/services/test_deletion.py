"""Deleting a result takes the text that only it needed, and says what stays."""

import shutil
from pathlib import Path

import pytest

from isogloss.errors import ConflictError
from isogloss.schemas.models.requests import TrainRequest
from isogloss.store.ledger import Ledger, Spec
from isogloss.store.objects import Store
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client

WORD = b"petrol"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def client(home):
    with local_client(Settings(home=home)) as connected:
        yield connected


def holding(folder):
    return [path for path in folder.rglob("*") if path.is_file() and WORD in path.read_bytes()]


def train_on_upload(client, upload, name):
    """As a caller over plain HTTP does, who does not delete the upload afterwards."""
    request = TrainRequest(uploads=[upload], name=name, features="unigrams")
    client.operations.wait(client.operations.start("/v1/models", request).id).require_result()


def reasons(deletion):
    return {str(kept): (kept.reason, *map(str, kept.needed_by)) for kept in deletion.kept}


def test_no_word_of_a_deleted_models_text_is_left(client, home, invented_corpus):
    upload = client.uploads.create(invented_corpus).id
    for name in ("news", "news", "other"):
        train_on_upload(client, upload, name)
    first = client.models.delete("other")
    assert list(map(str, first.deleted)) == ["models/other", "corpora/other"]
    assert reasons(first)["uploads/invented.csv"][:2] == ("needed", "corpora/news")
    assert holding(home)
    last = client.models.delete("news")
    assert [item.kind for item in last.deleted] == ["models"] * 2 + ["corpora"] * 2 + ["uploads"]
    assert last.kept == holding(home) == []


def test_a_corpus_stored_in_its_own_right_stays_and_its_users_are_named(client, invented_corpus):
    client.corpora.create(invented_corpus, name="news").wait()
    client.models.train(corpus="news", name="news", features="unigrams").wait()
    with pytest.raises(ConflictError, match="needed by 'models/news'"):
        client.corpora.delete("news")
    assert reasons(client.models.delete("news")) == {"corpora/news": ("stored_separately",)}
    assert client.corpora.delete("news").kept == []


def test_a_shared_corpus_goes_with_the_last_model_that_needs_it(client, home, invented_corpus):
    client.models.train(invented_corpus, name="first", features="unigrams").wait()
    client.models.train(corpus="first", name="second", features="unigrams").wait()
    assert reasons(client.models.delete("first")) == {"corpora/first": ("needed", "models/second")}
    client.models.delete("second")
    assert holding(home) == []


def test_what_an_unfinished_job_needs_takes_force(client, home, invented_corpus):
    corpus = client.corpora.create(invented_corpus).wait()
    spec = Spec(task="classifier.train", queue="long", request={"corpus": corpus.id})
    Ledger(Store(home), 15).submit(spec)
    with pytest.raises(ConflictError, match=f"operations/{spec.id}"):
        client.corpora.delete(corpus.id)
    assert client.corpora.delete(corpus.id, force=True).deleted[0].id == corpus.id


def test_the_first_releases_results_are_tied_in_the_same_way(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "frozen/0.1.0/store.zip", tmp_path)
    with local_client(Settings(home=tmp_path)) as client:
        gone = client.models.delete("label-lists").deleted
        assert list(map(str, gone)) == ["models/label-lists", "corpora/label-lists"]
        assert reasons(client.models.delete("ngrams")) == {
            "predictions/texts": ("made_from_it",),
            "corpora/towns": ("needed", "models/unigrams"),
        }
        assert set(reasons(client.language_maps.delete("posts"))) == {
            "corpora/posts-en",
            "corpora/posts-fr",
        }
