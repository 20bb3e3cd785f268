"""What a process tells Prometheus. docs/deploy.md explains each series."""

from functools import cache
from typing import Any

from prometheus_client import Counter, Gauge, Histogram

_REQUESTS = Counter("isogloss_requests", "Requests answered.", ["method", "route", "status"])
_REQUEST_SECONDS = Histogram(
    "isogloss_request_seconds",
    "Time to answer a request.",
    ["method", "route"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60),
)
ATTEMPTS = Counter("isogloss_job_attempts", "Attempts at jobs, by how they ended.", ["task", "end"])
JOB_SECONDS = Histogram(
    "isogloss_job_seconds",
    "Time that an attempt at a job took.",
    ["task"],
    buckets=(1, 3, 10, 30, 100, 300, 1000, 3000, 10_000),
)
WAITING = Gauge("isogloss_jobs_waiting", "Jobs that are ready and have no worker.", ["queue"])
RUNNING = Gauge("isogloss_jobs_running", "Jobs that this process is running.", ["queue"])
LONGEST_WAIT = Gauge("isogloss_oldest_waiting_seconds", "Age of the oldest such job.", ["queue"])
REACHABLE = Gauge("isogloss_reachable", "Whether the store or Redis last answered.", ["system"])


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    count, time = _series(method, route, status)
    count.inc()
    time.observe(seconds)


@cache
def _series(method: str, route: str, status: int) -> tuple[Any, Any]:
    return _REQUESTS.labels(method, route, status), _REQUEST_SECONDS.labels(method, route)
