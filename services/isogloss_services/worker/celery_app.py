"""Celery, set up to carry job ids and nothing else.

The store holds the truth about jobs, so a message is acknowledged on receipt and may be lost or
repeated. Late acknowledgement would redeliver long jobs, and retry a fatal one for ever.
"""

from collections.abc import Sequence
from contextlib import suppress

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
    return settings.redis_url.get_secret_value()


def queue_name(queue: str) -> str:
    return f"isogloss-{queue}"


def connect_redis(settings: Settings) -> redis.Redis:
    return redis.Redis.from_url(redis_url(settings), **SOCKET_OPTIONS)


def queued_mark(job: str) -> str:
    """The key that Redis holds from when a job is sent until a worker receives it."""
    return f"isogloss-queued:{job}"


def create_celery(settings: Settings, **transport_options: object) -> Celery:
    transport_options |= {"priority_steps": [INTERRUPTED, NEW], "sep": ":"}
    app = Celery("isogloss", broker=redis_url(settings), set_as_current=False)
    app.conf.update(
        broker_connection_max_retries=None,
        broker_transport_options=SOCKET_OPTIONS | transport_options,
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
