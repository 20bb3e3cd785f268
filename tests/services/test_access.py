"""Keys, scopes, and what a server with no keys lets in."""

import json
import re
import subprocess

import httpx
import pytest

from isogloss import Client
from isogloss.errors import ForbiddenError
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client
from tests.support.servers import ISOGLOSS, Servers, environment, wait_until

ADMIN = "an-invented-admin-key-for-tests"


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    with Servers(tmp_path_factory.mktemp("locked"), admin_key=ADMIN) as servers:
        yield servers.serve()


@pytest.fixture(scope="module")
def admin(locked):
    with Client(locked.url, ADMIN) as client:
        yield client


@pytest.fixture(scope="module")
def ask(locked):
    with httpx.Client(base_url=locked.url, timeout=120) as http:

        def send(method, path, key=None, **options):
            headers = {"Authorization": f"Bearer {key}"} if key else {}
            return http.request(method, path, headers=headers, **options)

        yield send


def test_every_route_but_the_probes_and_the_page_needs_a_key(ask):
    paths = ask("GET", "/openapi.json", ADMIN).json()["paths"]
    routes = [(method, path) for path in paths for method in paths[path]]
    routes += [("get", "/openapi.json"), ("get", "/openapi/classifier.json")]
    assert len(routes) > 50
    for key in (None, "wrong", ADMIN[:-1]):
        open_to_all = {
            path
            for method, path in routes
            if ask(method, re.sub(r"{\w+}", "x", path), key).status_code != 401
        }
        assert open_to_all == {"/health/live", "/health/ready"}


@pytest.mark.parametrize(
    ("scope", "allowed"),
    [
        ("predict", {"predict"}),
        ("read", {"read"}),
        ("write", {"read", "write"}),
        ("admin", {"predict", "read", "write", "admin"}),
    ],
)
def test_a_key_may_do_what_its_scope_allows(admin, ask, scope, allowed):
    key = admin.keys.create(scope, scopes=[scope]).key
    requests = {
        "predict": ("POST", "/v1/models/absent/predict"),
        "read": ("GET", "/v1/corpora"),
        "write": ("DELETE", "/v1/corpora/absent"),
        "admin": ("GET", "/v1/backup"),
    }
    assert {
        need for need, sent in requests.items() if ask(*sent, key).status_code != 403
    } == allowed


def test_only_an_admin_makes_keys(admin, locked):
    writer = admin.keys.create("writer", scopes=["write", "predict"])
    with Client(locked.url, writer.key) as client, pytest.raises(ForbiddenError, match="admin"):
        client.keys.create("promoted", scopes=["admin"])


def test_a_revoked_key_stops_working(admin, ask):
    key = admin.keys.create("leaving", scopes=["read"]).key
    assert ask("GET", "/v1/corpora", key).status_code == 200
    admin.keys.revoke("leaving")
    wait_until(lambda: ask("GET", "/v1/corpora", key).status_code == 401, 10)


def test_one_key_past_its_rate_does_not_slow_another(admin, ask):
    key = admin.keys.create("eager", scopes=["read"], rate_limit=0.01).key
    first, second = (ask("GET", "/v1/corpora", key) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 429)
    assert second.headers["Retry-After"]
    assert ask("GET", "/v1/corpora", ADMIN).status_code == 200


def test_keys_and_texts_stay_out_of_the_log_and_keys_out_of_the_store(admin, ask, locked):
    key = admin.keys.create("private", scopes=["admin"]).key
    ask("POST", "/v1/models/confidential/predict", key, json={"inputs": ["confidential"]})
    ask("POST", "/v1/features", key, json={"inputs": "confidential"})
    log = wait_until(lambda: "features 422" in locked.log.read_text() and locked.log.read_text())
    stored = [path.read_text() for path in locked.log.parent.glob("home/keys/*")]
    assert stored
    assert not [word for word in (key, ADMIN, "confidential") if word in log + "".join(stored)]


def test_the_request_id_reaches_the_log_of_its_job(locked):
    with httpx.Client(base_url=locked.url, timeout=60) as http:
        http.headers = {"Authorization": f"Bearer {ADMIN}", "X-Request-ID": "trace-me"}
        upload = http.post("/v1/uploads?filename=a.csv", content="text,variety\nHello.,Hill\n")
        job = http.post("/v1/corpora", json={"uploads": [upload.json()["id"]]}).json()["id"]

    def logged():
        lines = [line for line in locked.log.read_text().splitlines() if f"Job {job}" in line]
        return [json.loads(line)["request_id"] for line in lines]

    assert wait_until(logged) == ["trace-me"]


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "rebound.example"}, "foreign_host"),
        ({"Host": "127.0.0.1.example:80"}, "foreign_host"),
        ({"Origin": "https://elsewhere.example"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
    ],
)
def test_with_no_keys_other_sites_are_refused(http, headers, code):
    answer = http.get("/v1/models", headers=headers)
    assert (answer.status_code, answer.json()["code"]) == (403, code)


def test_with_no_keys_a_server_listens_on_loopback_only(tmp_path):
    # An address from a range kept for documentation, which no machine could listen on.
    command = [ISOGLOSS, "serve", "--host", "192.0.2.1"]
    done = subprocess.run(command, env=environment(home=tmp_path), capture_output=True, text=True)
    assert done.returncode == 1
    assert "[keys_needed]" in done.stderr


def test_services_call_each_other_with_a_key_that_can_be_revoked(servers, invented_corpus):
    with local_client(Settings(home=servers.settings["home"])) as local:
        local.models.train(invented_corpus, name="made").wait()
        between = local.keys.create("services", scopes=["predict", "read"]).key
        user = local.keys.create("user").key
        featurizer = servers.serve("featurizer", service_key=between)
        classifier = servers.serve("classifier", service_key=between, featurizer_url=featurizer.url)

        def predict():
            url, headers = f"{classifier.url}/v1/models/made/predict", {"X-Request-ID": "hop"}
            headers["Authorization"] = f"Bearer {user}"
            return httpx.post(url, json={"inputs": ["A lorry."]}, headers=headers, timeout=120)

        assert predict().status_code == 200
        wait_until(lambda: '"request_id":"hop"' in featurizer.log.read_text(), 10)
        local.keys.revoke("services")
        refusal = wait_until(lambda: (answer := predict()).is_error and answer, 10)
    # The fault is the deployment's, and the caller must not be told that their own key is bad.
    assert (refusal.status_code, refusal.json()["code"]) == (503, "service_unavailable")
