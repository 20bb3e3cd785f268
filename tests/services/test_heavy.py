"""Heavy requests: their admission, their helper processes, and the answers that are kept."""

import asyncio
import json
import random

import httpx
import psutil
import pytest

from isogloss import Client, limits
from isogloss.errors import UnavailableError
from isogloss_services.server.heavy.room import Room
from tests.support.images import ROOT
from tests.support.servers import wait_until

VALLEY = ROOT / "examples/valley.tsv"


def helpers(server):
    children = psutil.Process(server.popen.pid).children()
    return [c for c in children if c.status() != "zombie" and "heavy" in " ".join(c.cmdline())]


def test_requests_run_together_only_while_their_sizes_fit():
    async def main():
        room, running, seen = Room(slots=3, budget=100), [], []

        async def request(size):
            async with room.turn(size):
                running.append(size)
                await asyncio.sleep(0)
                seen.append(tuple(running))
                await asyncio.sleep(0.01)
                running.remove(size)

        await asyncio.gather(*map(request, [40, 50, 500, 1, 2, 3, 4]))
        return seen

    seen = asyncio.run(main())
    assert {(40, 50), (500,), (1, 2, 3)} <= set(seen)
    assert all(len(sizes) == 1 or (sum(sizes) <= 100 and len(sizes) <= 3) for sizes in seen)


@pytest.mark.parametrize(("size", "held"), [(1, 64), (50, 32), (10_000, 16)])
def test_fewer_large_requests_may_wait_than_small_ones(size, held):
    room = Room(slots=2, budget=100)
    places = [room.place(size) for _ in range(held)]
    for place in places:
        place.__enter__()
    with pytest.raises(UnavailableError, match="no room"), room.place(size):
        pass
    places.pop().__exit__(None, None, None)
    with room.place(size):
        pass


def test_a_heavy_request_gets_the_answer_of_light_ones(server, http):
    texts = [f"A equipa apanhou o comboio {n} de manhã." for n in range(300)]

    def ask(inputs):
        return http.post("/v1/models/pt/predict", json={"inputs": inputs}).json()["predictions"]

    assert ask(texts) == ask(texts[:150]) + ask(texts[150:])
    assert helpers(server)


@pytest.mark.parametrize("item", ["0", "[]", '""'])
def test_a_request_of_too_many_values_is_refused_before_it_is_parsed(http, item):
    body = '{"inputs": [' + ",".join([item] * 1_700_000) + "]}"
    answer = http.post("/v1/models/pt/predict", content=body)
    assert (answer.status_code, answer.json()["code"]) == (413, "limit_exceeded")


def test_commas_and_brackets_in_a_text_are_not_values(http):
    text = '\\"[a, {' * limits.REQUEST_VALUES
    answer = http.post("/v1/features", json={"inputs": [text, "b"], "features": "unigrams"})
    assert [row["words"] for row in answer.json()["rows"]] == [limits.REQUEST_VALUES, 1]


def test_a_job_can_be_submitted_by_a_large_request(http, remote, invented_corpus):
    body = json.dumps({"uploads": [remote.uploads.create(invented_corpus).id]}) + " " * 50_000
    started = http.post("/v1/corpora", content=body)
    assert http.get(started.headers["Location"], params={"wait": 30}).json()["state"] == "succeeded"


def test_an_answer_is_kept_for_its_version_and_goes_with_it(server, http, remote):
    kept = server.log.parent / "home/kept"
    first = remote.distance_matrices.create(VALLEY, name="kept").wait()
    url = "/v1/distance-matrices/kept/analysis"
    answer = http.get(url, params={"clusters": 2}).json()
    files = {path: path.stat().st_mtime_ns for path in (kept / first.id).iterdir()}
    assert http.get(url, params={"clusters": 2}).json() == answer
    assert files == {path: path.stat().st_mtime_ns for path in (kept / first.id).iterdir()}
    assert http.get(url, params={"clusters": 3}).json() != answer
    assert http.get(url, params={"clusters": "some"}).status_code == 422

    second = remote.distance_matrices.create(VALLEY, name="kept").wait()
    http.get(url, params={"clusters": 2})
    assert (kept / second.id).is_dir()
    remote.distance_matrices.delete("kept")
    assert not (kept / first.id).exists()
    assert not (kept / second.id).exists()


