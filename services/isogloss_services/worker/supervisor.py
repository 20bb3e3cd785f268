"""Runs each job in a process of its own, which can be stopped and whose memory is given back."""

import logging
import multiprocessing
import os
import signal
import tempfile
import threading
import time
from contextlib import suppress
from multiprocessing import forkserver
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from isogloss.errors import NotFoundError, UnavailableError
from isogloss.scratch import scratch_folder
from isogloss.store.ledger import Outcome, Spec
from isogloss_services.kit import discovery, logs, metrics
from isogloss_services.kit.http.in_process import connect
from isogloss_services.kit.jobs.execution import execute
from isogloss_services.kit.runtime import Runtime
from isogloss_services.kit.settings import Settings

_log = logging.getLogger(__name__)
_processes = multiprocessing.get_context("forkserver")


class Supervisor:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._stopping = threading.Event()

    def start(self) -> None:
        """Import every job's libraries once, in the process that job processes are forked from."""
        _processes.set_forkserver_preload(["isogloss_services.worker.preload"])
        forkserver.ensure_running()
        for task in discovery.tasks():  # Prometheus sees no increase in a series that is new
            metrics.ATTEMPTS.labels(task, "crashed")

    def stop(self) -> None:
        """Have every `run` give its job back, to be started again at once elsewhere."""
        self._stopping.set()

    def run(self, job: str, workspace: str) -> bool:
        """Run a job to its end, unless it is finished or taken. Return whether it was run."""
        ledger = self._runtime.within(workspace).ledger
        started = False
        # The sweep offers a job again if the store was down, and a deleted one needs no running.
        with suppress(UnavailableError, NotFoundError):
            spec = ledger.spec(job)
            # A job whose process dies keeps its slot, rather than going to the back of the queue.
            while not self._stopping.is_set() and (attempt := ledger.claim(spec)):
                started = True
                with metrics.RUNNING.labels(spec.queue).track_inprogress():
                    self._attempt(spec, attempt)
        return started

    def _attempt(self, spec: Spec, attempt: int) -> None:
        settings = self._runtime.settings
        news, telling = _processes.Pipe(duplex=False)
        with scratch_folder() as scratch, news, telling:
            given = settings, spec, attempt, str(scratch), telling
            process = _processes.Process(target=_work, args=given)
            process.start()
            telling.close()  # so that a message which a kill cut short ends
            started = time.monotonic()
            try:
                late = self._watch(process, spec, attempt, news)
                crashed = process.exitcode not in (None, 0)
            finally:
                _kill(process)
        metrics.JOB_SECONDS.labels(spec.task).observe(time.monotonic() - started)
        end = self._conclude(spec, attempt, crashed=crashed, late=late)
        metrics.ATTEMPTS.labels(spec.task, end).inc()

    def _conclude(self, spec: Spec, attempt: int, *, crashed: bool, late: bool) -> str:
        """Record how an attempt ended, once its process is gone, and return that in a word."""
        ledger = self._runtime.within(spec.workspace).ledger
        if outcome := ledger.outcome(spec.id):
            ledger.finish(spec.id, outcome)
            return outcome.state
        if ledger.clear_if_forgotten(spec.id):
            return "deleted"
        if self._stopping.is_set():
            ledger.end_attempt(spec.id, attempt, "released")
            return "released"
        if late:
            limit = self._runtime.settings.job_seconds
            detail = f"The job ran past its limit of {limit:g} s (ISOGLOSS_JOB_SECONDS)."
            ledger.finish(spec.id, Outcome.failure(500, "job_timed_out", detail))
            return "timed_out"
        if crashed:
            _log.warning("Job %s lost its process", spec.id)
            ledger.end_attempt(spec.id, attempt, "crashed")
            return "crashed"
        return "deferred"

    def _watch(self, process: BaseProcess, spec: Spec, attempt: int, news: Connection) -> bool:
        """Return when the process has ended or should be ended, and say whether it is late.

        It sends each helper that it asks for, and None for each part that is done.
        """
        ledger, due = self._runtime.within(spec.workspace).ledger, 0.0
        limit, since = self._runtime.settings.job_seconds, time.monotonic()
        while time.monotonic() < since + limit:
            wait([process.sentinel, news], 0.5)
            try:
                while news.poll():
                    if (helper := news.recv()) is None:
                        since = time.monotonic()
                    elif self._runtime.dispatcher:
                        self._runtime.dispatcher.send(helper)
            except (EOFError, OSError):  # the process is ending
                process.join(0.5)
            if process.exitcode is not None or self._stopping.is_set():
                return False
            with suppress(UnavailableError):
                if ledger.is_over(spec.id):
                    return False
                if time.monotonic() > due:  # a long call that holds the GIL stops its own beats
                    due = time.monotonic() + self._runtime.settings.beat_seconds
                    ledger.prolong(spec.id, attempt)
        return True


def _kill(process: BaseProcess) -> None:
    """End a job's process and any that it started."""
    assert process.pid is not None
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()


class _Telling:
    """The dispatcher of a job's process, which tells its supervisor."""

    command = None

    def __init__(self, supervisor: Connection) -> None:
        self._supervisor = supervisor
        self._lock = threading.Lock()

    def send(self, spec: Spec | None = None) -> None:
        with self._lock:
            self._supervisor.send(spec)


def _work(
    settings: Settings, spec: Spec, attempt: int, scratch: str, supervisor: Connection
) -> None:
    """The life of a job's process."""
    os.setpgrp()
    os.nice(10)  # requests on the same machine come first
    tempfile.tempdir = os.environ["TMPDIR"] = scratch
    threading.Thread(target=_die_with_parent, daemon=True).start()
    logs.configure(settings)
    runtime = Runtime(settings, connect)
    runtime.dispatcher = telling = _Telling(supervisor)
    execute(runtime, spec, attempt, retried=True, on_part=telling.send)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.killpg(0, signal.SIGKILL)
