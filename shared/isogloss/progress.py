"""How long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Takes the share done, from 0 to 1, and a few words on the present step.

Calls are cheap. A call may raise to cancel the work, so make one at least every few seconds.
"""


def silent(share: float, step: str) -> None:
    """Report nothing."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Give a sub-task the stretch from `start` to `end` of the whole."""
    return lambda share, step: progress(start + share * (end - start), step)
