"""Compiles every kernel ahead of its first use, and remembers that this was done."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path

import isogloss
from isogloss.progress import Progress, silent
from isogloss_services.kit import build

_LIBRARY = Path(isogloss.__file__).parent


def compile_all(progress: Progress = silent) -> None:
    areas = sorted(path.parent.name for path in _LIBRARY.glob("*/warm_up.py"))
    for done, area in enumerate(areas):
        progress(done / len(areas), f"compiling {area}")
        with suppress(ModuleNotFoundError):  # an image has the libraries of its own service alone
            import_module(f"isogloss.{area}.warm_up").warm_up()
    with suppress(OSError, metadata.PackageNotFoundError):
        _stamp().parent.mkdir(parents=True, exist_ok=True)
        _stamp().write_text(_state())


@contextmanager
def compiling(wanted: bool) -> Iterator[Callable[[], bool]]:
    """Compile in another process, if that is still to do. Give a test for that process."""
    if not wanted or not find_spec("numba") or _is_done():
        yield lambda: False
        return
    logging.getLogger(__name__).info("Compiling kernels, after which the server is ready")
    with subprocess.Popen([sys.executable, "-P", "-m", __name__]) as process:
        try:
            yield lambda: process.poll() is None
        finally:
            process.kill()


def _is_done() -> bool:
    return _stamp().is_file() and _stamp().read_text() == _state()


def _stamp() -> Path:
    """It lies where Numba keeps the kernels, so that they are deleted together."""
    own = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "numba").expanduser()
    usual = _LIBRARY / "__pycache__" if os.access(_LIBRARY, os.W_OK) else own
    return Path(os.environ.get("NUMBA_CACHE_DIR") or usual, "isogloss-kernels.nbi")


def _state() -> str:
    processor = os.environ.get("NUMBA_CPU_NAME")
    return repr((build.fingerprint(), sys.version, metadata.version("numba"), processor))


if __name__ == "__main__":
    compile_all()
