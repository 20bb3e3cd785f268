"""Steady load on one server, with training beside it: errors, latency and memory."""

import gzip
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.harness import DATA, FULL, report
from benchmarks.load import load
from isogloss import Client
from tests.support.servers import Servers

CORPUS = DATA / "text/dslcc/pt.jsonl.gz"
SECONDS = 300 if FULL else 20


def main() -> None:
    with gzip.open(CORPUS, "rt", encoding="utf-8") as file:
        texts = [json.loads(line)["text"] for line in file]
    with TemporaryDirectory() as scratch, Servers(Path(scratch)) as servers:
        server = servers.serve()
        url, memory = f"{server.url}/v1/models/news/predict", psutil.Process(server.popen.pid)
        with Client(server.url) as client:
            client.models.train(CORPUS, name="news").wait()
            client.models.predict("news", texts)
            load(url, texts, 5)
            before = memory.memory_info().rss / 2**20
            steady = load(url, texts, SECONDS)
            after = memory.memory_info().rss / 2**20
            jobs = [client.models.train(DATA / "text/dslcc/es.jsonl.gz") for _ in range(8)]
            training = load(url, texts, 8)
            assert not client.operations.get(jobs[-1].operation.id).done
    for label, result in ((f"{SECONDS} s, 16 connections", steady), ("While training", training)):
        report(f"{label}: rate", result["rate"], "requests/s")
        report(f"{label}: p50", result["p50"], "ms")
        report(f"{label}: p99", result["p99"], "ms")
        report(f"{label}: errors", result["errors"], at_most=0)
    report("Server's memory before", before, "MiB")
    report("Server's memory after", after, "MiB", at_most=round(before * 1.05))
