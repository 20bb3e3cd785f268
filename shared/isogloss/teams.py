"""How long work is cut into parts that several workers can share.

Every worker of a team runs the same function, and `share` deals the parts among them. So the
function must come to its calls of `share` in the same order, with the same parts, each time.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import count as numbers
from pathlib import Path
from typing import Protocol, TypeVar

from pydantic import TypeAdapter

from isogloss.progress import Progress

Item = TypeVar("Item")
_Value = TypeVar("_Value")


class Team(Protocol):
    def share(
        self,
        items: Callable[[], Iterable[Item]],
        work: Callable[[Item, Path], object],
        *,
        count: int,
        threads: int = 1,
    ) -> Sequence[Path]:
        """The folder that `work` has filled for each item, in order. `count` is about how many.

        A worker works on up to `threads` items at once.
        """


class Alone:
    """A team of one, whose parts stay in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folders = (folder / str(number) for number in numbers())

    def share(
        self,
        items: Callable[[], Iterable[Item]],
        work: Callable[[Item, Path], object],
        *,
        count: int,
        threads: int = 1,
    ) -> Sequence[Path]:
        def fill(part: tuple[Item, Path]) -> Path:
            part[1].mkdir(parents=True)
            work(*part)
            return part[1]

        return each(fill, zip(items(), self._folders, strict=False), threads)


def each(work: Callable[[Item], _Value], items: Iterable[Item], threads: int) -> list[_Value]:
    if threads == 1:
        return list(map(work, items))
    from joblib import Parallel, cpu_count, delayed

    run = Parallel(min(cpu_count(), threads), prefer="threads", batch_size=1)
    return list(run(map(delayed(work), items)))


def share_values(
    team: Team | None,
    items: Sequence[Item],
    work: Callable[[Item, Progress], _Value],
    kind: TypeAdapter[_Value],
    progress: Progress,
    *,
    threads: int = 1,
) -> list[_Value]:
    """What `work` returns for each item, where that is a small value of this `kind`."""
    shares: dict[int, float] = {}

    def value(index: int) -> _Value:
        def report(share: float, step: str) -> None:
            shares[index] = share
            own = shares.copy()  # the parts before these were taken by others
            progress((max(own) + 1 - len(own) + sum(own.values())) / len(items), step)

        found = work(items[index], report)
        shares[index] = 1
        return found

    if team is None:
        return each(value, range(len(items)), threads)
    folders = team.share(
        lambda: range(len(items)),
        lambda index, folder: (folder / "value").write_bytes(kind.dump_json(value(index))),
        count=len(items),
        threads=threads,
    )
    return [kind.validate_json((folder / "value").read_bytes()) for folder in folders]
