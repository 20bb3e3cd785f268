import pytest

from isogloss import Client
from isogloss.corpus import read_corpus
from isogloss.errors import InputError, NotFoundError
from isogloss.schemas.models.classification import TrainOptions
from isogloss.schemas.models.unmasking import UnmaskOptions
from isogloss.unmasking import curve, unmask
from isogloss.varieties import train
from tests.support import invented
from tests.support.servers import Servers, wait_until

MARKERS = {word for words in invented.MARKERS.values() for word in words.split()}


@pytest.fixture(scope="module")
def trained(invented_corpus):
    corpus = read_corpus(invented_corpus)
    return train(corpus, TrainOptions(features="unigrams", cost=1)), corpus


def test_the_curve_falls_once_the_planted_words_are_gone(trained):
    result = unmask(*trained)
    first = result.rounds[0]
    assert first.weighted_f1 == pytest.approx(trained[0].card.evaluation.weighted_f1)
    for variety, word in zip(result.varieties, first.positive, strict=True):
        assert word in invented.MARKERS[variety].split()
    assert {name for step in result.rounds[:4] for name in step.removed} >= MARKERS
    assert result.rounds[4].weighted_f1 < 0.6 < 0.99 < first.weighted_f1
    assert result.exhausted
    assert sum(len(step.removed) for step in result.rounds) == first.features


def test_every_checkpoint_resumes_to_the_same_result(trained, monkeypatch):
    monkeypatch.setattr(curve._Pace, "due", lambda self: True)
    saved, shown, options = [], [], UnmaskOptions(rounds=6)
    whole = unmask(*trained, options, save=saved.append, show=shown.append)
    assert [len(so_far.rounds) for so_far in shown] == [1, 2, 3, 4, 5, 6]
    for done, checkpoint in enumerate(saved, 1):
        again = []
        assert unmask(*trained, options, resume=checkpoint, show=again.append) == whole
        assert len(again) == 6 - done


def test_samples_are_capped_to_bound_memory(trained, monkeypatch):
    monkeypatch.setattr(curve, "_MOST_ENTRIES", 3_000)
    result = unmask(*trained, UnmaskOptions(rounds=1))
    assert 45 < result.train_samples < 75
    assert "max_train_samples" in result.notes[0]


def test_another_corpus_is_refused(trained, tmp_path):
    other = read_corpus(invented.write_corpus(tmp_path / "other.csv", documents=5))
    with pytest.raises(InputError, match="trained on"):
        unmask(trained[0], other)


@pytest.mark.parametrize(
    "features", ["ngrams", "function-words", "bigrams", "trigrams", "constructions"]
)
def test_the_command_names_features_of_every_set(cli, invented_corpus, features):
    cli("train", invented_corpus, "--name", features, "--features", features, "--cost", 1)
    result = cli("unmask", features, "--rounds", 2, "--json")
    assert [step["round"] for step in result["rounds"]] == [1, 2]
    names = [name for step in result["rounds"] for name in step["removed"]]
    assert len(names) >= 6
    assert not any(name.startswith("column ") for name in names)


def test_the_client_and_the_table(client, cli, invented_corpus):
    client.models.train(invented_corpus, name="words", features="unigrams", cost=1).wait()
    job = client.unmaskings.create("words", rounds=3, name="three")
    assert (
        job.wait() == client.unmaskings.so_far(job.operation.id) == client.unmaskings.get("three")
    )
    assert "The curve ends early" in cli("unmask", "words")
    with pytest.raises(NotFoundError):
        client.unmaskings.create("nothing")


@pytest.mark.system
def test_a_killed_worker_resumes_with_the_same_result(data, tmp_path):
    with Servers(tmp_path, lease_seconds=4) as servers:
        servers.redis()
        worker = servers.worker()
        with Client(servers.serve("classifier").url) as client:
            file = data / "text" / "official-texts" / "es.jsonl.gz"
            client.models.train(file, name="films", features="unigrams", cost=1).wait()
            whole = client.unmaskings.create("films", rounds=60).wait()
            job = client.unmaskings.create("films", rounds=60)

            def rounds_done():
                so_far = client.unmaskings.so_far(job.operation.id)
                return len(so_far.rounds) if so_far else 0

            wait_until(lambda: list((tmp_path / "home").glob("work/*/checkpoints/*")))
            assert 0 < rounds_done() < 60
            worker.kill()
            servers.worker()
            assert job.wait().rounds == whole.rounds
            assert job.operation.attempts > 1
