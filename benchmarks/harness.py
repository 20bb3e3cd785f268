"""Timing and reporting for the benchmarks."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

DATA = Path(__file__).parents[2] / "shared" / "data"
ISOGLOSS = str(Path(sys.executable).with_name("isogloss"))
FULL = os.environ.get("BENCH_FULL") == "1"
"""Whether to add the runs that take minutes."""


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest wall time of `repeats` calls."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def run(*command: object, env: dict[str, str] | None = None) -> tuple[float, float]:
    """Run a command to its end. Return its wall time in seconds and peak memory in GiB."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [str(word) for word in command], env=os.environ | (env or {}), stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return time.perf_counter() - start, usage.ru_maxrss / 2**20


def report(
    measure: str,
    value: float,
    unit: str = "",
    *,
    at_least: float | None = None,
    at_most: float | None = None,
) -> None:
    """Print one row of the Markdown table, with its target if it has one."""
    target, met = "", ""
    if at_least is not None:
        target, met = f"≥ {at_least:,}", "yes" if value >= at_least else "**no**"
    if at_most is not None:
        target, met = f"≤ {at_most:,}", "yes" if value <= at_most else "**no**"
    figure = f"{value:,.0f}" if abs(value) >= 100 else f"{value:#.3g}"
    print(f"| {measure} | {figure} {unit}".rstrip() + f" | {target} | {met} |", flush=True)
