"""How much memory a server may use, and how much a process does."""

import os
from contextlib import suppress
from pathlib import Path

from isogloss_services.kit.settings import Settings

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def allowed(settings: Settings) -> int:
    """In bytes: the setting, or else the container's limit or the machine's memory."""
    if settings.memory_megabytes:
        return settings.memory_megabytes << 20
    found = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            found.append(int(Path(path).read_text()))
    return min(found)


def used(pid: int) -> int:
    """A process's bytes, apart from files that it has mapped. It is 0 except on Linux."""
    with suppress(OSError):
        _, resident, shared, *_ = map(int, Path(f"/proc/{pid}/statm").read_text().split())
        return (resident - shared) * os.sysconf("SC_PAGE_SIZE")
    return 0
