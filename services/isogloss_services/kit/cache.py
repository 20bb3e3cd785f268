"""Keeps recently used results, and what is derived from them, within a budget of memory."""

import copy
import gc
import math
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

from isogloss.errors import NotFoundError, OutOfMemoryError, UnavailableError
from isogloss.schemas.resources import AUTO, Resource
from isogloss.store import ids
from isogloss.store.catalog import Catalog
from isogloss_services.kit.hangs import Lookout

_Loaded = TypeVar("_Loaded")

Need = Callable[[Any, int], int]
"""About the memory that using a result takes, from its fields and the bytes of its files."""

_Key = tuple[str | None, object, str]
"""The workspace that may see a value, what made it, and the id or name that it was made from."""


class ResultCache:
    """Results never change, so only the meaning of a name has to be asked for each time."""

    def __init__(self, catalog: Catalog, budget_bytes: int, lookout: Lookout) -> None:
        self._lookout = lookout
        self._catalog = catalog
        self._budget = budget_bytes
        self._loaded: OrderedDict[_Key, tuple[Any, int]] = OrderedDict()
        self._meanings: dict[_Key, str] = {}
        self._lock = threading.Lock()
        self._loading = threading.Lock()
        self._most_to_load = [math.inf]  # a list, which every workspace's view shares

    def limit_loading(self, size: int) -> None:
        """Refuse from now on to load a result whose `need` is more bytes than this."""
        self._most_to_load[0] = size

    def within(self, catalog: Catalog) -> "ResultCache":
        """The cache of another workspace. They share the budget and the starter models alone."""
        view = copy.copy(self)
        view._catalog = catalog
        return view

    def load(
        self, schema: type[Resource], reference: str, loader: Callable[[Path], _Loaded]
    ) -> _Loaded:
        """As `Catalog.load`. While the store is down, a name keeps the meaning it last had."""
        return self.version(schema, reference, loader)[1]

    def version(
        self,
        schema: type[Resource],
        reference: str,
        loader: Callable[[Path], _Loaded],
        need: Need | None = None,
    ) -> tuple[str, _Loaded]:
        """As `load`, with the id of the version that was loaded. Light routes give a `need`."""
        asked = self._catalog.workspace, loader, reference
        identifier = self._resolve(schema, asked)
        key = self._catalog.workspace if ids.is_id(identifier) else None, loader, identifier
        found = self._recall(key) or self._fetch(schema, key, loader, need)
        with self._lock:
            self._meanings[asked] = identifier
        return identifier, cast(_Loaded, found[0])

    def derived(self, identifier: str, key: Hashable, make: Callable[[], _Loaded]) -> _Loaded:
        """What `make` works out from the result with this id. `key` says which thing that is."""
        found = self._recall((self._catalog.workspace, key, identifier))
        return cast(_Loaded, found[0]) if found else self.keep(identifier, key, make())

    def keep(self, identifier: str, key: Hashable, value: _Loaded) -> _Loaded:
        """Set what `derived` gives."""
        self._put((self._catalog.workspace, key, identifier), (value, _weight(value)))
        return value

    def _resolve(self, schema: type[Resource], asked: _Key) -> str:
        reference, last = asked[2], self._meanings.get(asked)
        resolve = partial(self._catalog.resolve, schema, reference)
        try:
            return resolve() if last is None else self._lookout.ask(resolve)
        except NotFoundError:
            with self._lock:
                self._meanings.pop(asked, None)
                if reference == AUTO:  # which is asked for all the time, and usually is no result
                    self._meanings[asked] = ""
            raise
        except UnavailableError:
            if last is None:
                raise
        if not last:
            raise NotFoundError(f"unknown_{schema.noun}", f"There is no {schema.noun} {AUTO!r}.")
        return last

    def _recall(self, key: _Key) -> tuple[Any, int] | None:
        with self._lock:
            if key in self._loaded:
                self._loaded.move_to_end(key)
            return self._loaded.get(key)

    def _fetch(
        self, schema: type[Resource], key: _Key, loader: Callable[[Path], object], need: Need | None
    ) -> tuple[Any, int]:
        if need and self._most_to_load[0] < math.inf:
            stored = self._catalog.size(self._catalog.find(schema, key[2]))
            if need(self._catalog.get(schema, key[2]), stored) > self._most_to_load[0]:
                detail = f"This {schema.noun} is too large for the server. Give it more memory."
                raise OutOfMemoryError("out_of_memory", detail)
        with self._loading:
            if found := self._recall(key):
                return found
            with self._catalog.folder(self._catalog.find(schema, key[2])) as folder:
                loaded = loader(folder)
                on_disk = sum(path.stat().st_size for path in folder.rglob("*"))
            # An object that unpacks to more than its files says so with `nbytes`.
            found = loaded, getattr(loaded, "nbytes", on_disk)
            self._put(key, found)
            return found

    def _put(self, key: _Key, found: tuple[Any, int]) -> None:
        with self._lock:
            self._loaded[key] = found
            self._loaded.move_to_end(key)
            while len(self._loaded) > 1 and sum(n for _, n in self._loaded.values()) > self._budget:
                (_, loader, gone), _ = self._loaded.popitem(last=False)
                for asked in [k for k, i in self._meanings.items() if (k[1], i) == (loader, gone)]:
                    del self._meanings[asked]


def _weight(value: object) -> int:
    """The bytes of an object and of all that it holds, apart from code."""
    seen, left, total = set(), [value], 0
    while left:
        if id(held := left.pop()) not in seen and not isinstance(held, type | ModuleType):
            seen.add(id(held))
            total += sys.getsizeof(held)
            if isinstance(held, FunctionType):
                left += held.__closure__ or ()
            else:  # an array that is a view holds its base
                left += [*gc.get_referents(held), getattr(held, "base", None)]
    return total
