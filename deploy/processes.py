"""Servers as local processes on loopback, each stopped by whoever started it."""

import os
import random
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

import httpx

_Value = TypeVar("_Value")

ISOGLOSS = str(Path(sys.executable).with_name("isogloss"))

# These lie below the ports that outgoing connections take, so a stopped server's port stays free.
_PORTS = iter(random.SystemRandom().sample(range(10_000, 32_000), 5_000))


def free_port() -> int:
    for port in _PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("No port is free.")


def wait_until(
    condition: Callable[[], _Value | None], seconds: float = 90, pause: float = 0.05
) -> _Value:
    """The first true value of `condition()`. A refused connection counts as false."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(ConnectionError, httpx.TransportError):
            if value := condition():
                return value
        time.sleep(pause)
    raise TimeoutError(f"{condition} did not come true in {seconds} s")


def environment(**settings: object) -> dict[str, str]:
    """This process's variables, with these settings in place of its own for isogloss and S3.

    Servers that are started together should not each compile every kernel.
    """
    settings = {"warm_up": False} | settings
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("ISOGLOSS_", "AWS_"))}
    return kept | {f"ISOGLOSS_{name.upper()}": str(value) for name, value in settings.items()}


class Process:
    """A server that can be stopped or killed, and started again on the same port."""

    def __init__(
        self, command: Sequence[object], port: int, log: Path, env: Mapping[str, str] | None
    ) -> None:
        self.command, self.port, self.log, self.env = list(map(str, command)), port, log, env
        self.url = f"http://127.0.0.1:{port}"
        self.start()

    def start(self) -> Self:
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(self.command, env=self.env, stdout=log, stderr=log)
        return self

    def ready(self) -> Self:
        """Wait until it listens."""
        wait_until(self._listens)
        return self

    def kill(self) -> None:
        self.popen.kill()
        self.popen.wait()

    def stop(self) -> None:
        self.popen.terminate()
        try:
            self.popen.wait(30)
        finally:
            self.kill()

    def _listens(self) -> bool:
        if self.popen.poll() is not None:
            raise RuntimeError(f"{self.command[0]} ended:\n{self.log.read_text()[-3000:]}")
        socket.create_connection(("127.0.0.1", self.port)).close()
        return True


class Processes:
    """Starts processes, with their logs in one folder, and stops them all on leaving `with`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.started: list[Process] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.started:
            process.popen.terminate()
        for process in self.started:
            with suppress(subprocess.TimeoutExpired):
                process.popen.wait(5)
            process.kill()

    def start(
        self,
        command: Sequence[object],
        port: int,
        env: Mapping[str, str] | None = None,
        name: str | None = None,
    ) -> Process:
        log = self.folder / f"{len(self.started)}-{name or Path(str(command[0])).name}.log"
        self.started.append(Process(command, port, log, env))
        return self.started[-1]

    def start_redis(self) -> Process:
        port = free_port()
        options = "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", self.folder
        return self.start(["redis-server", *options], port).ready()
