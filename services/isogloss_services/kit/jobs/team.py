"""Shares the parts of one job among workers.

A stage is one call of `share`. A job that has spent up to a second on one asks for helpers. A
helper is a job with the same request, and the id `JOB-N`. It runs the same function as far as that
stage, takes parts until none is left, and ends. A stage lies in the store as:

    work/JOB/stage-S/N.taken     created by whoever takes part N, and names that attempt
    work/JOB/stage-S/N/ATTEMPT/  the files that an attempt made for it
    work/JOB/stage-S/N.done      created once they are whole, and names the attempt that wins
    work/JOB/stage-S/whole       the number of parts, once all are done

The job itself does every part that no helper has, or whose helper has died. It never waits for a
free worker, and a new attempt at it keeps the parts that are done.
"""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from isogloss.errors import UnavailableError
from isogloss.scratch import scratch_folder
from isogloss.store.ledger import Spec
from isogloss.teams import Item, each
from isogloss_services.kit.runtime import Runtime

_ALONE_SECONDS = 1.0
_FEW_PARTS = 8
"""A stage of more parts than this asks for helpers sooner."""
_MOST_HELPERS = 99


class HelpedError(BaseException):
    """A helper has nothing more to do."""


class Workers:
    """The `Team` of a job that workers run. `on_part` is called whenever a part has been done."""

    def __init__(
        self,
        runtime: Runtime,
        spec: Spec,
        attempt: int,
        say: Callable[[str], None],
        on_part: Callable[[], None],
        lifetime: ExitStack,
    ) -> None:
        self._runtime, self._store, self._spec = runtime, runtime.store, spec
        self._say, self._on_part, self._lifetime = say, on_part, lifetime
        self._me = f"{spec.id}.{attempt}"
        self._helps, self._rank = divmod(int(spec.id.partition("-")[2] or 0), _MOST_HELPERS + 1)
        self._stage = 0
        if spec.is_helper and self._is_over():
            raise HelpedError

    def share(
        self,
        items: Callable[[], Iterable[Item]],
        work: Callable[[Item, Path], object],
        *,
        count: int,
        threads: int = 1,
    ) -> Sequence[Path]:
        self._stage += 1
        stage = self._prefix(self._stage)
        if (whole := self._store.read(f"{stage}/whole")) is not None:
            if self._stage == self._helps:
                raise HelpedError
            return _Folders(self._runtime, stage, int(whole), self._lifetime)
        if self._spec.is_helper and self._stage != self._helps:  # the job has ended
            raise HelpedError
        taken: set[int] = set()
        others: set[int] = set()

        def do(number: int, item: Item) -> None:
            with scratch_folder() as folder:
                work(item, folder)
                self._store.write_folder(f"{stage}/{number}/{self._me}", folder)
            self._store.create(f"{stage}/{number}.done", self._me.encode())
            self._on_part()

        def take(part: tuple[int, Item]) -> None:
            if self._store.create(f"{stage}/{part[0]}.taken", self._me.encode()):
                taken.add(part[0])
                do(*part)
            else:
                others.add(part[0])

        alone = _ALONE_SECONDS * min(1, _FEW_PARTS / max(count, 1))
        asking = threading.Timer(alone, self._ask_for_help, [count, taken, others])
        asking.daemon = True
        asking.start()
        try:
            size = len(each(take, enumerate(items()), threads))
        finally:
            asking.cancel()
        if self._spec.is_helper:
            raise HelpedError
        while lost := self._wait(stage, others):
            each(lambda part: do(*part), (p for p in enumerate(items()) if p[0] in lost), threads)
        self._store.create(f"{stage}/whole", b"%d" % size)
        return _Folders(self._runtime, stage, size, self._lifetime)

    def _prefix(self, stage: int) -> str:
        return f"work/{self._spec.whole}/stage-{stage}"

    def _is_over(self) -> bool:
        whole = self._store.read(f"{self._prefix(self._helps)}/whole")
        return bool(whole or self._runtime.ledger.is_over(self._spec.whole))

    def _ask_for_help(self, count: int, *seen: set[int]) -> None:
        """Each asks for two more, so a team grows fast and yet takes few places in the queue."""
        stage, left = self._stage, count - sum(map(len, seen))
        for rank in range(2 * self._rank + 1, 2 * self._rank + 1 + min(left, 2)):
            if rank <= _MOST_HELPERS:
                with suppress(UnavailableError):
                    self._runtime.submit(self._spec.helper(stage * (_MOST_HELPERS + 1) + rank))

    def _wait(self, stage: str, awaited: set[int]) -> set[int]:
        """Wait for the parts that others took. Return early with any whose worker has died."""
        while True:
            lost = set()
            for number in sorted(awaited):
                if self._store.read(f"{stage}/{number}.done") is not None:
                    awaited.remove(number)
                    self._on_part()
                elif not self._is_held(f"{stage}/{number}"):
                    lost.add(number)
            if lost or not awaited:
                return lost
            self._say("Waiting for other workers")
            time.sleep(0.05 if self._store.is_local else 0.5)

    def _is_held(self, part: str) -> bool:
        holder = (self._store.read(f"{part}.taken") or b"").decode()
        if holder == self._me:  # the store took the write, and its answer was lost
            return False
        job, _, attempt = holder.partition(".")
        standing = self._runtime.ledger.standing(job or self._spec.id)
        is_live = standing.leased and not standing.finished and str(standing.attempts) == attempt
        return is_live or self._store.read(f"{part}.done") is not None


class _Folders(Sequence[Path]):
    """The parts of a stage. From a bucket, each is fetched when it is first used."""

    def __init__(self, runtime: Runtime, stage: str, size: int, lifetime: ExitStack) -> None:
        self._store, self._stage, self._size, self._lifetime = runtime.store, stage, size, lifetime
        self._fetched: dict[int, Path] = {}

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: int) -> Path:  # type: ignore[override]
        if (number := range(self._size)[index]) not in self._fetched:
            winner = (self._store.read(f"{self._stage}/{number}.done") or b"").decode()
            folder = self._store.folder(f"{self._stage}/{number}/{winner}")
            self._fetched[number] = self._lifetime.enter_context(folder)
        return self._fetched[number]
