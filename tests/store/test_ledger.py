"""The lease scheme, step by step."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from isogloss.errors import ConflictError
from isogloss.schemas.models.requests import StoredModel
from isogloss.store.catalog import Catalog, Record
from isogloss.store.ledger import MOST_DEFERRALS, MOST_INTERRUPTIONS, Ledger, Outcome, Spec
from isogloss.store.tidying import tidy


@pytest.fixture
def ledger(store):
    return Ledger(store, lease_seconds=60)


def submit(ledger, **fields):
    return ledger.submit(Spec(task="classifier.train", queue="long", request={}, **fields))


def success(store, spec, attempt):
    folder = f"artifacts/{spec.id}/{attempt}/0"
    store.write(f"{folder}/result.json", b"{}")
    record = Record(
        kind="models", id=spec.id, name="news", created=datetime.now(UTC), folder=folder
    )
    return Outcome(state="succeeded", attempt=attempt, records=[record])


def test_one_of_many_workers_gets_the_lease(ledger):
    spec = submit(ledger)
    with ThreadPoolExecutor(8) as pool:
        claims = list(pool.map(ledger.claim, [spec] * 8))
    assert [claim for claim in claims if claim] == [1]
    assert ledger.waiting() == []
    assert ledger.operation(spec.id).state == "running"


@pytest.mark.parametrize("started", [False, True])
def test_a_job_that_was_deleted_is_not_run_again(store, ledger, started):
    spec = submit(ledger)
    if started:
        ledger.claim(spec)
    assert not ledger.is_over(spec.id)
    ledger.cancel(spec.id)
    ledger.forget(spec.id)
    assert ledger.is_over(spec.id)
    assert ledger.claim(spec) is None
    assert store.names("jobs") == []


def test_of_two_attempts_that_finish_only_the_first_publishes(store):
    ledger = Ledger(store, lease_seconds=-1)  # every lease has lapsed
    spec = submit(ledger)
    assert (ledger.claim(spec), ledger.claim(spec)) == (1, 2)
    ledger.finish(spec.id, success(store, spec, 2))
    ledger.finish(spec.id, success(store, spec, 1))
    assert store.names("artifacts") == [f"{spec.id}/2/0/result.json"]
    assert Catalog(store).find(StoredModel, "news").folder.endswith("/2/0")


def test_the_sweep_names_a_result_whose_worker_died_after_the_outcome(store, ledger):
    spec = submit(ledger)
    store.create(f"jobs/{spec.id}/outcome", success(store, spec, ledger.claim(spec)))
    assert ledger.waiting() == []
    assert Catalog(store).resolve(StoredModel, "news") == spec.id


def test_a_deleted_result_is_not_named_again(store, ledger):
    spec = submit(ledger)
    ledger.finish(spec.id, success(store, spec, ledger.claim(spec)))
    Catalog(store).remove(Catalog(store).find(StoredModel, "news"))
    ledger.waiting(), ledger.operation(spec.id)
    assert store.names("results") == []


def test_a_job_that_keeps_dying_fails_with_a_reason(ledger):
    spec = submit(ledger)
    for _ in range(MOST_INTERRUPTIONS):
        ledger.end_attempt(spec.id, ledger.claim(spec), "crashed")
    assert ledger.claim(spec) is None
    assert ledger.operation(spec.id).error.code == "job_keeps_dying"


def test_graceful_restarts_never_count_against_a_job(ledger):
    spec = submit(ledger)
    for _ in range(3 * MOST_INTERRUPTIONS):
        ledger.end_attempt(spec.id, ledger.claim(spec), "released")
    assert ledger.claim(spec) == 3 * MOST_INTERRUPTIONS + 1


def test_an_outage_keeps_the_lease_and_says_why(ledger):
    spec = submit(ledger)
    ledger.defer(spec.id, ledger.claim(spec), "No answer from the classifier.")
    assert ledger.claim(spec) is None
    assert "No answer from the classifier" in ledger.operation(spec.id).step


def test_an_outage_does_not_count_against_a_job_but_cannot_last_for_ever(store):
    ledger = Ledger(store, lease_seconds=-1)
    spec = submit(ledger)
    for _ in range(MOST_INTERRUPTIONS - 1):
        ledger.end_attempt(spec.id, ledger.claim(spec), "crashed")
    while attempt := ledger.claim(spec):
        ledger.defer(spec.id, attempt, "No answer from the classifier.")
    operation = ledger.operation(spec.id)
    assert operation.attempts == MOST_INTERRUPTIONS + MOST_DEFERRALS
    assert operation.error.code == "outage_too_long"
    assert "No answer from the classifier" in operation.error.detail


def test_a_cancelled_job_stores_nothing(store, ledger):
    spec = submit(ledger)
    attempt = ledger.claim(spec)
    ledger.cancel(spec.id)
    ledger.finish(spec.id, success(store, spec, attempt))
    assert ledger.operation(spec.id).state == "cancelled"
    assert store.names("artifacts") == store.names("results") == []


def test_a_helper_is_not_listed_and_ends_with_its_job_leaving_nothing(store, ledger):
    whole = submit(ledger)
    helper = ledger.submit(whole.helper(101))
    assert {spec.id for spec in ledger.waiting()} == {whole.id, helper.id}
    assert [operation.id for operation in ledger.page(10, None).items] == [whole.id]
    ledger.cancel(whole.id)
    store.write(f"work/{whole.id}/stage-1/0/late", b"")
    assert ledger.waiting() == []
    assert store.names("open") == store.names("work") == []


def test_an_idempotency_key_belongs_to_one_request(ledger):
    first = submit(ledger, idempotency="key", fingerprint="a")
    assert submit(ledger, idempotency="key", fingerprint="a").id == first.id
    with pytest.raises(ConflictError, match="another request"):
        submit(ledger, idempotency="key", fingerprint="b")


def test_tidying_keeps_results_and_whatever_an_open_job_needs(store, ledger):
    done, running = submit(ledger), submit(ledger)
    ledger.finish(done.id, success(store, done, ledger.claim(done)))
    success(store, running, ledger.claim(running))
    store.write(f"artifacts/{'0' * 24}/1/0/orphan", b"")
    store.write(f"files/{'1' * 24}", b"an upload that broke off")
    tidy(store, ledger, keep_seconds=-1, grace_seconds=-1)
    assert {name[:24] for name in store.names("artifacts")} == {done.id, running.id}
    assert {name[:24] for name in store.names("jobs")} == {running.id}
    assert store.names("files") == []
