"""Finds routes and jobs by where their files are, so that only those in use are imported."""

import pkgutil
from importlib import import_module
from pathlib import Path
from types import ModuleType

SERVICES = ("featurizer", "classifier", "similarity", "phonetic", "auditor")

_ROOT = Path(__file__).parents[1]


def _modules(*folders: str) -> list[str]:
    return [module.name for module in pkgutil.iter_modules([str(_ROOT.joinpath(*folders))])]


def prefixes(service: str) -> list[str]:
    """The prefixes under `/v1` that a service owns. Those of `kit` are on every service."""
    return [name.replace("_", "-") for name in _modules(service, "routes")]


def owner(prefix: str) -> str | None:
    return next((service for service in ("kit", *SERVICES) if prefix in prefixes(service)), None)


def route_module(service: str, prefix: str) -> ModuleType:
    return import_module(f"isogloss_services.{service}.routes.{prefix.replace('-', '_')}")


def tasks() -> list[str]:
    """Every kind of job, as `SERVICE.MODULE`."""
    return [f"{service}.{name}" for service in SERVICES for name in _modules(service, "jobs")]


def job_module(task: str) -> ModuleType:
    service, name = task.split(".")
    return import_module(f"isogloss_services.{service}.jobs.{name}")
