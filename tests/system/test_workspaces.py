"""One workspace finds nothing of another, by any route of any service."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest

from deploy.stack import Stack
from isogloss import Client
from isogloss.errors import ForbiddenError, NotFoundError
from isogloss.store import ids
from isogloss.store.catalog import Catalog, Record
from isogloss.store.objects import Store
from isogloss_services.kit import discovery
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client
from tests.support.servers import Servers, program

pytestmark = pytest.mark.system

ADMIN = "an-invented-admin-key-0123456789"
FROZEN = Path(__file__).parents[1] / "frozen" / "0.1.0" / "store.zip"
PLANTED = ids.new_id()
"""The id of one result of every kind, so that kinds newer than the frozen store are covered."""
TEXTS = ["The lorry had no petrol whilst it was there."]


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    """A server whose workspace `first` holds the frozen store, and a key for each of three."""
    folder = tmp_path_factory.mktemp("workspaces")
    own = folder / "home" / "workspaces" / "first"
    shutil.unpack_archive(FROZEN, own)
    store = Store(folder / "home").within("first")
    store.write("inbox/private.csv", b"text,variety\nprivate,A\n")
    store.write(f"artifacts/{PLANTED}/0/0/result.json", b"{}")
    fields = {"id": PLANTED, "name": "planted", "created": datetime.now(UTC)}
    for kind in (kind for service in discovery.SERVICES for kind in discovery.prefixes(service)):
        Catalog(store).publish(Record(kind=kind, folder=f"artifacts/{PLANTED}/0/0", **fields))
    systems = {"theirs": {"url": "http://127.0.0.1:9", "preset": "tei", "workspaces": ["first"]}}
    with Servers(folder, admin_key=ADMIN, systems=json.dumps(systems)) as servers:
        url = servers.serve().url
        with Client(url, ADMIN) as admin:
            keys = {
                name: admin.keys.create(name, scopes=["write", "predict"], workspace=name).key
                for name in ("first", "second", "default")
            }
        yield url, keys, store


def requests_for(document, store):
    """Each route, with each thing of the first workspace that it can be asked for.

    The last item says whether the request names such a thing.
    """
    records = list(Catalog(store).records())
    upload, job = store.names("uploads")[0], store.names("jobs")[0].partition("/")[0]
    for path, operations in document["paths"].items():
        prefix = path.removeprefix("/v1/").partition("/")[0]
        newest = [r for r in records if r.kind == prefix and r.id != PLANTED][-1:]
        names = ["planted", PLANTED, *(each for r in newest for each in (r.id, r.name))]
        names = {"uploads": [upload], "operations": [job]}.get(prefix, names)
        for method, operation in operations.items():
            query = {
                each["name"]: sample(each["schema"], document)
                for each in operation.get("parameters", ())
                if each["in"] == "query" and each.get("required")
            }
            content = operation.get("requestBody", {}).get("content", {})
            schema = resolved(content.get("application/json", {}).get("schema", {}), document)
            body = schema.get("examples", [{}])[0] if schema else None
            for name in names if "{" in path else ():
                url = re.sub(r"\{\w+\}", name, path, count=1)
                for each in operation["parameters"]:
                    url = url.replace(f"{{{each['name']}}}", str(sample(each["schema"], document)))
                yield method, url, query, body, True
            if "{" not in path:
                yield method, path, query, body, "planted" in query.values()
                for changed in naming(body, schema, [upload, "inbox/private.csv"]):
                    yield method, path, query, changed, True


def naming(body, schema, uploads):
    """The body with each field that takes a reference or an upload set to the first's."""
    for field, described in schema.get("properties", {}).items():
        text = json.dumps(described)
        if "pattern" not in text and (found := re.search(r'"maxLength": (1000?)\b', text)):
            for value in uploads if found[1] == "1000" else [PLANTED]:
                yield body | {field: [value] if '"array"' in text else value}


def resolved(schema, document):
    return document["components"]["schemas"].get(schema.get("$ref", "").split("/")[-1], schema)


