"""Many faults at random, during many jobs, on the whole stack."""

import random
import threading
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle

import pytest

from deploy.stack import PROGRAMS, Stack
from isogloss import Client
from isogloss.errors import UnavailableError
from isogloss.store.ledger import MOST_INTERRUPTIONS
from tests.support import invented, workload
from tests.support.faults import job_processes, kill, paused, persist
from tests.support.servers import free_port, program, wait_until

pytestmark = [pytest.mark.system, pytest.mark.timeout(600)]

FAULTS = ["job"] * 9 + ["worker"] * 3 + ["redis"] * 4 + ["replica"] * 4
JOBS_PER_FAULT = 3
MOST_KILLS = MOST_INTERRUPTIONS - 2
"""Of any one job. One that is killed more often is meant to fail, as test_recovery.py shows."""


class Witness(threading.Thread):
    """Reads each result as soon as it is listed, and times the restart of interrupted jobs."""

    def __init__(self, client):
        super().__init__(daemon=True)
        self.client = client
        self.kinds, self.read, self.faults = set(), set(), []
        self.interrupted, self.restart_seconds = [], []
        self.done = threading.Event()

    def run(self):
        while not self.done.wait(1):
            try:
                with suppress(UnavailableError):
                    self.note_restarts()
                    self.read_new_results()
            except Exception as error:
                self.faults.append(error)

    def note_restarts(self):
        for before, when in list(self.interrupted):
            now = self.client.operations.get(before.id)
            if now.done or now.attempts > before.attempts:
                self.interrupted.remove((before, when))
                if now.attempts > before.attempts:
                    self.restart_seconds.append(time.monotonic() - when)

    def read_new_results(self):
        for results in map(self.client.results, list(self.kinds)):
            for listed in results.list():
                if listed.id not in self.read:
                    results.get(listed.id)
                    self.read.add(listed.id)


@pytest.fixture
def stack(tmp_path):
    for name in PROGRAMS:
        program(name)
    with Stack(tmp_path) as started:
        started.launch(free_port())
        yield started


def catch_a_job(stack, submit, rng):
    """A worker, and the process of a job that it is running."""

    def running():
        return [(worker, job) for worker in stack.workers for job in job_processes(worker)]

    while True:
        with suppress(TimeoutError):
            return rng.choice(wait_until(running, seconds=4, pause=0.01))
        submit()


def spare_the_unlucky(client):
    """Let the jobs finish that one more kill could take past `MOST_KILLS`."""
    for operation in persist(lambda: list(client.operations.list())):
        if operation.attempts >= MOST_KILLS:
            client.operations.wait(operation.id)


def restart(process):
    """Kill a process, and start it again as an orchestrator would."""
    process.kill()
    time.sleep(1)
    process.start().ready()


def test_no_job_is_lost_or_published_twice(stack, tmp_path):
    rng, faults, jobs = random.Random(1), FAULTS.copy(), {}
    rng.shuffle(faults)
    with Client(stack.proxy_url, stack.key) as client:
        starters = cycle(workload.prepare(client, tmp_path).items())
        witness = Witness(client)
        witness.start()

        def submit():
            for _ in range(JOBS_PER_FAULT):
                (kind, start), name = next(starters), f"job {len(jobs)}"
                witness.kinds.add(kind)
                jobs[name] = kind, persist(lambda start=start, name=name: start(name=name))

        for fault in faults:
            if fault in ("job", "worker"):
                spare_the_unlucky(client)
            submit()
            if fault == "job":
                kill(catch_a_job(stack, submit, rng)[1])
            elif fault == "worker":
                worker, _ = catch_a_job(stack, submit, rng)
                when = time.monotonic()
                restart(worker)
                operations = persist(lambda: list(client.operations.list()))
                witness.interrupted += [(o, when) for o in operations if o.state == "running"]
            else:
                replicas = [each for replicas in stack.services.values() for each in replicas]
                restart(stack.redis if fault == "redis" else rng.choice(replicas))
        wait_until(lambda: not witness.interrupted)

        for hung in stack.redis, stack.services["featurizer"][0], stack.services["classifier"][0]:
            submit()
            with paused(hung):
                time.sleep(7)  # past every timeout of a call to it

        text = invented.text("Hill")
        for _ in range(4):  # so that both replicas of the classifier have the model
            persist(lambda: client.models.predict("base", [text]))
        submit()
        with paused(stack.s3):
            started = time.monotonic()
            for _ in range(20):
                assert client.models.predict("base", [text])[0].variety == "Hill"
            assert time.monotonic() - started < 15  # each would take 5 s if it asked the store
            with pytest.raises(UnavailableError, match="store"):
                client.models.get("base")
        submit()
        stack.s3.kill()
        assert client.models.predict("base", [text])[0].variety == "Hill"
        time.sleep(10)
        stack.s3.start().ready()

        results = {name: persist(job.wait) for name, (_, job) in jobs.items()}
        witness.done.set()
        witness.join()
        versions = Counter(
            (kind, listed.name) for kind in witness.kinds for listed in client.results(kind).list()
        )
        for name, (kind, job) in jobs.items():
            assert (results[name].id, versions[kind, name]) == (job.operation.id, 1)
            exported = client.results(kind).export(name, tmp_path / "result.zip")
            client.results(kind).import_(exported, name="whole")  # which opens all of its files

    assert len(jobs) >= 50
    assert sum(job.operation.attempts > 1 for _, job in jobs.values()) >= 5
    assert witness.faults == []
    assert len(witness.read) > len(jobs) / 2
    assert max(witness.restart_seconds) < 30
    print(
        f"Restarts after a worker was killed took {sorted(map(round, witness.restart_seconds))} s"
    )
