"""Single predictions beside heavy requests, and beside a store or a featurizer that hangs."""

import itertools
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.harness import FULL, report
from benchmarks.load import load
from benchmarks.worst import bodies, results
from benchmarks.worst.meter import Heavy
from deploy.stack import Stack
from isogloss import Client
from tests.support import invented
from tests.support.faults import paused
from tests.support.servers import ISOGLOSS, Servers, free_port

SECONDS = 15 if FULL else 3
TEXTS = [invented.text("Hill", 20, seed) for seed in range(200)]
LOADS = {
    "align the longest triples": 6,
    "explain the longest text": 6,
    "features of 10,000 texts": 4,
    "distances of 1,000 sites": 4,
    "1.7M numbers as texts": 4,
}
"""How many callers send each, without a pause."""


def main() -> None:
    with TemporaryDirectory() as scratch:
        corpus = invented.write_corpus(Path(scratch, "corpus.csv"))
        with Servers(Path(scratch)) as servers:
            _beside_heavy_requests(servers, corpus)
            _featurizer_paused(servers)
        _store_paused(Path(scratch), corpus)


def _p99(url: str) -> float:
    result = load(f"{url}/v1/models/made/predict", TEXTS, SECONDS)
    assert not result["errors"], result
    assert result["rate"]
    return result["p99"]


def _quiet(url: str, corpus: Path) -> float:
    with Client(url) as client:
        client.models.train(corpus, name="made").wait()
        client.models.predict("made", TEXTS[:5])
    return _p99(url)


def _beside_heavy_requests(servers: Servers, corpus: Path) -> None:
    url = servers.serve(memory_megabytes=2048).url
    report("Prediction's p99, 16 connections", quiet := _quiet(url, corpus), "ms")
    with Client(url) as client:
        requests = [*bodies.of_text(client), *bodies.of_forms()]
        results.store_wordlist(client, servers.folder, "atlas", 1000, 10)
        client.distance_matrices.create(wordlist="atlas", name="atlas").wait()
    requests.append(Heavy("distances of 1,000 sites", "distance-matrices/atlas/distances"))
    loads = [(each, LOADS[each.name], SECONDS + 2.0) for each in requests if each.name in LOADS]
    reports = Heavy("abandoned reports", "distance-matrices/atlas/report?seed=SEED")
    for request, callers, patience in [*loads, (reports, 40, 1.0)]:
        with _sending(url, request, callers, patience) as waits:
            time.sleep(1)
            slowed = _p99(url) / quiet
        report(f"Beside {callers} of “{request.name}”: p99 to quiet", slowed, "×", at_most=5)
        report("… the longest wait for liveness", max(waits), "s", at_most=1)


@contextmanager
def _sending(url: str, request: Heavy, callers: int, patience: float) -> Iterator[list[float]]:
    """Keep a load up, and time the liveness probe meanwhile."""
    done, seeds, waits = threading.Event(), itertools.count(), list[float]()

    def send() -> None:
        done.wait(random.random())  # so that callers do not move in step
        while not done.is_set():
            own = request._replace(path=request.path.replace("SEED", str(next(seeds))))
            with suppress(httpx.TimeoutException):
                assert own.send(url, patience) in (request.status, 503)

    def probe() -> None:
        with httpx.Client(timeout=60) as http:
            while not done.wait(0.1):
                waits.append(http.get(f"{url}/health/live").elapsed.total_seconds())

    threads = [threading.Thread(target=target) for target in [probe, *[send] * callers]]
    for thread in threads:
        thread.start()
    try:
        yield waits
    finally:
        done.set()
        for thread in threads:
            thread.join()


def _featurizer_paused(servers: Servers) -> None:
    featurizer = servers.serve("featurizer")
    url = servers.serve("classifier", featurizer_url=featurizer.url).url
    with httpx.Client(base_url=f"{url}/v1/models/made", timeout=60) as http:
        http.post("/predict", json={"inputs": TEXTS[:1]}).raise_for_status()
        with paused(featurizer):
            answers = [http.post("/predict", json={"inputs": TEXTS[:1]}) for _ in range(2)]
    assert {answer.status_code for answer in answers} == {503}
    longest = max(answer.elapsed.total_seconds() for answer in answers)
    report("With the featurizer paused: time to a 503", longest, "s", at_most=2)


def _store_paused(folder: Path, corpus: Path) -> None:
    with Stack(folder) as stack:
        stack.launch_store()
        port = free_port()
        url = stack.start([ISOGLOSS, "serve", "--port", port], port, stack.env).ready().url
        report("With an S3 store: p99", quiet := _quiet(url, corpus), "ms")
        with paused(stack.s3):
            load(f"{url}/v1/models/made/predict", TEXTS, 1)  # in which the hang is found
            report("With that store paused: p99 to quiet", _p99(url) / quiet, "×", at_most=1.5)