def sample(schema, document):
    schema = resolved(schema, document)
    usual = "planted" if schema.get("type") == "string" else 1
    return next(iter(schema.get("enum") or schema.get("examples") or [usual]))


@pytest.mark.parametrize("workspace", ["second", "default"])
def test_no_route_shows_or_changes_anything_of_another_workspace(deployment, workspace):
    url, keys, store = deployment
    with Client(url, keys["first"]) as owner:  # so that the caches hold something to leak
        owner.models.predict("ngrams", TEXTS)
        owner.distance_matrices.figures("valley")
    before, tried = store.entries(""), 0
    private = {found for entry in before for found in re.findall("[0-9a-f]{24}", entry.name)}
    with httpx.Client(base_url=url, headers={"Authorization": f"Bearer {keys[workspace]}"}) as http:
        document = http.get("/openapi.json", timeout=60).json()
        for method, path, query, body, foreign in requests_for(document, store):
            answer = http.request(method, path, params=query, json=body, timeout=60)
            asked = f"{method} {path} {body}"
            assert not [each for each in private if each in answer.text and each not in asked]
            if foreign and answer.status_code == 202:  # then it is the job that finds nothing
                answer = http.get(answer.headers["Location"], params={"wait": 30}, timeout=60)
                assert answer.json()["error"]["status"] == 404, asked
            elif foreign:
                allowed = (403, 404) if body is None else (403, 404, 422)
                assert answer.status_code in allowed, f"{asked}: {answer.text}"
                tried += answer.status_code == 404
    assert tried > 300
    assert store.entries("") == before


def test_only_an_admin_key_acts_in_another_workspace(deployment):
    url, keys, _ = deployment
    with Client(url, keys["second"], workspace="first") as client, pytest.raises(ForbiddenError):
        client.models.get("ngrams")
    with Client(url, ADMIN) as admin:
        assert admin.within("first").models.get("ngrams").name == "ngrams"
        with pytest.raises(NotFoundError):
            admin.models.get("ngrams")


def test_a_system_is_for_the_workspaces_that_the_operator_names(deployment, invented_corpus):
    url, keys, _ = deployment
    with Client(url, keys["second"]) as client, pytest.raises(NotFoundError, match=": none"):
        client.audits.create(invented_corpus, system="theirs")


def test_one_name_means_each_workspaces_own_model_across_a_hop(servers):
    servers.settings |= {"admin_key": ADMIN, "service_key": "an-invented-service-key-0123456789"}
    exports = {"one": "ngrams", "two": "function-words"}
    url = servers.serve("classifier", featurizer_url=servers.serve("featurizer").url).url
    with Client(url, ADMIN) as admin:
        expected = {}
        for workspace, name in exports.items():
            file = FROZEN.with_name("exports") / f"models.{name}.zip"
            model = admin.within(workspace).models.import_(file, name="same")
            expected[workspace] = admin.within(workspace).models.predict(model.id, TEXTS)
        assert expected["one"] != expected["two"]

        def ask(workspace):
            return admin.within(workspace).models.predict("same", TEXTS) == expected[workspace]

        with ThreadPoolExecutor(8) as pool:  # at once, for the batcher to merge
            assert all(pool.map(ask, list(exports) * 50))
        assert admin.within("two").models.predict("en", TEXTS)


def test_a_bucket_keeps_workspaces_apart_and_backs_them_all_up(
    invented_corpus, tmp_path, monkeypatch
):
    program("weed")
    with Stack(tmp_path) as stack:
        stack.launch_store()
        for name, value in stack.s3_variables.items():
            monkeypatch.setenv(name, value)
        with local_client(Settings(store="s3://isogloss/under/here")) as client:
            client.within("shop").corpora.create(invented_corpus, name="theirs").wait()
            assert list(client.corpora.list()) == []
            client.backup.save(tmp_path / "backup.zip")
            client.within("shop").corpora.delete("theirs")
            assert Store("s3://isogloss/under/here").within("shop").names("artifacts") == []
            assert client.backup.restore(tmp_path / "backup.zip").results == 1
            assert client.within("shop").corpora.get("theirs").kept == 180
