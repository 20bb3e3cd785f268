"""The conventions of the API, on a real server."""

from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from isogloss import Client, limits
from tests.support.servers import wait_until


def upload(http, content, filename="corpus.csv"):
    return http.post("/v1/uploads", params={"filename": filename}, content=content).json()["id"]


def finished(http, accepted):
    assert accepted.status_code == 202, accepted.text
    for _ in range(4):
        operation = http.get(accepted.headers["Location"], params={"wait": 30}).json()
        if operation["finished"]:
            break
    return operation


def test_a_job_is_accepted_followed_and_fetched(http, invented_corpus):
    body = {"uploads": [upload(http, invented_corpus.read_bytes())], "name": "followed"}
    operation = finished(http, http.post("/v1/corpora", json=body))
    assert (operation["state"], operation["progress"]) == ("succeeded", 1)
    assert http.get(operation["result"]["url"]).json()["kept"] == 180


def test_a_repeated_submission_is_one_job(http, invented_corpus):
    body = {"uploads": [upload(http, invented_corpus.read_bytes())]}
    first, second = (
        http.post("/v1/corpora", json=body, headers={"Idempotency-Key": "once"}) for _ in range(2)
    )
    assert first.json()["id"] == second.json()["id"]


class LosesAnAnswer(httpx.HTTPTransport):
    """Delivers every request, and loses the answer to the first job that is accepted."""

    lost = None

    def handle_request(self, request):
        response = super().handle_request(request)
        if response.status_code == 202 and self.lost is None:
            self.lost = response.headers["Location"]
            response.close()
            raise httpx.ReadError("The connection broke.")
        return response


def test_the_client_finds_its_job_again_when_the_answer_is_lost(server, invented_corpus):
    network = LosesAnAnswer()
    with Client(server.url, transport=network) as client:
        job = client.corpora.create(invented_corpus)
        assert network.lost == f"/v1/operations/{job.operation.id}"
        assert job.wait().kept == 180


def test_a_cancelled_job_leaves_no_model(http, invented_corpus):
    body = {"uploads": [upload(http, invented_corpus.read_bytes())], "name": "cancelled"}
    accepted = http.post("/v1/models", json=body)
    assert http.post(accepted.headers["Location"] + "/cancel").json()["state"] == "cancelled"
    assert http.get("/v1/models/cancelled").status_code == 404


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("text,variety\nOne short text.,Hill\nAnd one more.,Hill\n", "two varieties"),
        ("sentence,place\nOne short text.,Hill\n", "no column"),
        ("text,variety\n,Hill\n,Lake\n", "text"),
    ],
)
def test_a_bad_corpus_fails_with_its_cause_and_leaves_nothing(http, content, cause):
    body = {"uploads": [upload(http, content)], "name": "bad"}
    error = finished(http, http.post("/v1/models", json=body))["error"]
    assert error["status"] == 422
    assert cause in error["detail"]
    assert [http.get(f"/v1/{kind}/bad").status_code for kind in ("models", "corpora")] == [404] * 2


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("/v1/models/absent/predict", '{"inputs": ["a"]}', 404, "unknown_model"),
        ("/v1/models", '{"uploads": ["absent"]}', 404, "unknown_upload"),
        ("/v1/models", "{}", 422, "invalid_request"),
        ("/v1/features", '{"input": ["a"]}', 422, "invalid_request"),
        ("/v1/features", '{"inputs": ["a"', 422, "invalid_json"),
        ("/v1/features", "[" * 100 + "]" * 100, 413, "limit_exceeded"),
        ("/v1/features", str({"inputs": [""] * (limits.BATCH_ITEMS + 1)}), 413, "limit_exceeded"),
        ("/v1/absent", "{}", 404, "not_found"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_gets_problem_details(http, path, body, status, code):
    answer = http.post(path, content=body.replace("'", '"'))
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert (answer.status_code, answer.json()["code"]) == (status, code)


def test_features_are_the_same_as_json_and_in_binary(http, remote):
    body = {"inputs": ["Mind the gap, and mind the step.", ""], "features": "bigrams"}
    binary = remote.features.count(body["inputs"], features="bigrams")
    assert http.post("/v1/features", json=body).json() == binary.to_schema().model_dump(mode="json")


def test_lists_are_paged(http):
    made = {upload(http, "a,b\n") for _ in range(5)}
    seen, params = [], {"limit": 2}
    while params.get("after", True):
        page = http.get("/v1/uploads", params=params).json()
        assert len(page["items"]) <= 2
        seen += [item["id"] for item in page["items"]]
        params["after"] = page["next"]
    assert made <= set(seen)
    assert len(seen) == len(set(seen))


def test_metrics_count_requests_by_route_and_not_by_name(http):
    http.get("/v1/models/a-private-name")
    metrics = http.get("/metrics").text
    assert 'route="/v1/models/{name}",status="404"' in metrics
    assert "a-private-name" not in metrics


def test_crashes_are_counted_from_zero_so_that_the_first_ones_raise_an_alert(http):
    series = 'isogloss_job_attempts_total{end="crashed",task="classifier.train"}'
    assert f"{series} 0.0" in http.get("/metrics").text


def test_a_fault_of_ours_is_a_problem_too_and_is_logged(http, remote, server, invented_corpus):
    corpus = remote.corpora.create(invented_corpus).wait()
    (result,) = server.log.parent.glob(f"home/artifacts/{corpus.id}/*/0/result.json")
    result.write_text("a damaged file")
    answer = http.get(f"/v1/corpora/{corpus.id}", headers={"X-Request-ID": "find-me"})
    remote.corpora.delete(corpus.id)
    assert (answer.status_code, answer.json()["code"]) == (500, "internal_error")
    assert "find-me" in answer.json()["detail"]
    wait_until(lambda: '"request_id":"find-me","exception"' in server.log.read_text(), 10)


@pytest.mark.parametrize(
    ("path", "limit"),
    [("/v1/uploads?filename=a.csv", limits.UPLOAD_BYTES), ("/v1/features", limits.REQUEST_BYTES)],
)
def test_a_body_that_is_too_large_is_refused_before_it_is_sent(server, path, limit):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("POST", path, headers={"Content-Length": str(limit + 1)})
        assert connection.getresponse().status == 413


@pytest.mark.parametrize("operation", ["0" * 24, "%1B%20"])
def test_cancelling_what_is_no_operation_is_refused(http, operation):
    assert http.post(f"/v1/operations/{operation}/cancel").json()["code"] == "unknown_operation"
