"""Sends jobs to Celery workers."""

import logging
from typing import get_args

import redis
from kombu.exceptions import OperationalError

from isogloss.store.ledger import Queue, Spec
from isogloss_services.kit import metrics
from isogloss_services.kit.runtime import Runtime
from isogloss_services.worker import celery_app
from isogloss_services.worker.sweeper import Sweeper

_log = logging.getLogger(__name__)

_MARK_SECONDS, _BRIEF_SECONDS = 600, 10
"""A job whose message was lost is sent again after this long, or once its queue is empty. The
brief mark is for a job that has lost its worker, or that could not be sent."""


class Broker:
    """Only the sweep talks to Redis, so a request never waits for it."""

    command = None

    def __init__(self, runtime: Runtime) -> None:
        self._celery = celery_app.create_celery(runtime.settings, max_retries=0)
        self._redis = celery_app.connect_redis(runtime.settings)
        self._ledger = runtime.ledger
        self._sweeper = Sweeper(runtime, self._offer)

    def __enter__(self) -> "Broker":
        self._sweeper.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._sweeper.stop()

    def send(self, spec: Spec) -> None:
        self._sweeper.hurry()

    def _offer(self, waiting: list[Spec]) -> None:
        """Send the jobs that Redis does not hold, so that a queue's length is its waiting jobs."""
        try:
            empty = {queue for queue in get_args(Queue) if not self._length(queue)}
            marks = self._redis.pipeline()
            for spec in waiting:
                marks.set(celery_app.queued_mark(spec.id), 1, nx=True, ex=_BRIEF_SECONDS)
            for spec, new in zip(waiting, marks.execute(), strict=True):
                if new or spec.queue in empty:
                    self._enqueue(spec)
            metrics.REACHABLE.labels("redis").set(1)
        except (redis.RedisError, OperationalError) as error:
            metrics.REACHABLE.labels("redis").set(0)
            _log.warning("%d jobs wait for Redis: %s", len(waiting), _cause(error))

    def _enqueue(self, spec: Spec) -> None:
        interrupted = self._ledger.within(spec.workspace).standing(spec.id).attempts > 0
        self._celery.send_task(
            celery_app.TASK,
            [spec.id, spec.workspace],
            task_id=spec.id,
            queue=celery_app.queue_name(spec.queue),
            priority=celery_app.INTERRUPTED if interrupted else celery_app.NEW,
        )
        if not interrupted:
            self._redis.expire(celery_app.queued_mark(spec.id), _MARK_SECONDS)

    def _length(self, queue: Queue) -> int:
        with self._celery.connection_for_write() as connection:
            declared = connection.default_channel.queue_declare(celery_app.queue_name(queue))
            return int(declared.message_count)


def _cause(error: Exception) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "its certificate is not trusted. For a private authority, set ISOGLOSS_REDIS_CA"
    return type(error).__name__
