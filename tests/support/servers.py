"""Real processes on loopback, each stopped by whoever started it."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

ISOGLOSS = str(Path(sys.executable).with_name("isogloss"))


def program(name):
    """The path of a program that the test needs. Without it, the test is skipped."""
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60, pause=0.05):
    """The first true value of `condition()`. A refused connection counts as false."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(ConnectionError, httpx.TransportError):
            if value := condition():
                return value
        time.sleep(pause)
    raise TimeoutError(f"{condition} did not come true in {seconds} s")


def environment(**settings):
    """This process's variables, with these settings of isogloss in place of its own."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("ISOGLOSS_")}
    return kept | {f"ISOGLOSS_{name.upper()}": str(value) for name, value in settings.items()}


class Process:
    """A server that can be stopped or killed, and started again on the same port."""

    def __init__(self, command, port, log, env=None):
        self.command, self.port, self.log, self.env = list(map(str, command)), port, log, env
        self.url = f"http://127.0.0.1:{port}"
        self.start()

    def start(self):
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(self.command, env=self.env, stdout=log, stderr=log)
        return self

    def ready(self):
        def listens():
            assert self.popen.poll() is None, self.log.read_text()
            socket.create_connection(("127.0.0.1", self.port)).close()
            return True

        wait_until(listens)
        return self

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def stop(self):
        self.popen.terminate()
        try:
            self.popen.wait(30)
        finally:
            self.kill()


class Servers:
    """Starts processes that share one store, and stops them all on leaving `with`.

    Keywords are settings, as in `Servers(folder, lease_seconds=3)`.
    """

    def __init__(self, folder, **settings):
        self.folder = folder
        self.settings = {"home": folder / "home"} | settings
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self.processes):
            process.stop()

    def start(self, command, port, env=None):
        log = self.folder / f"{len(self.processes)}-{Path(command[0]).name}.log"
        self.processes.append(Process(command, port, log, env))
        return self.processes[-1]

    def redis(self):
        """Start Redis. Whatever is started afterwards uses it."""
        port = free_port()
        self.settings["redis_url"] = f"redis://127.0.0.1:{port}/0"
        options = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", self.folder]
        return self.start([program("redis-server"), *options], port).ready()

    def serve(self, *service, **settings):
        """Start every service in one process, or the one named."""
        return self._isogloss("serve", *service, **settings)

    def worker(self, *options, **settings):
        return self._isogloss("worker", *options, **settings)

    def _isogloss(self, *words, **settings):
        port, env = free_port(), environment(**self.settings | settings)
        return self.start([ISOGLOSS, *words, "--port", port], port, env).ready()
