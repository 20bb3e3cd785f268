"""Audits through the commands, the client and HTTP."""

import csv
import json
import threading
import time
from collections import Counter
from xml.etree import ElementTree

import pytest

from isogloss import Client
from isogloss.errors import IsoglossError
from isogloss.tables import write_table
from tests.audit.fake_system import Reply, tei, texts
from tests.audit.files import OUTPUTS, written
from tests.support import invented
from tests.support.servers import wait_until

KEY = "sk-invented-0123456789"


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_the_gate_exits_by_the_verdict_and_writes_junit(cli, tmp_path):
    command = ["audit", OUTPUTS, "--threshold", 0.5, "--metric", "false_positive_rate"]
    [gap] = cli(*command, "--json", "--junit", tmp_path / "a.xml", status=3)["gaps"]
    assert (gap["variety"], gap["metric"], gap["verdict"]) == ("Moor", "false_positive_rate", "gap")
    suite = ElementTree.parse(tmp_path / "a.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("1", "1")
    assert "22 points more often than Hill" in suite.find("testcase/failure").get("message")
    undecided = [*command, "--tolerance", gap["difference"]]
    assert "A gap of uncertain size" in cli(*undecided, status=4)
    cli(*undecided, "--fail-on", "gap")
    cli(*command, "--fail-on", "never")
    assert "Within tolerance" in cli(*command, "--tolerance", 0.5)


def test_a_new_release_is_compared_with_the_last(cli, client, tmp_path):
    client.audits.create(OUTPUTS, threshold=0.5, name="old").wait()
    client.audits.create(OUTPUTS, threshold=0.5, score="new_score", name="new").wait()
    assert "Worse" in cli("audit-compare", "old", "new", "--junit", tmp_path / "a.xml", status=3)
    assert ElementTree.parse(tmp_path / "a.xml").find(".//failure").get("type") == "worse"
    client.audits.import_(client.audits.export("old", tmp_path / "old.zip"), name="kept")
    assert client.audits.compare("old", "kept", tolerance=0.1).verdict == "no_worse"


def test_a_model_infers_varieties_and_a_sample_corrects_them(
    cli, client, invented_corpus, tmp_path
):
    client.models.train(invented_corpus, name="invented").wait()
    truth = {invented.text(v, 40, 1000 + at): v for v in invented.MARKERS for at in range(150)}
    truth |= {invented.text("Hill", 120, 1): "Hill", "123 456": "Hill"}
    table = {"text": list(truth), "prediction": [int("lekker" in text) for text in truth]}
    file = written(tmp_path / "texts.csv", table)
    first = cli(
        "audit",
        file,
        "--model",
        "invented",
        "--reference",
        "hill",
        "--name",
        "inferred",
        "--json",
        status=4,
    )
    assert (first["method"], first["training_rows"], first["rows"]) == ("sensitivity", 1, 451)
    assert first["inference"]["declined"]["no_words"] == 1

    cli("audit-sample", "inferred", "--output", tmp_path / "sample.csv", "--size", 120)
    with (tmp_path / "sample.csv").open() as sample:
        rows = [(row["row"], truth[row["text"]]) for row in csv.DictReader(sample)]
    write_table(tmp_path / "labelled.xlsx", ["Row", "Variety"], rows)
    assert "Moor is flagged" in cli(
        "audit-correct", "inferred", tmp_path / "labelled.xlsx", status=3
    )
    corrected = client.audits.get("inferred")
    assert (corrected.inference.labelled, corrected.model) == (120, first["model"])
    for audit, words in ((first["id"], "not a bound"), (corrected.id, "random sample of 120")):
        assert words in client.audits.report(audit, tmp_path / "a.html").read_text()


def test_the_command_calls_its_users_url_resumes_and_keeps_no_key(
    cli, home, fake, tmp_path, monkeypatch
):
    monkeypatch.setenv("FILTER_KEY", KEY)

    def respond(body):
        if len(system.requests) == 11:
            return Reply(401, {"error": f"{KEY} has expired"})
        return {"model": KEY, "out": tei(body)}

    system = fake(respond)
    command = ["audit", written(tmp_path / "texts.csv", texts(40)), "--positive", "toxic"]
    options = {"url": f"{system.url}?key={KEY}", "preset": "tei", "path": "out", "rate": 1000}
    options |= {"key-variable": "FILTER_KEY", "batch-size": 4, "concurrency": 1}
    command += [f"--system-{name}={value}" for name, value in options.items()]
    with pytest.raises(IsoglossError, match=r"HTTP 401.*`resume`"):
        cli(*command)
    assert KEY.encode() not in everything_in(home)
    result = cli(*command, "--resume", "--answers", tmp_path / "answers.csv", "--json", status=4)
    assert (len(system.requests), result["system"]["resumed"]) == (21, 40)
    assert system.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert KEY.encode() not in everything_in(home)
    assert not everything_in(home / "work")
    again = cli("audit", tmp_path / "answers.csv", "--positive", "toxic", "--json", status=4)
    assert again["gaps"] == result["gaps"]


def test_a_server_calls_only_what_its_operator_named(cli, server, http, fake, tmp_path):
    system, file = fake(tei), written(tmp_path / "texts.csv", texts())
    upload = http.post("/v1/uploads?filename=texts.csv", content=file.read_bytes()).json()["id"]
    for fields, status in (({"system": system.url}, 404), ({"system": {"url": system.url}}, 422)):
        assert http.post("/v1/audits", json={"upload": upload, **fields}).status_code == status
    cli("audit", file, "--url", server.url, "--system-url", system.url, status=2)
    assert not system.requests


def test_users_text_stays_text_in_junit_and_in_the_report(client, tmp_path):
    name = "<script>&\x01 $x$ مصري"
    table = {"variety": ["a", name] * 40, "pair": [at // 2 for at in range(80)]}
    table |= {"text": [name] * 80, "prediction": [0, 1] * 40, "register": ["x"] * 80}
    audit = client.audits.create(written(tmp_path / "a.jsonl", table), reference="a").wait()
    case = ElementTree.parse(client.audits.junit(audit.id, tmp_path / "a.xml")).find(".//testcase")
    assert case.get("classname") == name.replace("\x01", "\ufffd")
    page = client.audits.report(audit.id, tmp_path / "a.html").read_text()
    assert "<script>&" not in page
    sections = ["Verdicts", "Gaps to a", "Standardised", "Pairs that flip", "What was assumed"]
    assert sorted(sections, key=page.index) == sections


@pytest.mark.system
def test_an_audit_of_an_unruly_system_outlives_its_worker(servers, fake, tmp_path):
    answered, seen, killed = Counter(), Counter(), threading.Event()

    def respond(body):
        batch = tuple(text for [text] in body["inputs"])
        seen[batch] += 1
        if answered.total() >= 120:
            killed.wait(60)
        turn = len(system.requests) % 12 if seen[batch] == 1 else 0
        if turn in (3, 7):
            time.sleep(1.5 if turn == 7 else 0)
            return Reply(429, None, {"Retry-After": "0.2"})
        if turn == 9 and len(batch) > 1:
            return tei(body)[1:]
        answered.update(batch)
        return [None if t.endswith(" 333") else a for t, a in zip(batch, tei(body), strict=True)]

    system = fake(respond)
    settings = {"url": system.url, "preset": "tei", "batch_size": 8, "timeout": 1, "concurrency": 1}
    servers.settings |= {"systems": json.dumps({"filter": settings}), "lease_seconds": 8}
    servers.redis()
    auditor, worker = servers.serve("auditor"), servers.worker()
    with Client(auditor.url) as client:
        file = written(tmp_path / "texts.csv", texts(200))
        job = client.audits.create(file, system="filter", positive=["toxic"])
        wait_until(
            lambda: (
                answered.total() >= 120 and system.requests[-1].body["inputs"][0][0] not in answered
            )
        )
        worker.kill()
        lost = [text for [text] in system.requests[-1].body["inputs"]]
        killed.set()
        servers.worker()
        result = job.wait(timeout=120)
    assert job.operation.attempts > 1
    assert len(answered) == 400
    assert {text for text, times in answered.items() if times > 1} <= set(lost)
    assert [(each.answered, each.unparseable) for each in result.varieties] == [(200, 0), (199, 1)]
    assert (result.gaps[0].value, result.gaps[0].reference_value) == (100 / 199, 0.25)


@pytest.mark.parametrize(
    "words",
    [
        ["audit", OUTPUTS, "--threshold", 0.8, "--threshold=0.25"],
        ["audit", OUTPUTS, "--raw", "--no-raw"],
        ["audit-sample", "a", "-o", "a.csv", "--output", "b.csv"],
        ["costs", "learn", "a.tsv", "--name", "a", "--name", "b"],
    ],
)
def test_a_single_option_cannot_be_repeated(cli, words):
    assert "is given more than once" in cli(*words, status=2)
