"""Public names that are imported on first use, so that a program pays only for what it calls."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def exports(package: str, **modules: list[str]) -> Callable[[str], Any]:
    """Make a package's `__getattr__` from the names that each of its modules offers.

    The package also imports those names under `TYPE_CHECKING`, for editors and type checkers.
    """
    homes = {name: module for module, names in modules.items() for name in names}

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return find
