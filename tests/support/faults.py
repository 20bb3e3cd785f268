"""Finding the processes that faults are aimed at. All of them descend from the test's own."""

from contextlib import contextmanager, suppress

import psutil

from isogloss.errors import UnavailableError
from tests.support.servers import wait_until


def job_processes(*servers):
    """The processes that run the jobs of these servers: the children of their fork servers."""
    found = []
    for server in servers:
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(server.popen.pid).children():
                found += [job for job in child.children() if job.status() != psutil.STATUS_ZOMBIE]
    return found


def kill(process):
    with suppress(psutil.NoSuchProcess):
        process.kill()
        process.wait(30)


@contextmanager
def paused(server):
    """Make a server hang: it takes connections, and answers nothing."""
    process = psutil.Process(server.popen.pid)
    process.suspend()
    try:
        yield
    finally:
        process.resume()


def persist(call):
    """Try again while a replica is coming back."""

    def attempt():
        with suppress(UnavailableError):
            return [call()]

    return wait_until(attempt, pause=0.5)[0]
