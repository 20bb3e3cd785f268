"""Phonetic change: the paper's models beside mgcv, and whole studies through the command.

The data are invented. Each model is timed from its rows to its tables, in CPU time on one thread.
"""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import mgcv
from benchmarks.harness import FULL, ISOGLOSS, report, run
from tests.support.invented_change import no_effect, write_study


def beside_mgcv(sites: int, words: int) -> None:
    *rows, contrast, geography = no_effect(
        np.random.default_rng(words), sites, words, site_sd=0.004
    )
    for name, predictor in (("geography", geography), ("groups", contrast)):
        times = []
        with threadpool_limits(1):
            for _ in range(5):
                start = time.process_time()
                found = mgcv.ours(*rows, predictor)
                times.append(time.process_time() - start)
        label = f"Model of {name}, {sites} sites × {words} words"
        report(label, 1000 * min(times), "ms")
        if shutil.which("Rscript"):
            peer = mgcv.theirs(*rows, predictor)
            np.testing.assert_allclose(found["fitted"], peer["fitted"], atol=1e-4)
            report(f"{label}, against mgcv", peer["seconds"][0] / min(times), "×", at_least=20)


def whole_study(folder: Path, sites: int, words: int, **targets: float) -> None:
    """Four models with and without the filter, a covariate tried in each, and the tidy table."""
    forms, places = write_study(folder, sites, words)
    home = {"ISOGLOSS_HOME": str(folder / "home")}
    command = [ISOGLOSS, "change", forms, "--sites", places, "--name", "study"]
    command += ["--contrast", "south", "--covariate", "age", "--output", folder / "tidy.csv"]
    if not targets:
        run(*command, env=home)  # compiles the kernels
    wall, memory = run(*command, env=home)
    label = f"`isogloss change`, {sites} sites × {words} words"
    report(label, wall, "s", at_most=targets.get("wall"))
    report(f"{label}, memory", memory, "GiB", at_most=targets.get("memory"))
    wall, _ = run(ISOGLOSS, "report", "changes/study", "--output", folder / "study.html", env=home)
    report(f"Its report, {sites} sites", wall, "s", at_most=10)


def main() -> None:
    if not shutil.which("Rscript"):
        print("| mgcv is absent: install r-cran-mgcv to compare | | | |")
    for sites, words in [(24, 34), *[(60, 100)] * FULL]:
        beside_mgcv(sites, words)
    with TemporaryDirectory() as scratch:
        whole_study(Path(scratch), 24, 36)
        whole_study(Path(scratch), 600, 500, wall=60, memory=2)
