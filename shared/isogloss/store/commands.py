"""Commands that run their own jobs. Such a job is for no one else, and ends with its command."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from isogloss.scratch import holding, is_abandoned
from isogloss.store import ids
from isogloss.store.objects import Store

_LONGEST_SECONDS = 7 * 86_400
"""A bucket has no locks, so a command that never signed off is given this long."""


@contextmanager
def running(store: Store) -> Iterator[str]:
    """Sign a command on until this ends or its process dies, and give its id."""
    command = ids.new_id()
    key = f"commands/{command}"
    store.top.write(key, b"")
    with ExitStack() as lifetime:
        lifetime.callback(store.top.delete, key)
        if store.is_local:
            lifetime.enter_context(holding(lifetime.enter_context(store.top.file(key))))
        yield command


def has_ended(store: Store, command: str) -> bool:
    key = f"commands/{command}"
    if store.top.read(key) is None:
        return True
    if not store.is_local:
        return ids.age(command) > _LONGEST_SECONDS
    with store.top.file(key) as path:
        if ended := is_abandoned(path):
            store.top.delete(key)
    return ended
