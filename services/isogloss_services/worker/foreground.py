"""Runs a command's own jobs inside the command."""

import queue
import threading

from isogloss.client import Client
from isogloss.errors import UnavailableError
from isogloss.store.ledger import Spec
from isogloss_services.kit.http import in_process
from isogloss_services.kit.http.in_process import connect
from isogloss_services.kit.jobs.execution import execute
from isogloss_services.kit.runtime import Runtime
from isogloss_services.kit.settings import Settings, read_settings


class Foreground:
    """Runs only the jobs that it is sent, in order, on a thread that ends with the process."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._jobs: queue.SimpleQueue[Spec] = queue.SimpleQueue()
        threading.Thread(target=self._loop, daemon=True).start()

    def send(self, spec: Spec) -> None:
        self._jobs.put(spec)

    def _loop(self) -> None:
        while True:
            spec = self._jobs.get()
            while not self._run(spec):
                threading.Event().wait(0.5)

    def _run(self, spec: Spec) -> bool:
        """Whether the job is over. A server on the same store may have taken it, or its parts."""
        ledger = self._runtime.ledger
        try:
            if attempt := ledger.claim(spec):
                execute(self._runtime, spec, attempt, retried=False)
            return ledger.standing(spec.id).finished
        except UnavailableError:
            return False


def local_client(settings: Settings | None = None) -> Client:
    """A client that needs no server. It works on the store in `ISOGLOSS_HOME`."""
    runtime = Runtime(settings or read_settings(), connect)
    runtime.store.check()
    runtime.dispatcher = Foreground(runtime)
    return in_process.connect(runtime)
