"""Imported once by the process that job processes are forked from, so that they start at once."""

from contextlib import suppress

from isogloss_services.kit import discovery

for task in discovery.tasks():
    with suppress(Exception):  # the job that needs it will fail, and log why
        discovery.job_module(task)
