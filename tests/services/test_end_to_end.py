"""The main job, both ways: train from a file, then ask over HTTP."""

import json
import subprocess

import httpx
import pytest

from isogloss import Client
from tests.support.invented import MARKERS, text
from tests.support.servers import ISOGLOSS, environment

# Invented sentences, in European and Brazilian Portuguese.
PORTUGUESE = [
    "A equipa está a treinar no relvado, mas de facto o guarda-redes não apanhou o comboio.",
    "O time está treinando no gramado, mas de fato o goleiro não pegou o ônibus em São Paulo.",
]
TEXTS = [text(variety) for variety in MARKERS]


def train(corpus, *options, **settings):
    command = [ISOGLOSS, "train", corpus, "--name", "news", "--json", *options]
    done = subprocess.run(command, env=environment(**settings), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def predict(service, texts=TEXTS):
    url = f"{service.url}/v1/models/news/predict"
    return httpx.post(url, json={"inputs": texts}, timeout=120)


def test_a_model_trained_with_no_server_is_served(data, servers):
    model = train(data / "text/dslcc/pt.jsonl.gz", **servers.settings)
    assert model["evaluation"]["weighted_f1"] > 0.95
    predictions = predict(servers.serve(), PORTUGUESE).json()["predictions"]
    assert [prediction["variety"] for prediction in predictions] == ["PT", "BR"]


def test_separate_services_give_the_same_answers(invented_corpus, servers):
    servers.redis()
    featurizer = servers.serve("featurizer")
    classifier = servers.serve("classifier", featurizer_url=featurizer.url)
    servers.worker()
    assert train(invented_corpus, "--url", classifier.url)["evaluation"]["weighted_f1"] > 0.95

    through_hop = predict(classifier).json()["predictions"]
    assert [prediction["variety"] for prediction in through_hop] == list(MARKERS)
    assert "POST /v1/features 200" in featurizer.log.read_text()
    with Client(servers.serve("classifier").url) as direct:
        for near, far in zip(direct.models.predict("news", TEXTS), through_hop, strict=True):
            assert near.probabilities == pytest.approx(far["probabilities"], abs=1e-6)
            assert (near.words, near.candidates) == (far["words"], far["candidates"])

    featurizer.stop()
    answer = predict(classifier)
    assert (answer.status_code, answer.json()["code"]) == (503, "service_unavailable")
    assert "featurizer" in answer.json()["detail"]