@pytest.mark.system
def test_work_is_dropped_when_its_caller_goes_and_light_requests_go_on(servers):
    server = servers.serve(heavy_slots=1)
    url, many = f"{server.url}/v1/models/pt/predict", {"inputs": ["Olá."] * 300}
    httpx.post(url, json=many, timeout=90).raise_for_status()
    [helper] = helpers(server)
    helper.suspend()
    for _ in range(3):
        with pytest.raises(httpx.ReadTimeout):
            httpx.post(url, json=many, timeout=0.2)
    assert httpx.post(url, json={"inputs": ["Olá."]}, timeout=90).is_success
    wait_until(lambda: not helper.is_running())
    assert httpx.post(url, json=many, timeout=90).is_success


@pytest.mark.system
def test_a_request_that_outgrows_the_servers_memory_fails_alone(servers):
    server = servers.serve("featurizer", memory_megabytes=256)
    rng = random.Random(0)
    body = {"inputs": [rng.randbytes(1500).hex(" ", 3)[:3000] for _ in range(10_000)]}
    headers = {"Accept": "application/vnd.isogloss.counts"}
    answer = httpx.post(f"{server.url}/v1/features", json=body, headers=headers, timeout=90)
    assert answer.json()["code"] == "out_of_memory"
    assert httpx.get(f"{server.url}/v1/feature-sets").is_success


@pytest.mark.system
def test_a_worker_analyses_a_large_result_once(servers):
    servers.redis()
    server, worker = servers.serve("phonetic"), servers.worker()
    with Client(server.url) as client:
        matrix = client.distance_matrices.create(VALLEY).wait()
        [folder] = servers.settings["home"].glob(f"artifacts/{matrix.id}/*/0")
        (folder / "padding").write_bytes(bytes(17 << 20))
        url = f"{server.url}/v1/distance-matrices/{matrix.id}/analysis"
        answer = httpx.get(url, timeout=90).raise_for_status()
        assert httpx.get(url, params={"clusters": "some"}, timeout=90).status_code == 422
        worker.stop()
        assert httpx.get(url).content == answer.content
        with pytest.raises(httpx.ReadTimeout):
            httpx.get(url, params={"clusters": 3}, timeout=1)
        wait_until(lambda: [o.id for o in client.operations.list()] == [matrix.id])
    assert not helpers(server)


@pytest.mark.system
def test_a_worker_answers_what_outgrows_the_server_and_leaves_nothing(servers):
    servers.redis()
    server, worker = servers.serve("classifier", memory_megabytes=256), servers.worker()
    with Client(server.url) as remote:
        upload = remote.uploads.create(VALLEY).id
        url = f"{server.url}/v1/uploads/{upload}/preview"
        answer = httpx.post(url, json={"header": 2}, timeout=90).raise_for_status().json()
        assert answer["columns"] == VALLEY.read_text("utf-8").splitlines()[1].split("\t")
        refused = httpx.post(url, json={"encoding": "none"}, timeout=90)
        assert (refused.status_code, refused.json()["code"]) == (422, "unknown_encoding")
        texts = {"inputs": ["Olá."] * 300}  # which must not pass through the store
        httpx.post(f"{server.url}/v1/models/pt/predict", json=texts, timeout=90)
        assert not list(remote.operations.list())
    assert worker.log.read_text().count("(kit.answer)") == 2
    wait_until(lambda: not list(servers.settings["home"].glob("artifacts/*/*/*")))


@pytest.mark.system
def test_a_result_too_large_for_the_server_itself_is_explored_in_a_helper(servers):
    server = servers.serve("phonetic", memory_megabytes=1024)
    with Client(server.url) as client:
        small, large = (client.distance_matrices.create(VALLEY).wait().id for _ in range(2))
        [folder] = servers.settings["home"].glob(f"artifacts/{large}/*/0")
        with (folder / "padding").open("wb") as file:
            file.truncate(200 << 20)
        expected = client.distance_matrices.tree(small)
        assert not helpers(server)
        assert client.distance_matrices.tree(large) == expected
        assert helpers(server)
