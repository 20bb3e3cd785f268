"""Runs a command's own jobs inside the command."""

import queue
import threading
from contextlib import ExitStack, suppress
from functools import cached_property

from isogloss.client import Client
from isogloss.errors import UnavailableError
from isogloss.store import commands
from isogloss.store.ledger import Spec
from isogloss_services.kit.http.in_process import InProcessTransport, connect
from isogloss_services.kit.jobs.execution import execute
from isogloss_services.kit.runtime import Runtime
from isogloss_services.kit.settings import Settings, read_settings


class Foreground(InProcessTransport):
    """Answers one client, and runs its jobs in order. Those that are left end when it closes."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._runtime = runtime
        self._signed_on = ExitStack()
        self._jobs: queue.SimpleQueue[Spec] = queue.SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    @cached_property
    def command(self) -> str:
        self._signed_on.callback(self._runtime.ledger.waiting)  # last, to cancel what it leaves
        return self._signed_on.enter_context(commands.running(self._runtime.store))

    def close(self) -> None:
        with suppress(UnavailableError):
            self._signed_on.close()
        super().close()

    def send(self, spec: Spec) -> None:
        self._jobs.put(spec)

    def _work(self) -> None:
        while True:
            spec = self._jobs.get()
            while not self._run(spec):
                threading.Event().wait(0.5)

    def _run(self, spec: Spec) -> bool:
        """Whether the job is over."""
        ledger = self._runtime.within(spec.workspace).ledger
        try:
            if attempt := ledger.claim(spec):
                execute(self._runtime, spec, attempt, retried=False)
            return ledger.is_over(spec.id)
        except UnavailableError:
            return False


def local_client(settings: Settings | None = None) -> Client:
    """A client that needs no server. It works on the store in `ISOGLOSS_HOME`."""
    runtime = Runtime(settings or read_settings(), connect)
    runtime.store.check()
    with suppress(UnavailableError):  # a store that is read-only can still be used
        runtime.ledger.waiting()  # which cancels the jobs of commands that were killed
    runtime.dispatcher = foreground = Foreground(runtime)
    return Client("http://localhost", transport=foreground)
