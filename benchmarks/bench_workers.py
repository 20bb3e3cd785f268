"""One large job on one worker and on two, and a job's memory at ten times the input."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import orjson

from benchmarks.harness import DATA, FULL, report
from benchmarks.worst.meter import Peak
from isogloss import Client
from isogloss.corpus import read_corpus
from tests.support.servers import Servers

ROWS = 2_000_000 if FULL else 600_000


def main() -> None:
    sentences = read_corpus(DATA / "text/dslcc/pt.jsonl.gz").texts()
    with TemporaryDirectory() as scratch, Servers(Path(scratch)) as servers:
        inbox = servers.settings["home"] / "inbox"
        inbox.mkdir(parents=True)
        for name, rows in ("small", ROWS // 10), ("large", ROWS):
            _write(inbox / f"{name}.jsonl", sentences, rows)
        servers.redis()
        first = servers.worker("--slots", 1)
        with Client(servers.serve().url) as client:

            def predict(name: str) -> float:
                started = time.perf_counter()
                request = {"model": "pt", "upload": f"inbox/{name}.jsonl"}
                accepted = client.connection.send("POST", "/v1/predictions", json=request)
                client.operations.wait(accepted.json()["id"]).require_result()
                return time.perf_counter() - started

            def map_(name: str) -> float:
                started = time.perf_counter()
                client.language_maps.create(inbox=[f"{name}.jsonl"], corpora=False).wait()
                return time.perf_counter() - started

            alone = {}
            for what, job in ("Predicting", predict), ("Mapping", map_):
                with Peak(first) as small:
                    job("small")
                with Peak(first) as large:
                    alone[what] = job("large")
                report(f"{what} {ROWS:,} rows, one worker", alone[what], "s")
                report("… its memory", large.mebibytes, "MiB")
                report(
                    "… against a tenth as many",
                    large.mebibytes / small.mebibytes,
                    "×",
                    at_most=1.25,
                )
            servers.worker("--slots", 1)
            for job in [client.corpora.create(DATA / "text/dslcc/pt.jsonl.gz") for _ in range(4)]:
                job.wait()  # so that the new worker has done its imports
            ratio = alone["Predicting"] / predict("large")
            report("Predicting on two workers, against one", ratio, "×", at_least=1.7)


def _write(path: Path, sentences: list[str], rows: int) -> None:
    """Sentences drawn with replacement, and numbered so that none is a duplicate."""
    drawn = np.random.default_rng(0).integers(len(sentences), size=rows).tolist()
    with path.open("wb") as file:
        for row, index in enumerate(drawn):
            record = {"text": f"{sentences[index]} {row}", "url": f"https://site{row % 99}.pt/"}
            file.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
