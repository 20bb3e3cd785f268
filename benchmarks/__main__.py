"""Run the named benchmarks, or all of them, each in a process of its own on one thread."""

import os
import subprocess
import sys
from pathlib import Path

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")

known = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))
failed = []
for name in sys.argv[1:] or known:
    if name not in known:
        sys.exit(f"There is no benchmark {name!r}. Choose from: {', '.join(known)}.")
    print(
        f"\n## {name}\n\n| Measure | Result | Target | Met |\n| --- | --- | --- | --- |", flush=True
    )
    command = [sys.executable, "-c", f"from benchmarks.bench_{name} import main; main()"]
    if subprocess.run(command, env=os.environ | ONE_THREAD).returncode:
        failed.append(name)
if failed:
    sys.exit(f"Did not finish: {', '.join(failed)}.")
