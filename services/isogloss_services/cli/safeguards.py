"""What every command is kept from doing: overwriting an input, and leaving text or a job behind."""

import re
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import click

from isogloss.errors import InputError
from isogloss.outputs import Inputs, protecting
from isogloss.scratch import own_temporary_folder

_WRITES = re.compile(r"(Also )?(write|save)\b|The file to write", re.IGNORECASE)
_ENDINGS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def safeguards(context: click.Context, *, remote: bool) -> Iterator[None]:
    _refuse_overwriting(context)
    with nullcontext() if remote else _cleaning_up_first(), protecting(), own_temporary_folder():
        yield


@contextmanager
def _cleaning_up_first() -> Iterator[None]:
    """Let SIGTERM and SIGHUP end the process as usual, but only once the command has unwound."""
    received = []

    def unwind(number: int, _: object) -> None:
        received.append(number)
        sys.exit(128 + number)

    # One that is ignored, as under nohup, stays so.
    taken = [number for number in _ENDINGS if signal.getsignal(number) == signal.SIG_DFL]
    if threading.current_thread() is not threading.main_thread():
        taken = []
    for number in taken:
        signal.signal(number, unwind)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


def _refuse_overwriting(context: click.Context) -> None:
    """Refuse before the work what `protecting` would refuse after it, where the flags show that."""
    inputs, outputs = Inputs(), []
    for parameter in context.command.params:
        given = context.params.get(parameter.name or "")
        values = given if isinstance(given, tuple | list) else [given]
        paths = [Path(value) for value in values if isinstance(value, str | Path)]
        if "--output" in parameter.opts or _WRITES.match(getattr(parameter, "help", None) or ""):
            outputs += paths
        elif parameter.name not in ("name", "reference"):
            for path in paths:
                inputs.read(path)
    try:
        for path in outputs:
            inputs.protect(path)
    except InputError as error:
        raise click.UsageError(error.message) from None
