"""The loop that makes sure no accepted job is left waiting. Any number may run at once."""

import logging
import threading
import time
from collections.abc import Callable
from typing import get_args

from isogloss.errors import UnavailableError
from isogloss.scratch import clear_abandoned
from isogloss.store import ids
from isogloss.store.ledger import Queue, Spec
from isogloss.store.tidying import tidy
from isogloss_services.kit import metrics
from isogloss_services.kit.runtime import Runtime

_log = logging.getLogger(__name__)


class Sweeper:
    def __init__(self, runtime: Runtime, offer: Callable[[list[Spec]], None]) -> None:
        self._runtime = runtime
        self._offer = offer
        self._due = threading.Event()
        self._stopping = False
        self._written_at = float("-inf")

    def start(self) -> None:
        clear_abandoned()
        threading.Thread(target=self._loop, name="sweeper", daemon=True).start()
        threading.Thread(target=self._tidy_hourly, name="tidying", daemon=True).start()

    def hurry(self) -> None:
        """Sweep now rather than at the next beat."""
        self._due.set()

    def stop(self) -> None:
        self._stopping = True
        self._due.set()

    def _loop(self) -> None:
        while not self._stopping:
            self._due.clear()
            settings, rests = self._runtime.settings, False
            try:
                # A bucket charges for each listing. A job that this process accepts ends the rest.
                rests = not self._sweep() and not self._runtime.store.is_local
            except UnavailableError:
                metrics.REACHABLE.labels("store").set(0)
            except Exception:
                _log.exception("The sweep failed")
            self._due.wait(4 * settings.lease_seconds if rests else settings.beat_seconds)

    def _sweep(self) -> bool:
        """Return whether any job is open."""
        waiting, still_open = self._runtime.ledger.sweep()
        self._offer(waiting)
        if time.monotonic() - self._written_at > 4 * self._runtime.settings.lease_seconds:
            self._runtime.store.check_writable()
            self._written_at = time.monotonic()
        metrics.REACHABLE.labels("store").set(1)
        for queue in get_args(Queue):
            ages = [ids.age(spec.id) for spec in waiting if spec.queue == queue]
            metrics.WAITING.labels(queue).set(len(ages))
            metrics.RUNNING.labels(queue)  # so that the series is there, at 0, before any job
            metrics.LONGEST_WAIT.labels(queue).set(max(ages, default=0))
        return still_open > 0

    def _tidy_hourly(self) -> None:
        runtime = self._runtime
        time.sleep(60)
        while not self._stopping:
            try:
                tidy(runtime.store, runtime.ledger, runtime.settings.keep_days * 86_400)
            except Exception:
                _log.exception("Tidying the store failed")
            time.sleep(3600)
