"""Finding the processes that faults are aimed at. All of them descend from the test's own."""

from contextlib import suppress

import psutil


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
