"""Keeps the most recently used results loaded, within a budget of memory."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from isogloss.errors import UnavailableError
from isogloss.schemas.resources import Resource
from isogloss.store.catalog import Catalog

_Loaded = TypeVar("_Loaded")

_OUTAGE_SECONDS = 5.0
"""How long a store that failed is left alone, so that not every request waits for it."""


class ResultCache:
    """Results never change, so only the meaning of a name has to be asked for each time."""

    def __init__(self, catalog: Catalog, budget_bytes: int) -> None:
        self._catalog = catalog
        self._budget = budget_bytes
        self._loaded: OrderedDict[tuple[object, str], tuple[Any, int]] = OrderedDict()
        self._meanings: dict[tuple[object, str], str] = {}
        self._down_until = 0.0
        self._lock = threading.Lock()
        self._loading = threading.Lock()

    def load(
        self, schema: type[Resource], reference: str, loader: Callable[[Path], _Loaded]
    ) -> _Loaded:
        """As `Catalog.load`. While the store is down, a name keeps the meaning it last had."""
        return self.version(schema, reference, loader)[1]

    def version(
        self, schema: type[Resource], reference: str, loader: Callable[[Path], _Loaded]
    ) -> tuple[str, _Loaded]:
        """As `load`, with the id of the version that was loaded."""
        identifier = self._resolve(schema, reference, self._meanings.get((loader, reference)))
        found = self._recall((loader, identifier)) or self._fetch(schema, identifier, loader)
        with self._lock:
            self._meanings[loader, reference] = identifier
        return identifier, cast(_Loaded, found[0])

    def _resolve(self, schema: type[Resource], reference: str, last: str | None) -> str:
        if last and time.monotonic() < self._down_until:
            return last
        try:
            return self._catalog.resolve(schema, reference)
        except UnavailableError:
            self._down_until = time.monotonic() + _OUTAGE_SECONDS
            if last is None:
                raise
            return last

    def _recall(self, key: tuple[object, str]) -> tuple[Any, int] | None:
        with self._lock:
            if key in self._loaded:
                self._loaded.move_to_end(key)
            return self._loaded.get(key)

    def _fetch(
        self, schema: type[Resource], identifier: str, loader: Callable[[Path], object]
    ) -> tuple[Any, int]:
        with self._loading:
            if found := self._recall((loader, identifier)):
                return found
            with self._catalog.folder(self._catalog.find(schema, identifier)) as folder:
                loaded = loader(folder)
                on_disk = sum(path.stat().st_size for path in folder.rglob("*"))
            # An object that unpacks to more than its files says so with `nbytes`.
            found = loaded, getattr(loaded, "nbytes", on_disk)
            with self._lock:
                self._loaded[loader, identifier] = found
                self._evict()
            return found

    def _evict(self) -> None:
        while len(self._loaded) > 1 and sum(n for _, n in self._loaded.values()) > self._budget:
            (_, identifier), _ = self._loaded.popitem(last=False)
            self._meanings = {k: i for k, i in self._meanings.items() if i != identifier}
