"""Real servers for tests and benchmarks."""

import shutil

import pytest

from deploy.processes import ISOGLOSS, Processes, environment, free_port, wait_until

__all__ = ["ISOGLOSS", "Servers", "environment", "free_port", "program", "wait_until"]


def program(name):
    """The path of a program that the test needs. Without it, the test is skipped."""
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


class Servers(Processes):
    """Processes that share one store. Keywords are settings, as in `lease_seconds=3`."""

    def __init__(self, folder, **settings):
        super().__init__(folder)
        self.settings = {"home": folder / "home"} | settings

    def redis(self):
        """Start Redis. Whatever is started afterwards uses it."""
        program("redis-server")
        redis = self.start_redis()
        self.settings["redis_url"] = f"redis://127.0.0.1:{redis.port}/0"
        return redis

    def serve(self, *service, **settings):
        """Start every service in one process, or the one named."""
        return self._isogloss("serve", *service, **settings)

    def worker(self, *options, **settings):
        return self._isogloss("worker", *options, **settings)

    def _isogloss(self, *words, **settings):
        port, env = free_port(), environment(**self.settings | settings)
        return self.start([ISOGLOSS, *words, "--port", port], port, env).ready()
