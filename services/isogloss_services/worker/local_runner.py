"""Runs jobs beside the server, with no Redis."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import get_args

from isogloss.store.ledger import Queue, Spec
from isogloss_services.kit.runtime import Runtime
from isogloss_services.worker.supervisor import Supervisor
from isogloss_services.worker.sweeper import Sweeper

_log = logging.getLogger(__name__)


class LocalRunner:
    """Each queue has its own slots, so that short jobs do not wait behind long ones."""

    command = None

    def __init__(self, runtime: Runtime) -> None:
        slots = runtime.settings.job_slots
        self._pools = {queue: ThreadPoolExecutor(slots, queue) for queue in get_args(Queue)}
        self._supervisor = Supervisor(runtime)
        self._sweeper = Sweeper(runtime, self._offer)
        self._taken: set[str] = set()
        self._lock = threading.Lock()

    def __enter__(self) -> "LocalRunner":
        self._supervisor.start()
        self._sweeper.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._sweeper.stop()
        self._supervisor.stop()
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)

    def send(self, spec: Spec) -> None:
        with self._lock, suppress(RuntimeError):  # raised once the pool is shut down
            if spec.id not in self._taken:
                self._pools[spec.queue].submit(self._run, spec.id, spec.workspace)
                self._taken.add(spec.id)

    def _offer(self, waiting: list[Spec]) -> None:
        for spec in waiting:
            self.send(spec)

    def _run(self, job: str, workspace: str) -> None:
        try:
            started = self._supervisor.run(job, workspace)
        except Exception:
            started = False
            _log.exception("Job %s could not be started", job)
        with self._lock:
            self._taken.discard(job)
        if started:
            self._sweeper.hurry()
