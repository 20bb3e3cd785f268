"""Celery, set up to carry job ids and nothing else.

The store holds the truth about jobs, so a message is acknowledged on receipt and may be lost or
repeated. Late acknowledgement would redeliver long jobs, and retry a fatal one for ever.
"""

import ssl
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlencode

import redis
from celery import Celery, signals

from isogloss.errors import InputError
from isogloss.schemas.workspaces import DEFAULT
from isogloss_services.kit.runtime import Runtime
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.supervisor import Supervisor

TASK = "isogloss.run"
INTERRUPTED, NEW = 0, 1
"""Priorities: a job that lost its worker does not wait its turn a second time."""
SOCKET_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 2, "socket_keepalive": True}


def redis_url(settings: Settings) -> str:
    if settings.redis_url is None:
        raise InputError(
            "no_redis",
            "A worker needs ISOGLOSS_REDIS_URL. Without Redis, `isogloss serve` runs jobs itself.",
        )
    url = settings.redis_url.get_secret_value()
    if not url.startswith(("redis://", "rediss://")):
        raise InputError(
            "bad_setting",
            "ISOGLOSS_REDIS_URL must start with redis:// or, for TLS, rediss://. For Sentinel, "
            "give the address of a proxy that follows the primary.",
        )
    return url


def _address(settings: Settings) -> tuple[str, dict[str, Any]]:
    """The URL, and apart from it the TLS options, which the two clients read differently in one.

    Left to itself, Celery's client would send the password to any certificate.
    """
    url, _, query = redis_url(settings).partition("?")
    given = dict(parse_qsl(query))
    tls: dict[str, Any] = {name: given.pop(name) for name in list(given) if name.startswith("ssl_")}
    url += f"?{urlencode(given)}" if given else ""
    if settings.redis_ca:
        tls["ssl_ca_certs"] = str(settings.redis_ca)
    if not url.startswith("rediss://"):
        if tls:
            detail = "ISOGLOSS_REDIS_URL must start with rediss:// for settings of TLS to apply."
            raise InputError("bad_setting", detail)
        return url, {}
    verify = tls.get("ssl_cert_reqs", "").lower() not in ("none", "cert_none")
    by_name = verify and tls.get("ssl_check_hostname", "").lower() != "false"
    required = ssl.CERT_REQUIRED if verify else ssl.CERT_NONE
    return url, tls | {"ssl_cert_reqs": required, "ssl_check_hostname": by_name}


def queue_name(queue: str) -> str:
    return f"isogloss-{queue}"


def connect_redis(settings: Settings) -> redis.Redis:
    url, tls = _address(settings)
    return redis.Redis.from_url(url, **SOCKET_OPTIONS, **tls)


def queued_mark(job: str) -> str:
    """The key that Redis holds from when a job is sent until a worker receives it."""
    return f"isogloss-queued:{job}"


def create_celery(settings: Settings, **transport_options: object) -> Celery:
    transport_options |= {"priority_steps": [INTERRUPTED, NEW], "sep": ":"}
    url, tls = _address(settings)
    app = Celery("isogloss", broker=url, set_as_current=False)
    app.conf.update(
        broker_connection_max_retries=None,
        broker_transport_options=SOCKET_OPTIONS | transport_options,
        broker_use_ssl=tls or None,
        task_ignore_result=True,
        task_publish_retry=False,
        worker_disable_prefetch=True,
        worker_enable_remote_control=False,
        worker_prefetch_multiplier=1,
    )
    return app


def work(runtime: Runtime, queues: Sequence[str], slots: int) -> None:
    """Run jobs from Redis until told to stop. Jobs in hand are then given back."""
    app, supervisor = create_celery(runtime.settings), Supervisor(runtime)
    marks = connect_redis(runtime.settings)

    def run(job: str, workspace: str = DEFAULT) -> None:
        with suppress(redis.RedisError):
            marks.delete(queued_mark(job))
        supervisor.run(job, workspace)

    app.task(run, name=TASK, shared=False)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # logging is ours
    signals.worker_shutting_down.connect(lambda **_: supervisor.stop(), weak=False)
    supervisor.start()
    # Threads are enough, since each only watches the process that does the work.
    app.Worker(
        pool_cls="threads",
        concurrency=slots,
        queues=[queue_name(queue) for queue in queues],
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()
