"""A process that answers one heavy request at a time.

The server sends it two open files, which have no names and so cannot be left behind. One holds the
call and its body, and the other takes the answer. A byte comes back when that is whole.
"""

import asyncio
import os
import pickle
import queue
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from typing import IO

from isogloss.client.http import request_id
from isogloss.errors import UnavailableError
from isogloss.schemas.workspaces import HEADER
from isogloss.scratch import scratch_folder
from isogloss_services.kit import logs
from isogloss_services.kit.http import problems
from isogloss_services.kit.http.answers import Call, write_answer
from isogloss_services.kit.http.in_process import LazyApi, connect
from isogloss_services.kit.runtime import Runtime
from isogloss_services.kit.settings import Settings
from isogloss_services.server.heavy import memory


class Helper:
    """The server's end."""

    def __init__(self, settings: Settings) -> None:
        self._lifetime = ExitStack()
        scratch = self._lifetime.enter_context(scratch_folder())
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(False)
        with theirs, tempfile.TemporaryFile() as given:
            pickle.dump(settings, given)
            given.seek(0)
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                stdin=given,
                env=os.environ | {"TMPDIR": str(scratch)},
                pass_fds=[theirs.fileno()],
                process_group=0,
            )
        lower = os.getpriority(os.PRIO_PROCESS, 0) + 10  # light requests come first
        os.setpriority(os.PRIO_PROCESS, self._process.pid, lower)

    @property
    def memory(self) -> int:
        return memory.used(self._process.pid)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    async def answer(self, request: IO[bytes], answer: IO[bytes]) -> bool:
        """Whether it answered, rather than died."""
        request.seek(0)
        try:
            socket.send_fds(self._socket, [b"."], [request.fileno(), answer.fileno()])
            return bool(await asyncio.get_running_loop().sock_recv(self._socket, 1))
        except OSError:
            return False

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        """End it and delete its files. This blocks while its memory is given back."""
        self._process.kill()
        self._process.wait()
        self._socket.close()
        self._lifetime.close()


def _listen(server: socket.socket, requests: "queue.SimpleQueue[list[int]]") -> None:
    with suppress(OSError):
        while files := socket.recv_fds(server, 1, 2)[1]:
            requests.put(files)
    os.killpg(0, signal.SIGKILL)  # the server has gone


async def _answer(runtime: Runtime, api: LazyApi, request: IO[bytes], answer: IO[bytes]) -> None:
    call = Call.model_validate_json(request.readline())
    headers = dict(call.headers)
    request_id.set(headers.get("x-request-id"))
    try:
        status = await write_answer(api, call, iter(lambda: request.read(1 << 20), b""), answer)
    except Exception as error:
        answer.seek(0)
        answer.truncate()
        status = await write_answer(problems.respond(problems.of(error)), call, iter(()), answer)
    if call.keeping and status == 200:
        with suppress(UnavailableError):  # a store that is full or read-only still serves reports
            call.keeping.write(runtime.within(headers[HEADER]), answer)


def _main() -> None:
    server, settings = socket.socket(fileno=int(sys.argv[1])), pickle.load(sys.stdin.buffer)
    requests: queue.SimpleQueue[list[int]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(server, requests), daemon=True).start()
    logs.configure(settings)
    runtime = Runtime(settings, connect)
    api, runner = LazyApi(runtime), asyncio.Runner()
    while True:
        asked, given = requests.get()
        with os.fdopen(asked, "rb") as request, os.fdopen(given, "r+b") as answer:
            runner.run(_answer(runtime, api, request, answer))
        server.send(b".")


if __name__ == "__main__":
    _main()
