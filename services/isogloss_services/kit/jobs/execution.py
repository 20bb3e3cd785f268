"""Runs one attempt at a job: the same function for Celery, the local runner and the CLI."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import get_type_hints

from isogloss.client.http import request_id
from isogloss.errors import TRANSIENT, IsoglossError, UnavailableError, spell
from isogloss.schemas.operations import Problem
from isogloss.scratch import naming_full_disk, scratch_folder
from isogloss.store.ledger import Beat, Outcome, Spec
from isogloss.teams import Alone
from isogloss_services.kit import discovery
from isogloss_services.kit.jobs.job import Job
from isogloss_services.kit.jobs.team import HelpedError, Workers
from isogloss_services.kit.runtime import Runtime

_log = logging.getLogger(__name__)


class _OvertakenError(BaseException):
    """The job has an outcome already: it was cancelled, or another attempt won."""


class _Lease:
    """Renews an attempt's lease from a thread, with the latest progress."""

    def __init__(self, runtime: Runtime, job: str, attempt: int) -> None:
        self._ledger, self._job, self._attempt = runtime.ledger, job, attempt
        self._beat_seconds = runtime.settings.beat_seconds
        # Some buckets allow one write a second to a key.
        self._pause = min(0.4 if runtime.store.is_local else 1.1, self._beat_seconds)
        self._latest = 0.0, "starting"
        self._overtaken = False
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._renew, daemon=True)

    def __enter__(self) -> "_Lease":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._thread.join()

    def progress(self, share: float, step: str) -> None:
        if self._overtaken:
            raise _OvertakenError
        self._latest = share, step

    def say(self, step: str) -> None:
        self.progress(self._latest[0], step)

    def _renew(self) -> None:
        written, due = self._latest, time.monotonic() + self._beat_seconds
        while not self._ended.wait(self._pause):
            if self._latest == written and time.monotonic() < due:
                continue
            written, due = self._latest, time.monotonic() + self._beat_seconds
            beat = Beat(progress=min(1.0, max(0.0, written[0])), step=written[1])
            with suppress(UnavailableError):
                self._ledger.renew(self._job, self._attempt, beat)
                self._overtaken = self._ledger.is_over(self._job)


def execute(
    runtime: Runtime,
    spec: Spec,
    attempt: int,
    *,
    retried: bool,
    on_part: Callable[[], None] = lambda: None,
) -> None:
    """Do the work of a claimed attempt and offer its outcome.

    If the job will be `retried`, an outage is no outcome: the job is put off, and starts again.
    """
    request_id.set(spec.request_id)
    runtime = runtime.within(spec.workspace)
    lease = _Lease(runtime, spec.id, attempt)
    try:
        with lease, naming_full_disk(), ExitStack() as lifetime:
            team = (
                Workers(runtime, spec, attempt, lease.say, on_part, lifetime)
                if retried
                else Alone(lifetime.enter_context(scratch_folder()))
            )
            job = Job(runtime, spec, attempt, lease.progress, lifetime, team)
            run = discovery.job_module(spec.task).run
            request = get_type_hints(run)["request"].model_validate(spec.request)
            try:
                run(request, job)
            except IsoglossError as error:
                error.message = spell(error.message, partial(_field, request), str)
                raise
        outcome = Outcome(state="succeeded", attempt=attempt, records=job.records)
    except HelpedError:
        outcome = Outcome(state="succeeded")
    except _OvertakenError:
        outcome = Outcome(state="cancelled")
    except IsoglossError as error:
        with suppress(UnavailableError):  # first, since they may be what has filled the store
            runtime.store.delete_folder(f"artifacts/{spec.id}/{attempt}")
        if retried and isinstance(error, TRANSIENT):
            _log.warning("Job %s is put off: %s", spec.id, error)
            _record(partial(runtime.ledger.defer, spec.id, attempt, error.message), patient=True)
            return
        outcome = Outcome(state="failed", error=Problem.from_error(error))
    except MemoryError:
        outcome = Outcome.failure(500, "out_of_memory", "The job needs more memory than there is.")
    except Exception as error:
        _log.exception("Job %s failed", spec.id)
        detail = f"The job met a fault in isogloss ({type(error).__name__}). The log has more."
        outcome = Outcome.failure(500, "internal_error", detail)
    _record(partial(runtime.ledger.finish, spec.id, outcome), patient=retried)
    _log.info("Job %s (%s) %s", spec.id, spec.task, outcome.state)


def _field(request: object, option: str) -> str:
    """Where a request has an option. Readers of files do not know that theirs are in `reading`."""
    nested = not hasattr(request, option) and hasattr(getattr(request, "reading", None), option)
    return f"`reading.{option}`" if nested else f"`{option}`"


def _record(write: Callable[[], None], *, patient: bool) -> None:
    """If `patient`, wait for the store. No job can run without it, and the time limit holds."""
    while True:
        try:
            return write()
        except UnavailableError:
            if not patient:
                raise
            time.sleep(1)
