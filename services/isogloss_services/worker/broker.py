"""Sends jobs to Celery workers."""

import logging
from typing import get_args

import orjson
import redis
from kombu.exceptions import OperationalError

from isogloss.store.ledger import Queue, Spec
from isogloss_services.kit import metrics
from isogloss_services.kit.runtime import Runtime
from isogloss_services.worker import celery_app
from isogloss_services.worker.sweeper import Sweeper

_log = logging.getLogger(__name__)


class Broker:
    """Only the sweep talks to Redis, so a request never waits for it."""

    def __init__(self, runtime: Runtime) -> None:
        url = celery_app.redis_url(runtime.settings)
        self._celery = celery_app.create_celery(runtime.settings, max_retries=0)
        self._redis = redis.Redis.from_url(url, **celery_app.SOCKET_OPTIONS)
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
            queued = self._queued()
            metrics.REACHABLE.labels("redis").set(1)
            for spec in waiting:
                if spec.id not in queued:
                    self._enqueue(spec)
        except (redis.RedisError, OperationalError) as error:
            metrics.REACHABLE.labels("redis").set(0)
            _log.warning("%d jobs wait for Redis: %s", len(waiting), type(error).__name__)

    def _enqueue(self, spec: Spec) -> None:
        interrupted = self._ledger.standing(spec.id).attempts > 0
        self._celery.send_task(
            celery_app.TASK,
            [spec.id],
            task_id=spec.id,
            queue=celery_app.queue_name(spec.queue),
            priority=celery_app.INTERRUPTED if interrupted else celery_app.NEW,
        )

    def _queued(self) -> set[str]:
        pipeline = self._redis.pipeline()
        for queue in get_args(Queue):
            for name in celery_app.redis_lists(queue):
                pipeline.lrange(name, 0, -1)
        return {orjson.loads(m)["headers"]["id"] for queue in pipeline.execute() for m in queue}
