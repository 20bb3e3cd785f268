"""The parts of one job, shared among workers."""

from contextlib import ExitStack

import pytest

from isogloss import Client
from isogloss.store.ledger import Spec
from isogloss_services.kit.http.in_process import connect
from isogloss_services.kit.jobs.team import HelpedError, Workers
from isogloss_services.kit.runtime import Runtime
from isogloss_services.kit.settings import Settings
from tests.support import invented
from tests.support.faults import job_processes, kill
from tests.support.servers import wait_until


class Squares:
    """A job that squares five numbers and then adds them up, one attempt at a time."""

    def __init__(self, home):
        self.runtime = Runtime(Settings(home=home), connect).within("shop")
        self.job = self.runtime.submit(Spec(task="squares", queue="long", request={}))
        self.done = []

    def helper(self, number):
        return self.runtime.submit(self.job.helper(number))

    def attempt(self, spec, dies_at=None):
        ledger = self.runtime.ledger
        attempt = ledger.claim(spec)

        def square(number, folder):
            if number == dies_at:
                ledger.end_attempt(spec.id, attempt, "crashed")
                raise SystemExit
            self.done.append((spec.is_helper, number))
            (folder / "value").write_text(str(number**2))

        with ExitStack() as lifetime:
            team = Workers(self.runtime, spec, attempt, print, lambda: None, lifetime)
            parts = team.share(lambda: range(5), square, count=5)
            values = [int((part / "value").read_text()) for part in parts]
            [last] = team.share(lambda: [sum(values)], square, count=1)
            return values, int((last / "value").read_text())


def test_a_job_takes_a_helpers_parts_and_redoes_the_one_that_it_died_in(tmp_path):
    squares = Squares(tmp_path)
    with pytest.raises(SystemExit):
        squares.attempt(squares.helper(101), dies_at=2)
    assert squares.attempt(squares.job) == ([0, 1, 4, 9, 16], 900)
    assert squares.done == [(True, 0), (True, 1), (False, 3), (False, 4), (False, 2), (False, 30)]
    with pytest.raises(HelpedError):
        squares.attempt(squares.helper(102))
    assert not (tmp_path / "work").exists()  # which is the default workspace's


def test_a_new_attempt_keeps_the_parts_that_are_done(tmp_path):
    squares = Squares(tmp_path)
    with pytest.raises(SystemExit):
        squares.attempt(squares.job, dies_at=3)
    assert squares.attempt(squares.job) == ([0, 1, 4, 9, 16], 900)
    assert sorted(number for _, number in squares.done) == [0, 1, 2, 3, 4, 30]


def test_a_helper_of_a_later_stage_reads_the_earlier_one(tmp_path):
    squares = Squares(tmp_path)
    with pytest.raises(SystemExit):
        squares.attempt(squares.job, dies_at=30)
    squares.runtime.store.delete(f"work/{squares.job.id}/stage-2/0.taken")
    with pytest.raises(HelpedError):
        squares.attempt(squares.helper(201))
    assert squares.done[5:] == [(True, 30)]


@pytest.mark.system
def test_two_workers_answer_as_one_does_though_a_helper_is_killed(servers, client, tmp_path):
    corpus = invented.write_corpus(tmp_path / "corpus.csv", documents=300)
    words = invented.text("Hill").split() + invented.text("Lake").split()
    lines = (" ".join(words[n % len(words) :][:12]) for n in range(150_000))
    (texts := tmp_path / "texts.txt").write_text("\n".join(lines))
    servers.redis()
    worker = servers.worker("--slots", 1)
    work = servers.settings["home"] / "work"

    def helped(job):
        """Hold the job in its first part until a helper has taken another, and kill that one."""
        folder = work / job.operation.id
        wait_until(lambda: list(folder.glob("*/*.taken")), pause=0.01)
        [first] = job_processes(worker)
        first.suspend()
        runtime = Runtime(Settings(home=servers.settings["home"]), connect)
        runtime.submit(runtime.ledger.spec(job.operation.id).helper(199))
        second = servers.worker("--slots", 1)
        wait_until(lambda: any("-" in p.read_text() for p in folder.glob("*/*.done")), pause=0.01)
        for process in job_processes(second):
            kill(process)
        first.resume()
        found = job.wait()
        second.stop()
        wait_until(lambda: not job_processes(worker) and not runtime.ledger.open_jobs())
        return found

    with Client(servers.serve().url) as remote:
        model = helped(remote.models.train(corpus, folds=6))
        found = helped(remote.predictions.create(model.id, texts))
        remote.predictions.save(found.id, tmp_path / "shared.jsonl")
    alone = client.models.train(corpus, folds=6).wait()
    assert model.evaluation == alone.evaluation
    expected = client.predictions.create(alone.id, texts).wait()
    client.predictions.save(expected.id, tmp_path / "alone.jsonl")
    assert (found.texts, found.varieties) == (150_000, expected.varieties)
    assert (tmp_path / "shared.jsonl").read_bytes() == (tmp_path / "alone.jsonl").read_bytes()
    assert not [path for path in work.rglob("*") if path.is_file()]


def test_a_job_that_is_still_at_work_asks_for_two_helpers(tmp_path, monkeypatch):
    monkeypatch.setattr("isogloss_services.kit.jobs.team._ALONE_SECONDS", 0)
    squares = Squares(tmp_path)
    ledger, job = squares.runtime.ledger, squares.job
    team = Workers(squares.runtime, job, ledger.claim(job), print, lambda: None, ExitStack())
    team.share(lambda: range(9), lambda *_: wait_until(lambda: ledger.waiting()[1:]), count=9)
    assert [spec.id for spec in ledger.waiting()] == [f"{job.id}-101", f"{job.id}-102"]
