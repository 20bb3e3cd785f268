"""A request to send, and the memory that a server takes for it."""

import threading
from contextlib import suppress
from typing import NamedTuple, Self

import httpx
import orjson
import psutil

from deploy.processes import Process

_http = httpx.Client()


class Heavy(NamedTuple):
    name: str
    path: str
    body: bytes | None = None
    status: int = 200
    accept: str = "*/*"

    @property
    def method(self) -> str:
        return "GET" if self.body is None else "POST"

    def send(self, url: str, timeout: float = 1800) -> int:
        address, headers = f"{url}/v1/{self.path}", {"Accept": self.accept}
        with _http.stream(
            self.method, address, content=self.body, headers=headers, timeout=timeout
        ) as a:
            for _ in a.iter_raw():
                pass
            return a.status_code


def post(name: str, path: str, status: int = 200, /, **fields: object) -> Heavy:
    return Heavy(name, path, orjson.dumps(fields), status)


class Peak(threading.Thread):
    """The most memory, in MiB, that a server and its processes have had at once."""

    def __init__(self, server: Process) -> None:
        super().__init__(daemon=True)
        self._server, self._done, self.mebibytes = psutil.Process(server.popen.pid), False, 0.0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done = True
        self.join()

    def run(self) -> None:
        family, turn = [self._server], 0
        while not self._done:
            with suppress(psutil.NoSuchProcess):
                if not (turn := turn + 1) % 5:
                    family = [self._server, *self._server.children(recursive=True)]
                sizes = [process.memory_info() for process in family]
                # Libraries are mapped by every process, and are in memory once.
                total = sum(s.rss - s.shared for s in sizes) + max(s.shared for s in sizes)
                self.mebibytes = max(self.mebibytes, total / 2**20)
            threading.Event().wait(0.02)
