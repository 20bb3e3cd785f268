"""One fault at a time, on real processes."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import psutil
import pytest

from isogloss import Client, IsoglossError
from isogloss.store.ledger import MOST_INTERRUPTIONS
from tests.support import invented
from tests.support.faults import job_processes, kill, paused, persist
from tests.support.servers import wait_until

pytestmark = pytest.mark.system

TEXT = invented.text("Hill")


@pytest.fixture(scope="module")
def large_corpus(tmp_path_factory):
    """Enough text for training to be caught in the act."""
    return invented.write_corpus(tmp_path_factory.mktemp("large") / "large.csv", documents=1000)


def running_job(server):
    return wait_until(lambda: job_processes(server), pause=0.01)[0]


def test_serve_finishes_its_jobs_after_being_killed(servers, large_corpus):
    server = servers.serve(lease_seconds=2, job_slots=1)
    with Client(server.url) as client:
        jobs = [client.models.train(large_corpus, name=name) for name in ("first", "second")]
        victim = running_job(server)
        server.kill()
        victim.wait(30)  # a job's process does not outlive its server
        server.start().ready()
        assert [job.wait().name for job in jobs] == ["first", "second"]
        assert jobs[0].operation.attempts == 2


def test_a_job_survives_a_few_kills_and_fails_with_a_reason_after_many(servers, large_corpus):
    server = servers.serve()
    with Client(server.url) as client:
        unlucky = client.models.train(large_corpus)
        for _ in range(3):
            kill(running_job(server))
        assert unlucky.wait().evaluation.macro_f1 > 0.9
        wait_until(lambda: not job_processes(server))

        fatal = client.models.train(large_corpus)
        for _ in range(MOST_INTERRUPTIONS):
            kill(running_job(server))
        with pytest.raises(IsoglossError, match="cut short 6 times"):
            fatal.wait()


def test_a_job_survives_more_graceful_restarts_than_it_may_lose_attempts(servers, large_corpus):
    servers.redis()
    with Client(servers.serve("classifier", lease_seconds=2).url) as client:
        job, worker = client.models.train(large_corpus), servers.worker()
        for _ in range(MOST_INTERRUPTIONS + 1):
            running_job(worker).suspend()
            worker.stop()
            worker.start()
        assert job.wait().evaluation.macro_f1 > 0.9
        assert job.operation.attempts == MOST_INTERRUPTIONS + 2


def test_a_job_outlasts_a_service_that_is_down_for_many_attempts(servers, invented_corpus):
    servers.redis()
    classifier = servers.serve("classifier")
    settings = {"classifier_url": classifier.url, "lease_seconds": 1}
    similarity, worker = servers.serve("similarity", **settings), servers.worker(**settings)
    with Client(classifier.url) as client:
        client.models.train(invented_corpus, name="made").wait()
    worker.stop()
    with Client(similarity.url) as client:
        job = client.similarities.create("made")
        classifier.stop()
        worker.start()
        wait_until(lambda: client.operations.get(job.operation.id).attempts > MOST_INTERRUPTIONS)
        classifier.start()
        assert job.wait().varieties == ["Hill", "Lake", "Moor"]


def test_a_job_that_is_too_busy_to_renew_its_lease_is_not_started_again(
    servers, invented_corpus, large_corpus
):
    servers.redis()
    worker = servers.worker(lease_seconds=5)
    with Client(servers.serve(lease_seconds=5).url) as client:
        client.corpora.create(invented_corpus).wait()  # a worker's first job waits for its imports
        wait_until(lambda: not job_processes(worker))
        job = client.models.train(large_corpus)
        (busy := running_job(worker)).suspend()
        time.sleep(8)
        busy.resume()
        job.wait()
        assert job.operation.attempts == 1


def test_a_job_that_hangs_is_ended_at_its_time_limit(servers, large_corpus):
    server = servers.serve(job_seconds=1)
    with Client(server.url) as client:
        job = client.models.train(large_corpus)
        (hung := running_job(server)).suspend()
        with pytest.raises(IsoglossError, match="ISOGLOSS_JOB_SECONDS"):
            job.wait()
    assert not hung.is_running()


def test_cancelling_ends_the_process_of_a_job(servers, large_corpus):
    server = servers.serve()
    with Client(server.url) as client:
        job = client.models.train(large_corpus)
        (process := running_job(server)).suspend()
        assert job.cancel().state == "cancelled"
        process.wait(30)
        assert list(client.corpora.list()) == []


def test_predictions_and_short_jobs_go_on_without_redis_and_beside_training(
    servers, invented_corpus, large_corpus
):
    redis = servers.redis()
    long_worker, _ = (servers.worker("--queue", q, "--slots", 1) for q in ("long", "short"))
    with Client(servers.serve().url) as client:
        client.models.train(invented_corpus, name="made").wait()
        redis.kill()
        training = client.models.train(large_corpus)  # accepted all the same
        assert client.models.predict("made", [TEXT])[0].variety == "Hill"

        redis.start()
        wait_until(lambda: client.operations.get(training.operation.id).attempts, pause=0.01)
        (process := running_job(long_worker)).suspend()
        assert client.models.predict("made", [TEXT])[0].variety == "Hill"
        assert client.corpora.create(invented_corpus).wait().kept == 180
        process.resume()
        assert training.wait().evaluation.macro_f1 > 0.9


def test_a_service_that_hangs_is_a_quick_503_that_names_it(servers):
    featurizer = servers.serve("featurizer")
    with Client(servers.serve("classifier", featurizer_url=featurizer.url).url) as client:
        ask = partial(client.models.predict, "pt", ["A equipa apanhou o comboio."])
        before = persist(ask)
        with paused(featurizer), ThreadPoolExecutor(8) as pool:
            for asked in [pool.submit(ask) for _ in range(8)]:
                assert "featurizer" in asked.exception(timeout=10).message
        assert persist(ask) == before


def test_past_its_limit_a_server_refuses_work_and_still_answers_probes(servers):
    server = servers.serve(max_requests=1)

    def slow_body():
        yield b"text\n"
        refusal = wait_until(lambda: (a := httpx.get(f"{server.url}/v1/models")).is_error and a)
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "1")
        assert httpx.get(f"{server.url}/health/ready").status_code == 200

    assert httpx.post(f"{server.url}/v1/uploads?filename=a.csv", content=slow_body()).is_success


def test_a_request_in_hand_is_finished_on_shutdown(servers):
    server = servers.serve()

    def slow_body():
        yield b"text\n"
        httpx.get(f"{server.url}/health/ready")  # answered after the upload has been taken up
        server.popen.terminate()
        wait_until(lambda: not listening(server))
        yield b"the rest\n"

    answer = httpx.post(f"{server.url}/v1/uploads?filename=a.csv", content=slow_body(), timeout=60)
    assert answer.json()["size"] == 14
    assert server.popen.wait(30) == 0


def listening(server):
    connections = psutil.Process(server.popen.pid).net_connections()
    return any(connection.status == psutil.CONN_LISTEN for connection in connections)
