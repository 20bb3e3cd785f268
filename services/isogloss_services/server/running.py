"""Runs services, or a worker, until they are told to stop."""

import asyncio
import atexit
import gc
import signal
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext, suppress

import uvicorn
from anyio import to_thread

from isogloss.errors import ForbiddenError, InputError
from isogloss_services.kit import discovery, logs
from isogloss_services.kit.http.in_process import connect
from isogloss_services.kit.runtime import Runtime
from isogloss_services.kit.settings import Settings
from isogloss_services.kit.warming import compiling
from isogloss_services.server.access import Access, is_loopback
from isogloss_services.server.app import create_app
from isogloss_services.server.gate import Gate
from isogloss_services.server.heavy.lane import HeavyLane


class _Server(uvicorn.Server):
    """Has a thread for each request in hand, so that those stuck on the store hold up no other."""

    def __init__(self, config: uvicorn.Config, most_requests: int) -> None:
        super().__init__(config)
        self._most_requests = most_requests

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        to_thread.current_default_thread_limiter().total_tokens = self._most_requests
        threads = ThreadPoolExecutor(2 * self._most_requests)  # with those who wait for jobs
        asyncio.get_running_loop().set_default_executor(threads)
        await super().startup(sockets)


def serve(
    settings: Settings,
    services: Sequence[str],
    host: str,
    port: int,
    ready: Callable[[int, bool], None],
) -> None:
    """Answer requests. On SIGTERM those in hand are finished, and running jobs are given back.

    `ready` is told the port, and whether kernels are still being compiled.
    """
    runtime = _open(settings)
    server, listener = _listen(runtime, services, host, port)
    has_jobs = any(service in discovery.SERVICES for service in services)
    # Uvicorn raises the signal again once it has stopped, which would skip the clean-up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        compiling(has_jobs and settings.warm_up) as runtime.is_compiling,
        _dispatcher(runtime) if has_jobs else nullcontext(),
    ):
        sys.setswitchinterval(0.001)  # so that a thread in Python code delays the others less
        gc.freeze()  # what is loaded by now stays, so collections need not walk it
        ready(listener.getsockname()[1], runtime.is_compiling())
        server.run([listener])


def work(
    settings: Settings, queues: Sequence[str], slots: int, host: str, port: int | None
) -> None:
    """Run jobs from Redis. Given a port, answer probes and Prometheus there."""
    from isogloss_services.worker import celery_app

    celery_app.redis_url(settings)
    runtime = _open(settings)
    if port is not None:
        server, listener = _listen(runtime, [], host, port)
        threading.Thread(target=server.run, args=([listener],), daemon=True).start()
    with _dispatcher(runtime):  # a worker sweeps too, so jobs go on while every service is down
        celery_app.work(runtime, queues, slots)


def _open(settings: Settings) -> Runtime:
    logs.configure(settings)
    runtime = Runtime(settings, connect)
    runtime.store.check()
    return runtime


def _dispatcher(runtime: Runtime) -> AbstractContextManager[object]:
    if runtime.settings.redis_url is None:
        from isogloss_services.worker.local_runner import LocalRunner

        runtime.dispatcher = runner = LocalRunner(runtime)
        return runner
    from isogloss_services.worker.broker import Broker

    runtime.dispatcher = broker = Broker(runtime)
    return broker


def _listen(
    runtime: Runtime, services: Sequence[str], host: str, port: int
) -> tuple[uvicorn.Server, socket.socket]:
    access = Access(runtime)
    if not access.needs_keys and not is_loopback(host):
        raise ForbiddenError(
            "keys_needed",
            f"With no API key, anyone who can reach {host} could read and delete everything. "
            "Run `isogloss keys create NAME --scope admin`, or set ISOGLOSS_ADMIN_KEY.",
        )
    heavy = HeavyLane(runtime)
    atexit.register(heavy.close)
    config = uvicorn.Config(
        Gate(create_app(runtime, services), access, heavy, runtime.settings.max_requests),
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=120,  # longer than a proxy's, so that it is the proxy that closes
        timeout_graceful_shutdown=15,
    )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=config.backlog)
    except OSError as error:
        detail = f"Cannot listen on {host} port {port}: {error.strerror}. Choose another port."
        raise InputError("cannot_listen", detail) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return _Server(config, runtime.settings.max_requests), listener
