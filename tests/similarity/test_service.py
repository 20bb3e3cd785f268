import json
import subprocess

import numpy as np
import pytest

from isogloss import Client
from isogloss.corpus import read_corpus
from isogloss.errors import ConflictError, InputError, NotFoundError, UnavailableError
from isogloss.schemas.models.classification import TrainOptions
from isogloss.similarity import Evidence, compare
from isogloss.varieties import train
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client
from tests.support import invented
from tests.support.servers import ISOGLOSS, environment, free_port

WORDS = {"features": "unigrams", "cost": 1}


@pytest.fixture(scope="module", autouse=True)
def planted_model(client, planted_file):
    return client.models.train(planted_file, name="planted", **WORDS).wait()


def trained(client, path, labels, name, **options):
    """A model of the invented varieties under other labels."""
    markers = list(invented.MARKERS)
    rows = [
        f"{invented.text(markers[at % 3], 120, f'{label}{n}')},{label},en"
        for at, label in enumerate(labels)
        for n in range(12)
    ]
    path.write_text("\n".join(["text,variety,language", *rows]))
    return client.models.train(path, name=name, **WORDS | options).wait()


def test_the_command_gives_what_the_library_does(cli, client, planted_file):
    corpus = read_corpus(planted_file)
    expected = compare(Evidence.of(train(corpus, TrainOptions(**WORDS)), corpus))
    found = cli("compare", "planted", "--json")
    assert found["varieties"] == expected.varieties
    for square in ("cosine", "errors", "resemblance"):
        assert np.allclose(found[square], getattr(expected, square))
    ranked = [row.variety for row in expected.uniqueness]
    assert [row["variety"] for row in found["uniqueness"]] == ranked
    assert [row.variety for row in client.similarities.uniqueness("planted").uniqueness] == ranked


def test_a_job_adds_intervals_and_stores_the_result(cli, client):
    words = "--resamples", 5, "--clusters", 4, "--groups", "north=North1,North2,North3"
    printed = cli("compare", "planted", "planted", *words, "--name", "kept")
    assert "against the rest" in printed
    assert "95%" in printed
    stored = client.similarities.get("kept")
    assert stored.resamples == 5
    assert stored.agreement.errors.r == pytest.approx(1)


def test_errors_can_come_from_a_stored_evaluation(client, planted_model):
    scores = client.evaluations.create("planted", sample_words=20, name="short").wait()
    found = client.similarities.measure("planted", evaluation="short")
    assert np.sum(found.errors) == 2 * (scores.samples - np.trace(scores.confusion))
    assert found.evaluation == scores.id


def test_two_varieties_are_said_to_have_no_ranking(cli, client, tmp_path):
    trained(client, tmp_path / "two.csv", ["GB", "US"], "two")
    found = client.similarities.create("two", "planted", resamples=5).wait()
    assert {"cosine", "uniqueness", "resemblance", "clustering"} <= set(found.meaningless)
    assert [row.rank for row in found.uniqueness] == [None, None]
    assert "share 0" in found.agreement.errors.reason
    assert "one weight vector" in cli("compare", "two")


def test_english_gets_its_circles_and_a_model_outlives_its_corpus(client, tmp_path):
    labels = ["GB", "US", "AU", "IN", "NG", "ZA"]
    model = trained(client, tmp_path / "en.csv", labels, "en6", features="function-words")
    found = client.similarities.measure("en6")
    assert found.options.groups == {
        "inner circle": ["AU", "GB", "US"],
        "outer circle": ["IN", "NG"],
    }
    assert [test.measure for test in found.group_tests if test.p_value] == [
        "f1",
        "uniqueness",
        "distinctness",
        "density",
    ]
    client.corpora.delete(model.corpus, force=True)
    assert client.similarities.measure("en6").resemblance is None
    with pytest.raises(ConflictError, match="corpus"):
        client.similarities.create("en6", resamples=5).wait()


def test_slips_are_named(client):
    with pytest.raises(NotFoundError, match="'nothing'"):
        client.similarities.measure("planted", "nothing")
    with pytest.raises(InputError, match="from 1 to 9 clusters"):
        client.similarities.measure("planted", clusters=10)
    with pytest.raises(InputError, match="at least 5"):
        client.similarities.create("planted", resamples=1)


def test_a_classifier_that_is_down_is_named(home):
    settings = Settings(home=home, classifier_url=f"http://127.0.0.1:{free_port()}")
    with local_client(settings) as client:
        similarities = client.similarities
        for ask in (similarities.measure, similarities.create, similarities.uniqueness):
            with pytest.raises(UnavailableError, match="the classifier"):
                ask("planted")


@pytest.mark.system
def test_the_commands_work_against_separate_services(servers, planted_file):
    servers.redis()
    classifier = servers.serve("classifier")
    similarity = servers.serve("similarity", classifier_url=classifier.url)
    servers.worker(classifier_url=classifier.url)

    def run(service, *words):
        command = [ISOGLOSS, *map(str, words), "--url", service.url, "--json"]
        return json.loads(subprocess.check_output(command, env=environment()))

    run(classifier, "train", planted_file, "--name", "m", "--features", "unigrams")
    assert len(run(classifier, "unmask", "m", "--rounds", 3)["rounds"]) == 3
    at_once, stored = (
        run(similarity, "compare", "m"),
        run(similarity, "compare", "m", "--resamples", 5),
    )
    assert np.allclose(at_once["cosine"], stored["cosine"])
    assert stored["cosine_interval"]
    classifier.kill()
    with Client(similarity.url) as client, pytest.raises(UnavailableError, match="the classifier"):
        client.similarities.measure("m")
