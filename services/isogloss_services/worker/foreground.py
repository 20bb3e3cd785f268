"""Runs a command's own jobs inside the command."""

import queue
import threading
import weakref
from contextlib import ExitStack, suppress
from functools import cached_property

from isogloss.client import Client
from isogloss.errors import UnavailableError
from isogloss.store import commands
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

    @cached_property
    def command(self) -> str:
        lifetime = ExitStack()
        weakref.finalize(self, _sign_off, lifetime, self._runtime)  # at the latest, on exit
        return lifetime.enter_context(commands.running(self._runtime.store))

    def send(self, spec: Spec) -> None:
        self._jobs.put(spec)

    def _loop(self) -> None:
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
            return ledger.standing(spec.id).finished
        except UnavailableError:
            return False


def _sign_off(lifetime: ExitStack, runtime: Runtime) -> None:
    with suppress(UnavailableError):
        lifetime.close()
        runtime.ledger.waiting()  # which cancels the jobs that it leaves


def local_client(settings: Settings | None = None) -> Client:
    """A client that needs no server. It works on the store in `ISOGLOSS_HOME`."""
    runtime = Runtime(settings or read_settings(), connect)
    runtime.store.check()
    with suppress(UnavailableError):  # a store that is read-only can still be used
        runtime.ledger.waiting()  # which cancels the jobs of commands that were killed
    runtime.dispatcher = Foreground(runtime)
    return in_process.connect(runtime)
