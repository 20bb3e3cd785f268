"""The Python client of the HTTP API."""

from isogloss.client.api import Client
from isogloss.client.operations import Job

__all__ = ["Client", "Job"]
