"""What every command is kept from doing: overwriting an input, and leaving text or a job behind."""

import re
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from isogloss.errors import InputError
from isogloss.outputs import Inputs, protecting
from isogloss.scratch import own_temporary_folder

_WRITES = re.compile(r"(Also )?(write|save)\b|The file to write", re.IGNORECASE)


@contextmanager
def safeguards(context: click.Context, *, remote: bool) -> Iterator[None]:
    _refuse_overwriting(context)
    with protecting(), own_temporary_folder(), ExitStack() as handlers:
        if not remote and threading.current_thread() is threading.main_thread():
            for number in {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
                if signal.getsignal(number) == signal.SIG_DFL:  # and not ignored, as by nohup
                    signal.signal(number, lambda number, _: sys.exit(128 + number))
                    handlers.callback(signal.signal, number, signal.SIG_DFL)
        yield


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
